"""From records to matches, under the rules that their moves show they were played by."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

from attrs import evolve

from pegbox import Match, PegboxError, RecordError
from pegbox_formats.go_replay import replay_go
from pegbox_formats.record import GO, GOMOKU, PASS, Record
from pegbox_formats.replay import Replay

Source = TypeVar("Source")
Games: TypeAlias = Iterator[Match[Any] | RecordError]


def to_matches(
    sources: Iterable[Source],
    parse: Callable[[Source], Record],
    overrides: Mapping[str, object],
    notes: Iterable[str] = (),
) -> Games:
    """Each game of a file as a match, or as the error that spoils it. All get the `notes`."""
    number = 0
    for number, source in enumerate(sources, 1):
        try:
            record = parse(source)
            record.notes += notes
            yield to_match(record, overrides)
        except PegboxError as error:
            yield RecordError(f"game {number}: {error}")
    if not number:
        raise RecordError("it holds no game")


def to_match(record: Record, overrides: Mapping[str, object]) -> Match[Any]:
    """The match that a record tells of. Raises a `PegboxError` that names the move."""
    if record.game == GOMOKU and any(entry.move == PASS for entry in record.entries):
        record = _with(record, {"passing": True})
    try:
        return _replayed(record, overrides)
    except RecordError as error:
        first_error = error
    for lenient in _more_lenient(record):
        with suppress(RecordError):
            return _replayed(lenient, overrides)
    raise first_error


def _replayed(record: Record, overrides: Mapping[str, object]) -> Match[Any]:
    return replay_go(record, overrides) if record.game == GO else Replay(record, overrides).run()


def _more_lenient(record: Record) -> Iterator[Record]:
    """The record under rules by which play goes on where its own would have stopped it."""
    if record.game == GOMOKU and "overline" not in record.options:
        yield _with(record, {"overline": False})
    if record.game == GO and "ruleset" not in record.options:
        yield _with(record, {"ruleset": "japanese"})  # a repetition does not end the game
    elif record.game == GO:
        if record.options["ruleset"] == "tromp-taylor":
            yield _with(record, {"agree_dead": True})  # play may resume after two passes
        note = "a position comes back, which the record's rules forbid, so ko=simple was taken"
        yield _with(record, {"ko": "simple", "agree_dead": True}, note)


def _with(record: Record, options: Mapping[str, object], *notes: str) -> Record:
    return evolve(record, options={**record.options, **options}, notes=[*record.notes, *notes])
