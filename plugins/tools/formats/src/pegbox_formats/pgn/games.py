"""Which game a PGN record is of. Few say so, but their moves tell."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import islice

from pegbox.text import quoted
from pegbox_formats import morris, othello
from pegbox_formats.decoding import head
from pegbox_formats.pgn.tags import read_tags, split
from pegbox_formats.record import MORRIS, OTHELLO

SEATS = {OTHELLO: ("Black", "White"), MORRIS: ("White", "Black")}
GAMES = tuple(SEATS)

_GAMES_ASKED, _TEXT_ASKED = 20, 4000
_NAMING_TAGS = ("Variant", "Game", "GameType")
_NO_NAME = re.compile(r"standard|normal|custom|from position|\d[\w,]*", re.IGNORECASE)
_OTHELLO = re.compile(r"othello|reversi|xot", re.IGNORECASE)
_MORRIS = re.compile(r"(nine|9)\W*+m[ae]n\W*+s?\W*+morris|morris|mill|m(ü|ue)hle", re.IGNORECASE)
_DISCS = re.compile(r"\d\d ?- ?\d\d?|\d ?- ?\d\d")
_REMARK = re.compile(r"\{[^}]*+\}?|\([^()]*+\)|;.*|^[%#].*", re.MULTILINE)
_FIRST_NUMBER = re.compile(r"(?<!\S)1\.")
_SQUARE = re.compile(r"[a-h][1-8]")
_CHESS_MOVE = re.compile(
    r"(?<![\w-])(?:[KQRBN][a-h1-8]?x?[a-h][1-8]|[a-h]x[a-h][1-8]|O-O)(?!\w)|1\. ?[a-h]2-?[a-h][34]"
)
_BARE_CHESS = re.compile(r"\s*+1\. ?(?:(?:[a-h][3-6]|\d++\.)\s*+)*+[NQK][a-h][1-8]\b")
_CHESS_BOARD = re.compile(r"(?=[^k]*+k)(?=[^K]*+K)(?:[1-8pnbrqkPNBRQK]++/){7}")
_TWO_PAWNS = re.compile(r"[a-h][34][a-h][56]")
_DRAUGHTS_MOVE = re.compile(r"1\. *\d\d?[-x]\d\d?\b")


def recognises(data: bytes) -> bool:
    """Whether a file is PGN, and most of its first games are Othello or Morris."""
    return _commonest_game(data) in GAMES


def explains(data: bytes) -> str | None:
    """The reason for refusing a PGN file that no other format wants."""
    game = _commonest_game(data)
    return game and refusal(game)


def refusal(game: str) -> str:
    """Why a record of another game is not read."""
    return f"it is a PGN record of {game}, which no installed format reads"


def is_bare_chess(text: str) -> bool:
    """Whether a text without tags begins with the moves of a game of chess."""
    return _BARE_CHESS.match(text[:_TEXT_ASKED]) is not None


def _commonest_game(data: bytes) -> str | None:
    games = [game_of(*read_tags(game)) for game in islice(split(head(data)), _GAMES_ASKED)]
    if not games and is_bare_chess(head(data)):
        return "chess"
    votes = Counter(filter(None, games))
    if 2 * sum(votes[game] for game in GAMES) >= votes.total():
        return OTHELLO if games else None
    return next(game for game, _ in votes.most_common() if game not in GAMES)


def game_of(tags: Mapping[str, str], moves: str) -> str | None:
    """One of `GAMES`, or another game's name for a message, or None if nothing tells."""
    names = [tags[tag] for tag in _NAMING_TAGS if not _NO_NAME.fullmatch(tags.get(tag, "0"))]
    if names and _MORRIS.fullmatch(names[0]):
        return MORRIS
    if (names and _OTHELLO.search(names[0])) or _DISCS.fullmatch(tags.get("Result", "")):
        return OTHELLO
    if names:
        return quoted(names[0])
    if _CHESS_BOARD.match(tags.get("Fen", "")):
        return "chess"
    if "sanmill" in f"{tags.get('Event')} {tags.get('Site')}".lower():
        return MORRIS
    return _game_of_moves(tags, _REMARK.sub(" ", moves[:_TEXT_ASKED]))


def _game_of_moves(tags: Mapping[str, str], moves: str) -> str | None:
    if number := _FIRST_NUMBER.search(moves):
        moves = moves[number.start() :]
    if _CHESS_MOVE.search(moves):
        return "chess"
    if _DRAUGHTS_MOVE.match(moves):
        return "draughts"
    squares = _SQUARE.findall(moves.lower())
    if _is_morris(tags, squares, moves):
        return MORRIS
    if _TWO_PAWNS.fullmatch("".join(squares[:2])) and not _opens_othello(tags, squares):
        return "chess"
    words = [kind for kind, _ in othello.tokens(moves) if kind in ("move", "junk")]
    if number and words[:2] == ["junk", "junk"]:
        return "another game"
    is_sure = "".join(squares[:2]) in othello.OPENINGS
    return OTHELLO if is_sure else None


def _first_colour(tags: Mapping[str, str]) -> str | None:
    """Programs name first the side that starts."""
    colours = [tag for tag in tags if tag in ("Black", "White")]
    return colours[0] if len(colours) == 2 else None


def _is_morris(tags: Mapping[str, str], squares: list[str], moves: str) -> bool:
    """A game of Othello leaves the points of Morris after a few moves."""
    if not squares or not set(squares) <= morris.POINTS or _first_colour(tags) == "Black":
        return False
    if len(squares) < 5:  # so short a game tells only if neither Othello nor a pawn opens so
        return _first_colour(tags) == "White" and squares[0][1] in "127"
    has_removal = re.search(r"\dx[a-g]", moves, re.IGNORECASE) is not None
    return has_removal or len(set(squares)) > 8 or squares[0] not in othello.FIRST_MOVES


def _opens_othello(tags: Mapping[str, str], squares: list[str]) -> bool:
    """Whether moves that could be pawns' are those of Othello, or of its free opening."""
    if "".join(squares[:2]) in othello.OPENINGS:
        return True
    return set(squares[:4]) <= othello.CENTRE.keys() and _first_colour(tags) != "White"
