"""Othello transcripts: the squares in order, run together or laid out in any way."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from attrs import Factory, define

from pegbox import Match, PegboxError, RecordError
from pegbox.formats import Format, Written
from pegbox_formats import othello
from pegbox_formats.decoding import decode, head
from pegbox_formats.export import note_losses, write_records
from pegbox_formats.loading import Games, to_match, to_matches
from pegbox_formats.othello import FIRST_MOVES
from pegbox_formats.pgn.games import is_bare_chess
from pegbox_formats.pgn.tags import TAG_LINE
from pegbox_formats.record import MOST_MOVES, OTHELLO, PASS, Record
from pegbox_formats.text import one_line
from pegbox_formats.tokens import Token, follow, is_prose

LONGEST_LINE = 100_000
MOST_LINES = 10_000  # for one game's moves, and again for the text between two moves

_LINE = re.compile(r"\S.*")
_SQUARES = 64
_SURE_SIGN = 3  # moves in a line that could hardly be anything but a transcript


@define
class _Line:
    """A line with moves, and the prose and the gap that came before it."""

    tokens: list[Token]
    prose: list[str] = Factory(list)
    follows_gap: bool = False

    @property
    def numbers(self) -> int:
        return sum(kind == "number" for kind, _ in self.tokens)

    @property
    def squares(self) -> list[str]:
        return [text for kind, text in self.tokens if kind == "move" and text != PASS]


def recognises(data: bytes) -> bool:
    """Whether the first line of moves looks like the start of a game."""
    text = head(data)
    if TAG_LINE.search(text) or is_bare_chess(text):  # PGN, though perhaps of another game
        return False
    lines = _lines("\n".join(text[:LONGEST_LINE].split("\n")[:MOST_LINES]))
    squares = next((line.squares for line in islice(lines, 100) if line.squares), [])
    on_board = sum(re.fullmatch("[a-h][1-8]", square) is not None for square in squares)
    return on_board >= _SURE_SIGN or (on_board > 0 and squares[0] in FIRST_MOVES)


def read(data: bytes, options: Mapping[str, object], encoding: str | None = None) -> Games:
    """Each game of a transcript."""
    reading = decode(data, encoding)
    return to_matches(_split(_lines(reading.text), options), _record, options, reading.notes)


def _lines(text: str) -> Iterator[_Line]:
    prose: list[str] = []
    follows_gap, is_on_top, end, skipped = False, True, 0, 0
    for found in _LINE.finditer(text):
        follows_gap, end = follows_gap or text.count("\n", end, found.start()) > 1, found.end()
        if (skipped := skipped + 1) > MOST_LINES:
            raise RecordError(f"more than the limit of {MOST_LINES:,} lines in a row hold no move")
        if len(found[0]) > LONGEST_LINE:
            raise RecordError(f"a line is longer than the limit of {LONGEST_LINE:,} characters")
        line = found[0].partition("#")[0].partition("```")[0]
        label, _, rest = line.partition(":")
        if rest and is_prose(_tokens(label)) and _Line(_tokens(rest)).squares:
            prose.append(label)
            line = rest
        tokens = _tokens(line)
        if is_prose(tokens) or (is_on_top and _is_title(tokens)):
            prose.append(line)
        elif tokens:
            yield _Line(tokens, prose, follows_gap or bool(prose))
            prose, follows_gap, skipped = [], False, 0
            is_on_top = is_on_top and not _Line(tokens).squares
        else:
            follows_gap = True
    if prose:
        yield _Line([], prose)


def _is_title(tokens: list[Token]) -> bool:
    """Whether a line such as "B2 final" has words, and one square that opens no game."""
    squares = _Line(tokens).squares
    has_words = any(kind == "junk" for kind, _ in tokens)
    return has_words and len(squares) == 1 and squares[0] not in FIRST_MOVES


def _tokens(text: str) -> list[Token]:
    return list(othello.tokens(text))


def _split(lines: Iterable[_Line], options: Mapping[str, object]) -> Iterator[list[_Line]]:
    game: list[_Line] = []
    played: list[str] = []
    for line in lines:
        if played and _starts_a_game(line, played, options):
            yield game
            game, played = [], []
        game.append(line)
        played += line.squares
        if len(game) > MOST_LINES or len(played) > MOST_MOVES:
            raise RecordError(f"a game has more than the limit of {MOST_LINES:,} lines or moves")
    if played:
        yield game


def _starts_a_game(line: _Line, played: list[str], options: Mapping[str, object]) -> bool:
    squares = line.squares
    if not squares:
        return False
    kind, text = line.tokens[0]
    if kind == "number" and (len(squares) <= 2 or line.numbers > 1):
        return int(text) == 1
    if len(played) + len(squares) > _SQUARES and len(squares) >= _SURE_SIGN:
        return True
    is_full = len(played) >= _SQUARES - len(othello.CENTRE)
    is_set_apart = line.follows_gap or is_full or len(squares) >= _SURE_SIGN
    if not is_set_apart and not len(squares) == len(played) == 2:
        return False
    if squares[0] not in FIRST_MOVES:
        before = _replayed(played, options) if len(squares) >= _SURE_SIGN else None
        return before is not None and before.outcome is not None
    # No square is played twice in a game. Otherwise only the rules can tell.
    if squares[0] in played:
        return True
    return bool(_replayed(squares[:4], options)) and not _replayed(played + squares, options)


def _replayed(squares: list[str], options: Mapping[str, object]) -> Match[Any] | None:
    try:
        return to_match(_record([_Line([("move", square) for square in squares])]), options)
    except PegboxError:
        return None


def _record(lines: list[_Line]) -> Record:
    record = othello.new_record()
    for line in lines:
        for text in map(one_line, line.prose):
            if record.entries or record.tags:
                record.last.remark(text)
            else:
                record.tags["Title"] = text
        for token in line.tokens:
            if token[0] != "score" or record.entries:  # above the moves it is a date
                follow(record, token)
    return record


def write(games: Iterable[Match[Any]]) -> Written:
    """One line for each game."""
    return write_records(games, _spell, "transcript", (OTHELLO,))


def _spell(record: Record) -> str:
    othello.check_writable(record, "a transcript")
    if not record.entries:
        raise RecordError("a transcript needs at least one move; try sgf or json")
    note_losses(record, keeps=(), implies={})
    moves = (entry.move for entry in othello.written_entries(record))
    return "".join("pa" if move == PASS else move for move in moves) + "\n"


FORMAT = Format(
    name="transcript",
    suffixes=(".txt",),
    games=(OTHELLO,),
    recognises=recognises,
    read=read,
    read_as=read,
    write=write,
)
