"""The tags of a PGN file, which also show where each game begins."""

import re
from collections.abc import Iterator

from pegbox_formats import othello
from pegbox_formats.text import one_line

_QUOTES = '"\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}'
_ESCAPED = r'"((?:[^"\\\n]|\\.)*+)"'
_CARELESS = rf"[{_QUOTES}](.*?)[{_QUOTES}]"
_TAG = re.compile(rf"\[ *+(\w++)[ \t]*+(?:{_ESCAPED}|{_CARELESS}) *+\]", re.ASCII)
TAG_LINE = re.compile(rf"^[^\S\n]*+\[ *+(\w++)[ \t]*+[{_QUOTES}].*", re.MULTILINE)
_BRACKETED_LINES = re.compile(r"(?:^[^\S\n]*+\[.*+\n?)++", re.MULTILINE)
_BARE_TAG = re.compile(rf"^([^\S\n]*+\[ *+\w++)[ \t]++([^][{_QUOTES}\n]++)\]", re.MULTILINE)


def read_tags(game: str) -> tuple[dict[str, str], str]:
    """A game's tags, but for those that say "unknown", and the text of its moves."""
    tags, position = {}, 0
    while tag := _TAG.match(game, position := _after_space(game, position)):
        name = tag[1].capitalize() if tag[1].islower() or tag[1].isupper() else tag[1]
        value = one_line(re.sub(r'\\(["\\])', r"\1", tag[2] or tag[3] or ""))
        if value.strip("?*."):
            tags[name] = value
        position = tag.end()
    return tags, game[position:]


def _after_space(text: str, position: int) -> int:
    while text[position : position + 1].isspace():
        position += 1
    return position


def split(text: str) -> Iterator[str]:
    """A game begins with a tag that follows moves, or that the game before it already has."""
    text = _BRACKETED_LINES.sub(_with_quotes, text)
    start, end, names = None, 0, set[str]()
    for line in TAG_LINE.finditer(text):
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


def _with_quotes(lines: re.Match[str]) -> str:
    """Mends a tag such as [Round 3], but only beside real tags: alone, it may be a comment."""
    return _BARE_TAG.sub(r'\1 "\2"]', lines[0]) if TAG_LINE.search(lines[0]) else lines[0]
