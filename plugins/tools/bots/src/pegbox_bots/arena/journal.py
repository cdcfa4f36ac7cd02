"""The results file: a line of JSON that says what the run is, then one for each finished game."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import attrs

import pegbox
from pegbox_bots.arena.plan import Plan, read_sketch
from pegbox_bots.arena.result import Result, from_data
from pegbox_bots.locks import lock

FORMAT = "pegbox-arena"
VERSION = 2
_LONGEST_LINE = 16 << 20


def header_of(plan: Plan, rules: pegbox.Rules[Any]) -> dict[str, Any]:
    """What makes two runs the same. The number of games and where they are played do not."""
    sketch = read_sketch(plan.game)
    run = attrs.asdict(plan, filter=lambda field, _: field.name != "timeout") | {
        "game": rules.id,
        "options": rules.options,
        "sketch": sketch and _digest(sketch),
        "files": [_digest_of_file(name.partition(":")[2].strip()) for name in plan.bots],
    }
    run = {name: list(value) if isinstance(value, tuple) else value for name, value in run.items()}
    return {"format": FORMAT, "version": VERSION, "run": run}


def default_path(header: dict[str, Any]) -> Path:
    """The file in this folder that holds the run, or else a name that only this run gets."""
    run = header["run"]
    path = Path(f"arena-{run['game']}-{_digest(json.dumps(run, sort_keys=True))[:8]}.jsonl")
    # The digest changes when the game gains an option, but the run stays the same.
    for found in [path, *sorted(Path().glob(f"arena-{run['game']}-{'[0-9a-f]' * 8}.jsonl"))]:
        if found.is_file():
            with suppress(OSError), found.open("rb") as file:
                if not _mismatch(file.readline(_LONGEST_LINE), header):
                    return found
    return path


class Journal:
    """An open results file, which no other run can write meanwhile. Raises `RecordError`."""

    def __init__(self, path: Path, header: dict[str, Any]) -> None:
        self._path, self._header = path, header
        self._is_new = not path.exists()
        self._end = 0  # of the last whole line
        if not (self._is_new or path.is_file()):
            raise self._error("it is not a file")
        try:
            self._file = path.open("a+b")
        except OSError as error:
            raise self._error(f"cannot open it: {error.strerror}") from None
        if not lock(self._file):
            self._file.close()
            raise self._error("another run is writing to it")

    def read(self) -> Iterator[Result]:
        """The games so far. Call it before `append`. A last line that is cut off does not count."""
        self._file.seek(0)
        first = self._file.readline(_LONGEST_LINE)
        if not first.endswith(b"\n") and _line(self._header).startswith(first):
            return
        if problem := _mismatch(first, self._header):
            raise self._error(problem)
        self._end = len(first)
        lines = iter(lambda: self._file.readline(_LONGEST_LINE), b"")
        for number, line in enumerate(lines, 2):
            if not line.endswith(b"\n") and len(line) < _LONGEST_LINE:
                return
            if line.strip():
                yield self._parse(line, number)
            self._end += len(line)

    def append(self, result: Result) -> None:
        """Add a game, and wait until it is on disk."""
        data = (b"" if self._end else _line(self._header)) + _line(attrs.asdict(result))
        try:
            self._file.truncate(self._end)
            self._file.write(data)
            self._file.flush()
            os.fsync(self._file.fileno())
        except OSError as error:
            raise self._error(f"cannot write it: {error.strerror}") from None
        self._end += len(data)

    def close(self) -> None:
        """Close the file. A run that never finished a game leaves none behind."""
        self._file.raw.close()  # what a full disk left in the buffer must not be tried again
        if self._is_new and not self._end:
            self._path.unlink(missing_ok=True)

    def _parse(self, line: bytes, number: int) -> Result:
        try:
            result = from_data(json.loads(line))
            seats, bots = range(len(result.players)), range(len(self._header["run"]["bots"]))
            named = [*result.winners, *([result.forfeit.seat] if result.forfeit else [])]
            is_whole = len(result.thinking) == len(seats) > 0
            is_whole = is_whole and (result.payoffs is None or len(result.payoffs) == len(seats))
            if is_whole and set(named) <= set(seats) and set(result.players) <= set(bots):
                return result
        except (ValueError, KeyError, TypeError, RecursionError, OverflowError):
            pass
        raise self._error(f"line {number} is damaged; delete it, and that game is played again")

    def _error(self, problem: str) -> pegbox.RecordError:
        return pegbox.RecordError(f"{self._path}: {problem}")


def _mismatch(line: bytes, header: dict[str, Any]) -> str | None:
    """Why a file with this first line does not hold the run of `header`."""
    try:
        found = json.loads(line)
        kind, version, run = found["format"], int(found["version"]), dict(found.get("run", {}))
    except (ValueError, KeyError, TypeError, RecursionError, OverflowError):
        kind = None
    if kind != FORMAT or not line.endswith(b"\n"):
        return "it is not a results file of the arena"
    if version > VERSION:
        return f"it has format version {version}, which needs a newer pegbox"
    if version == 1:
        run |= {"threads": 1, "clock": "wall", "files": header["run"]["files"]}
    if not run.get("sketch"):  # an option that the game has gained since has its default
        with suppress(pegbox.PegboxError, KeyError, TypeError):
            run["options"] = pegbox.load(run["game"], **run["options"]).options
    for name, there, here in _differences(run, header["run"]):
        if name == "files":
            return "a bot's file has changed since it was begun; name another file with --results"
        return (
            f"it holds another run, with {name} {json.dumps(there)[:200]} "
            f"instead of {json.dumps(here)}; name another file with --results"
        )
    return None


def _differences(there: dict[str, Any], here: dict[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    for name, value in here.items():
        if isinstance(value, dict) and isinstance(there.get(name), dict):
            yield from _differences(there[name], value)
        elif there.get(name) != value:
            yield name, there.get(name), value


def _line(data: object) -> bytes:
    return f"{json.dumps(data)}\n".encode()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _digest_of_file(argument: str) -> str | None:
    """Of the file that a bot's argument names, if it does: new weights make another run."""
    with suppress(OSError, ValueError):
        if argument and Path(argument).is_file():
            with Path(argument).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None
