"""From a record to a game tree."""

import re
from collections.abc import Iterable
from string import ascii_lowercase
from typing import Any

from pegbox import Match
from pegbox.formats import Written
from pegbox_formats.export import note_losses, write_records
from pegbox_formats.record import BLACK, GO, OTHELLO, PASS, WHITE, Record, RecordedMove, cell_place
from pegbox_formats.results import Result, is_discs
from pegbox_formats.sgf.grammar import sgf_grammar
from pegbox_formats.sgf.properties import GAMES, TAGS, UNDERSTOOD
from pegbox_formats.sgf.rule_names import RULE_SETS, nearest_rule
from pegbox_formats.text import plain

_NUMBERS = {game: number for number, game in GAMES.items()}
_KEPT = ("names", "comments", "tags", "properties", "result")
# Text that would pass for the start of another game, or of a saved match, gets a backslash here.
_FALSE_START = re.compile(rb"(?<=\()(?=;)|(?<=\n)(?=[ \t]*+[{\[])")


def write(matches: Iterable[Match[Any]]) -> Written:
    """An SGF collection."""
    return write_records(matches, _spell, "sgf", _NUMBERS)


def _spell(record: Record) -> str:
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [_node(record, record.start, _root(record))]
    for entry in record.entries:
        move = {"B" if entry.seat == BLACK else "W": [_point(record, entry.move)]}
        tree.sequence.append(_node(record, entry, move))
    if record.territory:
        for name, cells in zip(("TB", "TW"), record.territory, strict=True):
            points = sorted(_point(record, cell) for cell in cells) or [""]
            tree.sequence[-1][name] = [point.encode() for point in points]
    text: bytes = sgf_grammar.serialise_game_tree(tree)
    return text.decode()


def _root(record: Record) -> dict[str, list[str]]:
    options = record.options
    facts = {"FF": "4", "CA": "UTF-8", "GM": _NUMBERS[record.game], "SZ": str(options["size"])}
    facts |= {"PB": record.names[BLACK], "PW": record.names[WHITE], "RE": record.result}
    facts |= {name: record.tags.get(tag, "") for name, tag in TAGS.items()}
    if is_discs(record.result) and (result := Result.read(record.result)):
        facts["RE"] = result.as_sgf()
    if others := sorted(record.tags.keys() - TAGS.values()):
        record.notes.append(f"these tags were left out: {', '.join(others)}")
    if record.first is not None and (record.stones or record.first == WHITE):
        facts["PL"] = "BW"[record.first]

    if record.game == GO:
        facts["KM"] = f"{options['komi']:.6f}".rstrip("0").rstrip(".")
        facts["HA"] = str(options["handicap"] or _free_handicap(record) or "")
    facts["RU"], implied = nearest_rule(record)
    if record.game != OTHELLO:
        record.start.properties.pop("RU", None)
    note_losses(record, keeps=_KEPT, implies=implied)

    root = {name: [value] for name, value in facts.items() if value}
    for name, seat in (("AB", BLACK), ("AW", WHITE)):
        if cells := [cell for cell, owner in record.stones.items() if owner == seat]:
            root[name] = sorted(_point(record, cell) for cell in cells)
    return root


def _free_handicap(record: Record) -> int:
    """The stones of a set-up that a named rule set counts as a handicap."""
    is_handicap = record.first == WHITE and set(record.stones.values()) == {BLACK}
    is_counted = record.options["ruleset"] in RULE_SETS and len(record.stones) > 1
    return len(record.stones) if is_handicap and is_counted else 0


def _node(
    record: Record, entry: RecordedMove, texts: dict[str, list[str]]
) -> dict[str, list[bytes]]:
    node = {}
    for name, values in entry.properties.items():
        raw = [plain(value).encode() for value in values]
        is_valid = sgf_grammar.is_valid_property_identifier(name) and raw
        if (
            is_valid
            and name not in UNDERSTOOD
            and all(map(sgf_grammar.is_valid_property_value, raw))
        ):
            node[name] = raw
        else:
            record.notes.append("a damaged SGF property was left out")
    if entry.comment:
        texts["C"] = [entry.comment]
    for name, values in texts.items():
        escaped = (sgf_grammar.escape_text(value.encode()) for value in values)
        node[name] = [_FALSE_START.sub(rb"\\", value) for value in escaped]
    return node


def _point(record: Record, move: str) -> str:
    if record.game == OTHELLO:
        return "PA" if move == PASS else move
    if move == PASS:
        return ""
    column, row = cell_place(record.game, int(str(record.options["size"])), move)
    return ascii_lowercase[column] + ascii_lowercase[row]
