"""Othello games in Portable Game Notation."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pegbox import Match, RecordError
from pegbox.formats import Format, Written
from pegbox_formats import othello
from pegbox_formats.export import drop, written
from pegbox_formats.record import BLACK, OTHELLO, PASS, WHITE, Entry, Record
from pegbox_formats.replay import matches
from pegbox_formats.results import Result, is_discs
from pegbox_formats.text import decode, head, one_line, plain, quoted

LARGEST_GAME = 1 << 20
DEEPEST = 1000

_QUOTES = '"\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}'
_ESCAPED = r'"((?:[^"\\\n]|\\.)*+)"'
_CARELESS = rf"[{_QUOTES}](.*?)[{_QUOTES}]"
_TAG = re.compile(rf"\[ *+(\w++)[ \t]*+(?:{_ESCAPED}|{_CARELESS}) *+\]", re.ASCII)
_TAG_LINE = re.compile(rf"^[^\S\n]*+\[ *+(\w++)[ \t]*+[{_QUOTES}].*", re.MULTILINE)
_BRACKETED_LINES = re.compile(r"(?:^[^\S\n]*+\[.*+\n?)++", re.MULTILINE)
_BARE_TAG = re.compile(rf"^([^\S\n]*+\[ *+\w++)[ \t]++([^][{_QUOTES}\n]++)\]", re.MULTILINE)
_PART = re.compile(
    r"\{(?P<comment>[^}]*+)\}|(?:^[%#]|;(?! ?[a-h][1-8]| ?\d+[.)]))(?P<rest>.*)|\$\d+"
    r"|(?P<bracket>[(){])|(?P<moves>[^{();$\n]++|\S)",
    re.MULTILINE | re.IGNORECASE,
)
_FIRST_TAGS = ("Event", "Site", "Date", "Round")


def recognises(data: bytes) -> bool:
    """Whether a line begins with a tag."""
    return _TAG_LINE.search(head(data)) is not None


def read(data: bytes, options: Mapping[str, object]) -> Iterator[Match[Any] | RecordError]:
    """Each game of a PGN file."""
    return matches(_split(_BRACKETED_LINES.sub(_with_quotes, decode(data))), _record, options)


def _with_quotes(lines: re.Match[str]) -> str:
    """Mends a tag such as [Round 3], but only beside real tags: alone, it may be a comment."""
    return _BARE_TAG.sub(r'\1 "\2"]', lines[0]) if _TAG_LINE.search(lines[0]) else lines[0]


def _split(text: str) -> Iterator[str]:
    """A game begins with a tag that follows moves, or that the game before it already has."""
    start, end, names = None, 0, set[str]()
    for line in _TAG_LINE.finditer(text):
        name = line[1].lower()
        if start is None:
            start = line.start()
            if _has_moves(text[:start]):  # the first game has lost its tags
                yield text[:start]
        elif name in names or text[end : line.start()].strip():
            yield text[start : line.start()]
            start, names = line.start(), set()
        names.add(name)
        end = line.end()
    if start is not None:
        yield text[start:]


def _has_moves(text: str) -> bool:
    lines = ([kind for kind, _ in othello.tokens(line)] for line in text.splitlines())
    return any(kinds.count("move") > 1 and "junk" not in kinds for kinds in lines)


def _record(game: str) -> Record:
    if len(game) > LARGEST_GAME:
        raise RecordError(f"it is larger than the limit of {LARGEST_GAME >> 20} MB for one game")
    record, position = othello.new_record(), 0
    while tag := _TAG.match(game, position := _after_space(game, position)):
        _take_tag(record, tag[1], one_line(re.sub(r'\\(["\\])', r"\1", tag[2] or tag[3] or "")))
        position = tag.end()
    _take_moves(record, game[position:])
    result = Result.read(record.result)
    if (
        result
        and result.winner is not None
        and "resign" in record.tags.get("Termination", "").lower()
    ):
        record.resigned = 1 - result.winner
        del record.tags["Termination"]
    return record


def _after_space(text: str, position: int) -> int:
    while text[position : position + 1].isspace():
        position += 1
    return position


def _take_tag(record: Record, name: str, value: str) -> None:
    name = name.capitalize() if name.islower() or name.isupper() else name
    if not value.strip("?*."):
        return
    if name == "Fen":
        raise RecordError("it starts from a set-up (FEN), which pegbox reads from SGF only")
    if name in ("Black", "White"):
        record.names[BLACK if name == "Black" else WHITE] = value
    elif name == "Result":
        record.result = value
    else:
        record.tags[name] = value


def _take_moves(record: Record, text: str) -> None:
    depth, title, prose = 0, "", ""
    for part in _PART.finditer(text):
        if part["bracket"] == "{":
            raise record.bad_move("a comment is never closed")
        if part["bracket"] == ")" and not depth and text[part.start() - 1].isdigit():
            continue  # a move number, written "1)"
        if part["bracket"]:
            depth += 1 if part["bracket"] == "(" else -1
            if not 0 <= depth <= DEEPEST:
                problem = f"variations nest deeper than the limit of {DEEPEST:,}"
                raise record.bad_move("a ')' closes no variation" if depth < 0 else problem)
        elif depth:
            record.notes[:] = ["variations were left out"]
        elif part["moves"]:
            found = list(othello.tokens(part["moves"]))
            if othello.is_prose(found) and found[0][0] != "number":
                if record.entries:
                    prose = prose or part["moves"].strip()
                else:
                    title = title or part["moves"].strip()
                continue
            if prose and any(kind == "move" for kind, _ in found):
                raise record.bad_move(f"{quoted(prose)} is not a square")
            for token in found:
                othello.follow(record, token)
        else:
            record.last.remark(plain(part["comment"] or part["rest"] or ""))
    if depth:
        raise record.bad_move("a variation is never closed")
    if title and not record.entries:
        raise record.bad_move(f"{quoted(title)} is not a square")
    if title or prose:
        record.notes.append("text around the moves was left out")


def write(games: Iterable[Match[Any]]) -> Written:
    """A PGN collection."""
    return written(games, _spell, "pgn", (OTHELLO,))


def _spell(record: Record) -> str:
    othello.check_writable(record, "pgn")
    drop(record, keeps=("names", "comments", "tags", "result"), implies={})
    result = Result.read(record.result)
    score = record.result if is_discs(record.result) else result.as_discs() if result else "*"
    tags = {name: record.tags.get(name, "?") for name in _FIRST_TAGS}
    tags |= {"Black": record.names[BLACK] or "?", "White": record.names[WHITE] or "?"}
    tags["Result"] = score
    if record.resigned is not None:
        tags["Termination"] = "resignation"
    taken = {"fen", *map(str.lower, tags)}  # a name that comes twice would begin another game
    for name, value in record.tags.items():
        if name.lower() not in taken:
            tags[name] = value
        elif tags.get(name) != value:
            record.notes.append(f"the tag {name} was left out")
        taken.add(name.lower())

    escaped = {name: re.sub(r'(["\\])', r"\\\1", value) for name, value in tags.items()}
    lines = [f'[{name} "{value}"]' for name, value in escaped.items()]
    lines += ["", *_comment(record, record.start)]
    for index, entry in enumerate(othello.written_entries(record)):
        if index % 2 == 0:
            lines.append(f"{index // 2 + 1}.")
        move = "PA" if entry.move == PASS else entry.move.upper()
        lines[-1] = " ".join([lines[-1], move, *_comment(record, entry)])
    return "\n".join([*lines, score, "", ""])


def _comment(record: Record, entry: Entry) -> list[str]:
    text = entry.comment.replace("{", "(").replace("}", ")")
    text = _TAG_LINE.sub(lambda line: line[0].replace("[", "(").replace("]", ")"), text)
    if text != entry.comment:
        record.notes.append("braces and tags in comments were changed to round brackets")
    return [f"{{{text}}}"] if text else []


FORMAT = Format(
    name="pgn", suffixes=(".pgn",), games=(OTHELLO,), recognises=recognises, read=read, write=write
)
