"""Running a plugin's code beside the event loop, so that it can hang or fail by itself."""

import asyncio
import ctypes
import logging
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar, cast

from pegbox import PegboxError, RulesError
from pegbox_web.errors import RefusedError

T = TypeVar("T")

_MOST_IDLE = 256  # starting a thread stops the event loop, just when a backlog needs it most
_log = logging.getLogger("pegbox.web")
_idle: list["_Worker"] = []


class _Worker(Thread):
    """A daemon, unlike an executor's threads, so that a hung one cannot block the exit."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        self.start()

    def run(self) -> None:
        while order := self.jobs.get():
            job, future = order
            answer: tuple[object, BaseException | None]
            try:
                answer = job(), None
            except BaseException as error:  # a plugin may even call sys.exit
                answer = None, error
            with suppress(RuntimeError):  # the loop has closed
                future.get_loop().call_soon_threadsafe(_settle, future, answer)

    def retire(self) -> None:
        self.jobs.put(None)

    def interrupt(self) -> None:
        """Break an endless loop, which would otherwise take its share of the CPU for ever."""
        thread = ctypes.c_ulong(self.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))


def _settle(future: "asyncio.Future[Any]", answer: object) -> None:
    if not future.done():
        future.set_result(answer)


async def supervised(job: Callable[[], T], seconds: float) -> T:
    """The result of `job`, which never waits for a free thread.

    Errors of bad input pass through. Any other, or overrunning `seconds`, becomes a `RefusedError`
    that does not quote the plugin, whose words may hold a secret.
    """
    worker = _idle.pop() if _idle else _Worker()
    future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
    worker.jobs.put((job, future))
    try:
        async with asyncio.timeout(seconds):
            result, error = await future
    except BaseException as stop:
        worker.retire()
        if not isinstance(stop, TimeoutError):
            raise
        worker.interrupt()
        reason = f"a plugin was stopped at its limit of {seconds:g} seconds"
        _log.error("%s", reason)
        raise RefusedError(HTTPStatus.INTERNAL_SERVER_ERROR, reason) from None

    if len(_idle) < _MOST_IDLE:
        _idle.append(worker)
    else:
        worker.retire()
    if error is None:
        return cast("T", result)
    if isinstance(error, PegboxError) and not isinstance(error, RulesError):
        raise error
    _log.error("a plugin failed", exc_info=error)
    reason = "a plugin failed; the server's terminal has the details"
    raise RefusedError(HTTPStatus.INTERNAL_SERVER_ERROR, reason)
