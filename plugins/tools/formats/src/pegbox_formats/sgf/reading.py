"""From the main line of a game tree to a record."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from pegbox import RecordError, Seat
from pegbox.text import quoted
from pegbox_formats import komi
from pegbox_formats.loading import Games, to_matches
from pegbox_formats.record import (
    BLACK,
    GO,
    LARGEST_BOARD,
    MOST_MOVES,
    OTHELLO,
    PASS,
    WHITE,
    Record,
    cell_name,
)
from pegbox_formats.results import who_resigned
from pegbox_formats.sgf import trees
from pegbox_formats.sgf.grammar import sgf_grammar
from pegbox_formats.sgf.properties import GAMES, SETUP, TAGS, UNDERSTOOD
from pegbox_formats.sgf.rule_names import options_of_rule
from pegbox_formats.text import one_line, plain

Node: TypeAlias = dict[str, list[bytes]]

_LONGEST_LINE = 2 * MOST_MOVES  # in nodes, as not every node has a move
_MOST_LISTED = 200_000  # cells in all set-ups and territory marks of the main line
_SIZE = re.compile(r"(\d{1,4})(?: ?[:x] ?(\d{1,4}))?")
_POINT = re.compile(r"([a-z])(?:([a-z])|(\d\d?))")
_SWALLOWED_MOVE = re.compile(rb";\s*+[BW]\[[a-z]{2}\Z")
_ABOUT_THE_GAME = {*TAGS, "GM", "SZ", "KM", "HA", "RU", "RE", "PB", "PW"}


def read(data: bytes, options: Mapping[str, object], encoding: str | None = None) -> Games:
    """Each game of an SGF file."""
    return to_matches(trees.split(data, encoding), _record, options)


def _record(game: tuple[bytes, tuple[str, ...]] | RecordError) -> Record:
    if isinstance(game, RecordError):
        raise game
    text, notes = game
    tree = trees.parse(text)
    nodes: list[Node] = list(sgf_grammar.main_sequence_iter(tree))
    if len(nodes) > _LONGEST_LINE:
        raise RecordError(f"its main line has more than the limit of {_LONGEST_LINE:,} nodes")
    # What describes the game may stand in any node of the line. The first mention counts.
    facts = {
        name: one_line(sgf_grammar.simpletext_value(node[name][0]).decode(errors="replace"))
        for node in reversed(nodes)
        for name in node
        if name in _ABOUT_THE_GAME
    }
    record, size = _described(facts)
    record.notes += notes
    if record.game == GO and any(b"foxwq" in name.lower() for name in nodes[0].get("AP", [])):
        record.komi = komi.from_fox(record.komi, record.options.get("ruleset") == "chinese")
    for node in nodes:
        _follow(record, size, node)
    if record.game == GO:
        _place_handicap(record)
    while len(tree.children) == 1:
        tree = tree.children[0]
    if tree.children:
        record.notes.append("variations were left out")
    return record


def _described(facts: Mapping[str, str]) -> tuple[Record, int]:
    number = facts.get("GM") or "1"
    if number not in GAMES:
        raise RecordError(
            f"GM is {quoted(number)}, and pegbox reads 1 (Go), 2 (Othello) and 4 (Gomoku)"
        )
    game = GAMES[number]
    size = _size(facts.get("SZ") or {GO: "19", OTHELLO: "8"}.get(game, "15"))
    record = Record(game, {"size": size, **options_of_rule(game, facts.get("RU", ""))})
    if game == GO:
        record.options["supply"], record.komi = "unlimited", facts.get("KM", "")
        record.handicap = int(facts["HA"]) if re.fullmatch(r"\d{1,3}", facts.get("HA", "")) else 0
    if game == OTHELLO:
        record.options["opening"] = "othello"
    record.names = [facts.get("PB", ""), facts.get("PW", "")]
    record.tags = {tag: facts[name] for name, tag in TAGS.items() if facts.get(name)}
    record.result = facts.get("RE", "")
    record.resigned = who_resigned(record.result)
    return record, size


def _size(text: str) -> int:
    found = _SIZE.fullmatch(text.lower())
    if not found:
        raise RecordError(f"the board's size {quoted(text)} is not a number")
    width, height = int(found[1]), int(found[2] or found[1])
    if width != height or width > LARGEST_BOARD:
        raise RecordError(f"the board is {width}x{height}, and pegbox has no such board")
    return width


def _follow(record: Record, size: int, node: Node) -> None:
    if not node.keys().isdisjoint(SETUP):
        _set_up(record, size, node)
    if "PL" in node and not record.entries:
        record.first = WHITE if node["PL"][0].strip()[:1] in (b"W", b"w", b"2") else BLACK
    for name, values in node.items():
        if name in ("B", "W"):
            for value in values:
                _add_move(record, size, BLACK if name == "B" else WHITE, value)
    if any(_SWALLOWED_MOVE.search(value[-16:]) for values in node.values() for value in values):
        record.notes.append("a text seems to run on into a move; check it, or try --encoding")
    if "C" in node:
        comments = (sgf_grammar.text_value(value).decode(errors="replace") for value in node["C"])
        record.last.remark(plain("\n\n".join(comments)))
    if record.game == GO and ("TB" in node or "TW" in node):
        black, white = (_cells(record, size, name, node.get(name, [])) for name in ("TB", "TW"))
        record.territory = (set(black), set(white))
    for name in node:
        if name not in UNDERSTOOD:
            texts = [plain(value.decode(errors="replace")) for value in node[name]]
            if record.last.properties.get(name, texts) != texts:
                record.notes.append("of marks that change without a move, only the last were kept")
            record.last.properties[name] = texts


def _add_move(record: Record, size: int, seat: Seat, value: bytes) -> None:
    text = "".join(value.decode(errors="replace").split()).lower()
    is_pass = text in ("", PASS) or (text == "tt" and size <= 19)
    if is_pass or (record.game == OTHELLO and text in ("pa", "ps")):
        record.add(PASS, seat)
    elif place := _place(record.game, size, text):
        record.add(cell_name(record.game, size, *place), seat)
        record.territory = None  # marks before the last stone are no count
    else:
        raise record.bad_move(f"{quoted(text)} is not on the {size}x{size} board")


def _set_up(record: Record, size: int, node: Node) -> None:
    changes = {name: _cells(record, size, name, node.get(name, [])) for name in SETUP}
    if record.entries and any(changes.values()):
        raise RecordError(
            f"after move {len(record.entries)} stones are set up or taken away, "
            "which a match allows only before its first move"
        )
    if twice := set(changes["AB"]) & set(changes["AW"]):
        raise RecordError(f"the set-up before move 1 puts both colours on {min(twice)}")
    for name, seat in SETUP.items():
        for cell in changes[name]:
            if seat is None:
                record.stones.pop(cell, None)
            else:
                record.stones[cell] = seat


def _cells(record: Record, size: int, name: str, values: list[bytes]) -> list[str]:
    """The cells in a list of points and rectangles."""
    places: set[tuple[int, int]] = set()
    for value in dict.fromkeys(values):
        if text := "".join(value.decode(errors="replace").split()).lower():
            corners = text.split(":", 1)
            one, other = (_place(record.game, size, corners[end]) for end in (0, -1))
            if one is None or other is None:
                where = f"after move {len(record.entries)}" if record.entries else "before move 1"
                raise RecordError(f"{name} {where}: {quoted(text)} is not on the board")
            columns, rows = (
                range(min(pair), max(pair) + 1) for pair in zip(one, other, strict=True)
            )
            record.listed += len(columns) * len(rows)
            if record.listed > _MOST_LISTED:
                raise RecordError(f"it lists more than the limit of {_MOST_LISTED:,} points")
            places.update((column, row) for column in columns for row in rows)
    return [cell_name(record.game, size, *place) for place in sorted(places)]


def _place(game: str, size: int, text: str) -> tuple[int, int] | None:
    found = _POINT.fullmatch(text)
    if not found or (found[3] and game != OTHELLO):
        return None
    column = ord(found[1]) - ord("a")
    row = int(found[3]) - 1 if found[3] else ord(found[2]) - ord("a")
    return (column, row) if column < size and 0 <= row < size else None


def _place_handicap(record: Record) -> None:
    """Some servers write a free handicap as that many moves by Black."""
    if record.stones or record.handicap < 2:
        return
    placed = record.entries[: record.handicap]
    cells = {entry.move for entry in placed if entry.seat == BLACK} - {PASS}
    if len(cells) < record.handicap:
        record.notes.append(f"the record gives a handicap of {record.handicap}, but no stones")
        return
    record.stones, record.placed = dict.fromkeys(sorted(cells), BLACK), record.handicap
    for entry in placed:
        record.start.remark(entry.comment)
    del record.entries[: record.placed]
