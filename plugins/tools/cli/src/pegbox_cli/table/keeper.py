"""Keeping a match on disk, without ever replacing some other file."""

import os
import shlex
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import pegbox
from pegbox_cli.sketch import sketch_path


def is_free(path: Path) -> bool:
    """Whether writing to `path` would destroy nothing."""
    try:
        return not path.is_file() or path.stat().st_size == 0
    except OSError:
        return True  # writing will fail too, and say why


class Keeper:
    """Knows the match's file, once it has one."""

    def __init__(self, path: Path | None) -> None:
        self.path = path

    def update(self, match: pegbox.Match[Any]) -> None:
        """Bring the file up to date, if there is one. Raises `RecordError`."""
        if self.path:
            match.save(self.path)

    def save_as(self, match: pegbox.Match[Any], path: Path) -> None:
        """Make `path` the match's file from now on. Raises `RecordError`."""
        is_ours = self.path and os.path.realpath(path) == os.path.realpath(self.path)
        if not (is_ours or is_free(path)):
            raise pegbox.RecordError(f"{path} exists already; choose another name")
        match.save(path)
        self.path = path

    def save_anywhere(self, match: pegbox.Match[Any]) -> None:
        """Save to the match's file, or else to a new one. Raises `RecordError`."""
        if self.path:
            with suppress(pegbox.RecordError):
                match.save(self.path)
                return
        problems = []
        for folder in _folders():
            try:
                self.save_as(match, _new_file(folder, match.rules.id))
                return
            except (OSError, pegbox.RecordError) as error:
                problems.append(str(error))
        raise pegbox.RecordError(f"the match cannot be saved anywhere: {problems[0]}")

    def how_to_resume(self, match: pegbox.Match[Any], players: list[str]) -> str:
        """The command that carries on with the saved match."""
        path = str(self.path)
        path = f"./{path}" if path.startswith("-") else path
        sketch = sketch_path(pegbox.game_of(match.rules))
        words = [sketch, "--save", path] if sketch else [path]
        if any(":" in name for name in players):  # a file may not start these
            words += ["--players", ",".join(players)]
        return shlex.join(["pegbox", "play", *words])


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
