"""The controller's end of GTP: asking an outside engine."""

import os
import shlex
import shutil
import tempfile
import weakref

import pegbox
from pegbox_process import Child, describe_exit

_LONGEST_QUOTE = 200
_START_SECONDS = 300  # some engines load a large network first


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
        self.commands = frozenset(self.ask("list_commands", _START_SECONDS).split())

    def ask(self, command: str, seconds: float | None = None) -> str:
        """The engine's answer. Raises `RefusedError`, or `EngineError` if it has gone."""
        self._child.send(command)
        try:
            while not (first := self._child.receive(seconds)).startswith(("=", "?")):
                pass  # a banner, or thoughts that belong on standard error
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
            raise EngineError(f"{self.name} does not answer in GTP") from None
        answer = "\n".join(lines).strip()
        if first.startswith("?"):
            raise RefusedError(f"{self.name} refused {command!r}: {answer[:_LONGEST_QUOTE]!r}")
        return answer

    def close(self, *, patient: bool = True) -> None:
        self._child.send("quit")
        self._child.close(patient=patient)
        self._close_errors()

    def _last_words(self) -> str:
        self._errors.seek(max(self._errors.seek(0, os.SEEK_END) - _LONGEST_QUOTE, 0))
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        return f": {lines[-1]!r}" if lines else ""
