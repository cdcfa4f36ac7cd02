"""From matches to records, and the account of what a format cannot hold."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any

from pegbox import Match, RecordError
from pegbox.formats import Written
from pegbox_formats.record import GO, OTHELLO, Record
from pegbox_formats.results import Result
from pegbox_formats.starts import starting_match, stones_of
from pegbox_formats.text import one_line, plain

_COUNTING = ("dead:", "accept", "resume")
_TAG = re.compile(r"\w{1,64}", re.ASCII)
_DROPPED = {
    "names": "the players' names were left out",
    "comments": "comments were left out",
    "tags": "details such as the event and the date were left out",
    "properties": "marks, clocks and other SGF properties were left out",
    "result": "a resignation or another result that the moves do not show was left out",
}


def write_records(
    matches: Iterable[Match[Any]], spell: Callable[[Record], str], name: str, games: Collection[str]
) -> Written:
    """A file of `matches`. `spell` gives one game's text, and adds to its notes what it drops."""
    parts: list[bytes] = []
    dropped: dict[str, None] = {}
    for match in matches:
        if match.rules.id not in games:
            raise RecordError(f"{name} holds {', '.join(games)}, not {match.rules.id}; try json")
        record = to_record(match)
        parts.append(spell(record).encode(errors="replace"))
        dropped |= dict.fromkeys(record.notes)
    return Written(b"".join(parts), tuple(dropped))


def only_match(matches: Iterable[Match[Any]], name: str) -> Match[Any]:
    """The one match that a format has room for."""
    rest = iter(matches)
    match = next(rest, None)
    if match is None or next(rest, None) is not None:
        raise RecordError(f"{name} holds one game: choose it with --game NUMBER")
    return match


def note_losses(record: Record, *, keeps: Collection[str], implies: Mapping[str, object]) -> None:
    """Note each kind of thing in a record that is not among those that a format `keeps`.

    `implies` has the options that a reader of the format will assume.
    """
    entries = [record.start, *record.entries]
    present = {
        "names": any(record.names),
        "comments": any(entry.comment for entry in entries),
        "tags": record.tags,
        "properties": any(entry.properties for entry in entries),
        "result": record.result and not record.is_played_out,
    }
    record.notes += [_DROPPED[what] for what in present if present[what] and what not in keeps]
    record.notes += [
        f"the option {name}={str(record.options[name]).lower()} was left out"
        for name, value in implies.items()
        if record.options[name] != value
    ]


def to_record(match: Match[Any]) -> Record:
    """What the formats can say of a match of one of their games."""
    rules, info, history = match.rules, match.info, match.history
    start = Match(rules, seed=0, setup=match.setup)
    record = Record(rules.id, dict(rules.options), stones_of(start), start.turn)
    if rules.id == GO:  # the leaflet's own class has no such option
        record.options.setdefault("ruleset", "leaflet")
    record.names = [one_line(name) for name in _texts(info.get("names"))[:2]]
    record.names += [""] * (2 - len(record.names))
    record.tags = {k: one_line(v) for k, v in _items(info.get("tags"), str) if _TAG.fullmatch(k)}
    record.resigned = match.resigned

    comments, properties = (
        dict(_items(info.get("comments"), str)),
        dict(_items(info.get("sgf"), dict)),
    )
    for number in range(len(history) + 1):
        if number and not (step := history[number - 1]).text.startswith(_COUNTING):
            record.add(step.text, step.seat)
        record.last.remark(plain(comments.get(str(number), "")))
        for name, values in properties.get(str(number), {}).items():
            record.last.properties[name] = _texts(values)

    _add_result(record, match)
    if rules.id == GO:
        _add_count(record, match)
    if rules.id == OTHELLO and not record.stones:
        _skip_to_the_fixed_opening(record)
    return record


def _add_result(record: Record, match: Match[Any]) -> None:
    """The result that came with the match holds for as long as nobody plays on or takes back."""
    told, found = match.info.get("result"), Result.of(match)
    if isinstance(told, dict) and told.get("step") == len(match.history):
        record.result = one_line(str(told.get("text", "")))
    recorded = Result.read(record.result)
    if found and (found.resigned or not recorded):
        record.result = found.as_sgf()
    elif recorded and recorded.resigned and not found:  # the resignation was taken back
        record.result = ""
    record.is_played_out = bool(found and not found.resigned)


def _add_count(record: Record, match: Match[Any]) -> None:
    if match.outcome and match.outcome.scores:
        scene, seats = match.view(None).scene(), match.rules.seats
        record.territory = (set(), set())
        for mark in scene.marks:
            if mark.kind == "territory":
                record.territory[seats.index(mark.colour)].add(mark.cell)
        for piece in scene.pieces:
            if piece.faded:
                owner = seats.index(piece.colour)
                record.territory[1 - owner].add(piece.cell)
                record.territory[owner].discard(piece.cell)
    elif match.history and match.history[-1].text.startswith(_COUNTING):
        record.notes.append("a count that was not finished was left out")


def _skip_to_the_fixed_opening(record: Record) -> None:
    """Other programs know only Othello's opening: start there if a free one has led to it."""
    fixed = stones_of(starting_match(Record(OTHELLO, record.options), {"opening": "othello"}))
    if {entry.move: entry.seat for entry in record.entries[:4]} == fixed:
        for entry in record.entries[:4]:
            record.start.remark(entry.comment)
        del record.entries[:4]
        record.stones, record.options["opening"] = fixed, "othello"
        record.notes.append("the first four moves were written as Othello's fixed opening")
    elif not record.entries:  # only its moves tell a reader that an opening is free
        record.notes.append("the option opening=free was left out")


def _texts(value: object) -> list[str]:
    """`info` is anyone's JSON, so nothing in it is taken on trust."""
    return (
        [item if isinstance(item, str) else "" for item in value] if isinstance(value, list) else []
    )


def _items(value: object, kind: type) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        yield from ((str(key), item) for key, item in value.items() if isinstance(item, kind))
