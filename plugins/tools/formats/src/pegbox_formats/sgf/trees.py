"""Finding the game trees in a file. sgfmill parses each, but would stop at the first bad one."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate

from pegbox import RecordError
from pegbox.text import quoted
from pegbox_formats.decoding import head
from pegbox_formats.sgf.encodings import readings
from pegbox_formats.sgf.grammar import LARGEST_GAME, ROOT, sgf_grammar

DEEPEST = 20_000
MOST_NODES = 200_000
MOST_VALUES = 500_000

_VALUE = rb"\[(?:[^\\\]]++|\\.)*+\]"
_START = re.compile(rb"\(\s*+;[\s;]*+(?:[A-Za-z]++\s*+\[|[()]|\Z)")
_TO_BRACKET = re.compile(rb"(?:[^()\[]++|%s)*+([()])" % _VALUE, re.DOTALL)
_START_IN_A_VALUE = re.compile(rb"\[[^\]\[\\]{0,200}?(\(;\s*+[A-Z]{2}\[[^\]\[\\]*+\])")
# sgfmill drops the small letters of a name, which suits "SiZe" but would lose "sz" without a word.
_SMALL_NAME = rb"(?<![A-Za-z])(?:[a-z]++|[A-Z][a-z]|[a-z][A-Z])(?=\s*+\[)"
_HAS_SMALL_NAME = re.compile(_SMALL_NAME)
_VALUE_OR_SMALL_NAME = re.compile(rb"%s|(%s)" % (_VALUE, _SMALL_NAME), re.DOTALL)
_MOVE = re.compile(rb";\s*+[BW]\[\w{0,4}\]", re.IGNORECASE)
_PGN_TAG = re.compile(rb'^ *\[\w+ +"', re.MULTILINE)


def recognises(data: bytes) -> bool:
    """Whether a game tree begins, and not inside a comment of a PGN file."""
    text = head(data).encode()
    start = _START.search(text)
    return start is not None and not _PGN_TAG.search(text, 0, start.start())


def split(
    data: bytes, encoding: str | None
) -> Iterator[tuple[bytes, tuple[str, ...]] | RecordError]:
    """Each game's text in UTF-8 with the notes on its encoding, or why its end was not found."""
    stretches = [
        (reading.text.replace("\N{NO-BREAK SPACE}", " ").encode(), reading.notes)
        for reading in readings(data, encoding)
    ]
    text = b"".join(stretch for stretch, _ in stretches)
    ends = list(accumulate(len(stretch) for stretch, _ in stretches))
    position, next_root, has_cut_games = 0, 0, False
    while found := _START.search(text, position):
        start = found.start()
        yield from _loose_moves(text, position, start)
        if next_root <= start:
            root = ROOT.search(text, start + 1)
            next_root = root.start() if root else len(text)
        # Once a game was cut off, a root ends the game before it, so no stretch is scanned twice.
        end, depth = _end_of_game(text, start, next_root if has_cut_games else len(text))
        if depth > DEEPEST:
            root = ROOT.search(text, end)
            position = root.start() if root else len(text)
            yield RecordError(f"its variations nest deeper than the limit of {DEEPEST:,}")
            continue
        swallowed = _START_IN_A_VALUE.search(text, start, end) if depth == 0 else None
        if depth == 0 and not swallowed:
            position = end
            yield text[start:end], stretches[bisect(ends, start)][1]
        else:
            has_cut_games, position = True, swallowed.start(1) if swallowed else next_root
            yield _cut_off(text[start:position])
    yield from _loose_moves(text, position, len(text))


def _loose_moves(text: bytes, start: int, end: int) -> Iterator[RecordError]:
    """Prose may stand between games, but a move there belongs to a damaged one."""
    if move := _MOVE.search(text, start, end):
        yield RecordError(
            f"the moves from {quoted(move[0].decode())} on stand outside any game: "
            "an opening bracket is missing, or a closing one comes too early"
        )


def _end_of_game(text: bytes, position: int, stop: int) -> tuple[int, int]:
    """Where the brackets close, run out or nest too deeply, and how many are open there."""
    depth, stop, position = 1, min(stop, position + LARGEST_GAME), position + 1
    while 0 < depth <= DEEPEST and (found := _TO_BRACKET.match(text, position, stop)):
        position = found.end()
        depth += 1 if found[1] == b"(" else -1
    return position, depth


def _cut_off(game: bytes) -> RecordError:
    if len(game) > LARGEST_GAME:
        return RecordError(f"it is larger than the limit of {LARGEST_GAME >> 20} MB for one game")
    return RecordError(f"it is cut off {_after_move(game)}: a closing bracket is missing")


def _after_move(game: bytes) -> str:
    moves = len(re.findall(rb"(?<![A-Za-z])(?:B|W|Black|White)\[\w{0,4}\]", game))
    return f"after move {moves}" if moves else "before move 1"


def parse(game: bytes) -> sgf_grammar.Coarse_game_tree:
    """The tree of one game. Raises `RecordError`."""
    if game.count(b";") > MOST_NODES:
        raise RecordError(f"it has more than the limit of {MOST_NODES:,} nodes")
    if game.count(b"[") > MOST_VALUES:
        raise RecordError(f"it has more than the limit of {MOST_VALUES:,} values")
    if _HAS_SMALL_NAME.search(game):
        game = _VALUE_OR_SMALL_NAME.sub(
            lambda found: found[0].upper() if found[1] else found[0], game
        )
    try:
        return sgf_grammar.parse_sgf_game(game)
    except ValueError as error:
        end = sgf_grammar.tokenise(game)[1]
        if end < len(game):
            raise RecordError(f"there is stray text {_after_move(game[:end])}") from None
        raise RecordError(f"the SGF is damaged: {error}") from None
