"""From a record to a PGN game."""

import re
from collections.abc import Iterable
from typing import Any

from pegbox import Match, RecordError
from pegbox.formats import Written
from pegbox_formats import othello
from pegbox_formats.export import note_losses, write_records
from pegbox_formats.pgn.games import GAMES, SEATS, game_of
from pegbox_formats.pgn.tags import TAG_LINE
from pegbox_formats.record import MORRIS, OTHELLO, PASS, Record, RecordedMove
from pegbox_formats.results import Result, is_discs

_FIRST_TAGS = ("Event", "Site", "Date", "Round")
_KEPT = ("names", "comments", "tags", "result")


def write(games: Iterable[Match[Any]]) -> Written:
    """A PGN collection."""
    return write_records(games, _spell, "pgn", GAMES)


def _spell(record: Record) -> str:
    turns, score = _morris(record) if record.game == MORRIS else _othello(record)
    tags = _tags(record, score)
    escaped = {name: re.sub(r'(["\\])', r"\\\1", value) for name, value in tags.items()}
    lines = [f'[{name} "{value}"]' for name, value in escaped.items()]
    lines += ["", *_comment(record, record.start)]
    for index, turn in enumerate(turns):
        if index % 2 == 0:
            lines.append(f"{index // 2 + 1}.")
        lines[-1] = " ".join([lines[-1], turn.move, *_comment(record, turn)])
    return "\n".join([*lines, score, "", ""])


def _othello(record: Record) -> tuple[list[RecordedMove], str]:
    othello.check_writable(record, "pgn")
    note_losses(record, keeps=_KEPT, implies={})
    turns, result = othello.written_entries(record), Result.read(record.result)
    for turn in turns:
        turn.move = "PA" if turn.move == PASS else turn.move.upper()
    return turns, record.result if is_discs(record.result) else result.as_discs() if result else "*"


def _morris(record: Record) -> tuple[list[RecordedMove], str]:
    if record.stones or record.first:
        raise RecordError("pgn holds games from the start of the empty board; try json")
    note_losses(record, keeps=_KEPT, implies={"flying": True})
    turns: list[RecordedMove] = []
    for entry in record.entries:
        if entry.move.startswith("x"):  # a removal is joined to the move that closed the mill
            turns[-1].move += entry.move
            turns[-1].remark(entry.comment)
        else:
            turns.append(entry)
    result = Result.read(record.result)
    return turns, result.as_points() if result else "*"


def _tags(record: Record, score: str) -> dict[str, str]:
    tags = {name: record.tags.get(name, "?") for name in _FIRST_TAGS}
    for colour, name in zip(SEATS[record.game], record.names, strict=True):
        tags[colour] = name or "?"
    tags["Result"] = score
    if record.game == MORRIS:
        tags["Variant"] = "Nine Men's Morris"
    elif game_of(record.tags | tags, "") not in (OTHELLO, None):  # a tag would mislead a reader
        tags["Variant"] = "Othello"
    if record.resigned is not None:
        tags["Termination"] = "resignation"
    taken = {"fen", *map(str.lower, tags)}  # a name that comes twice would begin another game
    for name, value in record.tags.items():
        if name.lower() not in taken:
            tags[name] = value
        elif tags.get(name) != value:
            record.notes.append(f"the tag {name} was left out")
        taken.add(name.lower())
    return tags


def _comment(record: Record, entry: RecordedMove) -> list[str]:
    text = entry.comment.replace("{", "(").replace("}", ")")
    text = TAG_LINE.sub(lambda line: line[0].replace("[", "(").replace("]", ")"), text)
    if text != entry.comment:
        record.notes.append("braces and tags in comments were changed to round brackets")
    return [f"{{{text}}}"] if text else []
