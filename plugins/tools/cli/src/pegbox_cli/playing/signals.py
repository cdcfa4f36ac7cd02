"""Turning the signals that end a program into an exception, raised at most once."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from attrs import define


class Interrupted(BaseException):
    """Ctrl-C, a closed terminal or a request to terminate."""


@define
class Watch:
    """The first signal that came. Once disarmed, signals no longer interrupt anything."""

    is_armed: bool = True
    signal: int | None = None

    def _hear(self, number: int, _frame: object) -> None:
        if self.is_armed:
            self.is_armed, self.signal = False, number
            raise Interrupted


@contextmanager
def watching_signals() -> Iterator[Watch]:
    """Raise `Interrupted` on the first signal, so that a second cannot cut saving short."""
    watch = Watch()
    names = ("SIGINT", "SIGTERM", "SIGHUP")
    with ExitStack() as stack:
        for name in names if threading.current_thread() is threading.main_thread() else ():
            number = getattr(signal, name, None)
            if number is None or (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
                continue  # Windows, or under nohup
            stack.callback(signal.signal, number, signal.signal(number, watch._hear))
        yield watch
