"""The controller's end of GTP: asking an outside engine."""

import logging
import os
import shlex
import shutil
import tempfile
import time
import weakref

import pegbox
from pegbox.text import quoted
from pegbox_process import Child, describe_exit

_LONGEST_QUOTE = 200
_START_SECONDS = 300  # some engines load a large network first
_QUIET_SECONDS = 5  # before the user is told what we wait for
_ECHO_SECONDS = 2  # for a program that says our words back
_LONGEST_BANNER = 10_000  # lines
_log = logging.getLogger("pegbox")


class EngineError(pegbox.PegboxError):
    """An outside engine has failed."""


class RefusedError(EngineError):
    """An outside engine has answered a command with a failure, and carries on."""


def split_command(command: str) -> list[str]:
    """The words of a command line, which no shell sees. Raises `OptionError`, `NotFoundError`."""
    try:
        program, *arguments = shlex.split(
            command.replace("\\", "/") if os.name == "nt" else command
        )
    except ValueError as error:
        raise pegbox.OptionError(f"cannot read the command {command!r}: {error}") from None
    program = os.path.expanduser(program)  # noqa: PTH111, since a Path drops a leading "./"
    # Debian puts engines in /usr/games, which not every PATH lists.
    if found := shutil.which(program) or shutil.which(program, path="/usr/games"):
        return [found, *arguments]
    raise pegbox.NotFoundError(f"there is no program {program!r}")


class Connection:
    """A running engine. `commands` are those that it knows."""

    def __init__(self, command: list[str]) -> None:
        self.name = os.path.basename(command[0])  # noqa: PTH119
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._close_errors = weakref.finalize(self, self._errors.close)
        try:
            self._child = Child(command, errors=self._errors)
        except OSError as error:
            raise EngineError(f"cannot start {self.name}: {error.strerror}") from None
        self.commands = frozenset(self.ask("list_commands", is_first=True).split())

    def ask(self, command: str, *, is_first: bool = False) -> str:
        """The engine's answer. Raises `RefusedError`, or `EngineError` if it has gone."""
        self._child.send(command)
        seconds = _START_SECONDS if is_first else None
        try:
            first = self._first_answer(command) if is_first else ""
            while not first.startswith(("=", "?")):  # thoughts belong on standard error
                first = self._child.receive()
            lines = [first[1:]]
            while line := self._child.receive(seconds).strip():
                lines.append(line)
        except EOFError:
            ending = describe_exit(self._child.close(patient=True))
            raise EngineError(
                f"{self.name} ended with {ending} at {command!r}{self._last_words()}"
            ) from None
        except TimeoutError:
            self._child.close()
            raise EngineError(
                f"{self.name} does not answer in GTP: does it need an argument for that, "
                f"as in 'gnugo --mode gtp'?"
            ) from None
        answer = "\n".join(lines).strip()
        if first.startswith("?"):
            raise RefusedError(f"{self.name} refused {command!r}: {quoted(answer)}")
        return answer

    def close(self, *, patient: bool = True) -> None:
        self._child.send("quit")
        self._child.close(patient=patient)
        self._close_errors()

    def _first_answer(self, command: str) -> str:
        """Its first line, after any banner. Raises `TimeoutError` or `EOFError`."""
        start = time.monotonic()
        deadline, is_told = start + _START_SECONDS, False
        for _ in range(_LONGEST_BANNER):
            until = deadline if is_told else min(deadline, start + _QUIET_SECONDS)
            try:
                line = self._child.receive(until - time.monotonic())
            except TimeoutError:
                if until == deadline:
                    raise
                _log.warning(
                    "waiting up to %d s for %s to answer in GTP", _START_SECONDS, self.name
                )
                is_told = True
                continue
            if line.startswith(("=", "?")):
                return line
            if line.strip() == command:
                deadline = min(deadline, time.monotonic() + _ECHO_SECONDS)
        raise TimeoutError

    def _last_words(self) -> str:
        self._errors.seek(max(self._errors.seek(0, os.SEEK_END) - _LONGEST_QUOTE, 0))
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        return f": {lines[-1]!r}" if lines else ""
