"""Keeping a match on disk, without ever replacing what another has written."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import pegbox
from pegbox import formats
from pegbox.text import command_line
from pegbox_cli.sketch import sketch_path


class _ChangedError(pegbox.RecordError):
    """The file holds what another program has written."""


def is_free(path: Path) -> bool:
    """Whether writing to `path` would destroy nothing."""
    try:
        return not path.is_file() or path.stat().st_size == 0
    except OSError:
        return True  # writing will fail too, and say why


class MatchFile:
    """The match's file, once it has one. `content` is what the match was read from."""

    def __init__(self, path: Path | None, content: bytes = b"") -> None:
        self.path = path
        self._own_contents = [content]

    def update(self, match: pegbox.Match[Any]) -> str:
        """Bring the file up to date, if there is one. Raises `RecordError`.

        If another program has changed it, the match moves to a new file, and the result says so.
        """
        if not (path := self.path):
            return ""
        try:
            self._write(match, path)
        except _ChangedError:
            self._save_in_new_file(match)
            return f"Another program has changed {path}, so this match is kept in {self.path}"
        return ""

    def save_as(self, match: pegbox.Match[Any], path: Path) -> None:
        """Make `path` the match's file from now on. Raises `RecordError`."""
        is_ours = self.path and os.path.realpath(path) == os.path.realpath(self.path)
        if not (is_ours or is_free(path)):
            raise pegbox.RecordError(f"{path} exists already; choose another name")
        self._write(match, path)
        self.path = path

    def save_anywhere(self, match: pegbox.Match[Any]) -> str:
        """Like `update`, but without a file that can be written it makes a new one."""
        if self.path:
            with suppress(pegbox.RecordError):
                return self.update(match)
        self._save_in_new_file(match)
        return ""

    def how_to_resume(self, match: pegbox.Match[Any], players: str | None) -> str:
        """The command that carries on with the saved match, given its `--players`."""
        path = str(self.path)
        path = f"./{path}" if path.startswith("-") else path
        sketch = sketch_path(pegbox.game_of(match.rules))
        words = [sketch, "--save", path] if sketch else [path]
        if players and ":" in players:  # a file may not start these
            words += ["--players", players]
        return command_line(["pegbox", "play", *words])

    def _save_in_new_file(self, match: pegbox.Match[Any]) -> None:
        problems = []
        for folder in _folders():
            try:
                self.save_as(match, _new_file(folder, match.rules.id))
                return
            except (OSError, pegbox.RecordError) as error:
                problems.append(str(error))
        raise pegbox.RecordError(f"the match cannot be saved anywhere: {problems[0]}")

    def _write(self, match: pegbox.Match[Any], path: Path) -> None:
        saved_match = formats.installed()[0]
        assert saved_match.write
        content = saved_match.write([match]).data
        with _claimed(path) as is_ours:
            if not (is_ours and (is_free(path) or formats.read_file(path) in self._own_contents)):
                raise _ChangedError(f"another program has changed {path}; choose another name")
            self._own_contents.append(content)  # beforehand, as Ctrl-C may come at any moment
            formats.write_file(path, content)
            self._own_contents = [content]


@contextmanager
def _claimed(path: Path) -> Iterator[bool]:
    """Keep other terminals from writing the file meanwhile. Gives False if one is at it."""
    with ExitStack() as stack:
        is_ours = True
        if sys.platform != "win32" and not is_free(path):
            import fcntl

            try:
                file = stack.enter_context(path.open("rb"))
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                is_ours = os.path.samestat(os.fstat(file.fileno()), path.stat())
            except OSError as error:  # some file systems have no locks
                is_ours = not isinstance(error, BlockingIOError)
        yield is_ours


def _folders() -> Iterator[Path]:
    from platformdirs import user_data_path  # slow to import

    yield user_data_path("pegbox", appauthor=False) / "matches"
    yield Path()
    yield Path(tempfile.gettempdir())


def _new_file(folder: Path, game: str) -> Path:
    """Create an empty file with a name that no other process can take."""
    folder.mkdir(parents=True, exist_ok=True)
    stem, numbers = f"{game}-{time.strftime('%Y%m%d-%H%M')}", count(2)
    path = folder / f"{stem}.json"
    while True:
        try:
            path.touch(mode=0o600, exist_ok=False)
            return path
        except FileExistsError:
            path = folder / f"{stem}-{next(numbers)}.json"
