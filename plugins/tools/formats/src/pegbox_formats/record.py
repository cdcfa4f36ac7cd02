"""One game as a file tells it: what every reader gives, and every writer takes."""

from typing import TypeAlias

from attrs import Factory, define

from pegbox import RecordError, Seat

BLACK, WHITE = 0, 1
COLOURS = ("Black", "White")
GO, OTHELLO, GOMOKU, MORRIS = "go", "reversi", "gomoku", "morris"
PASS = "pass"
MOST_MOVES = 10_000
LARGEST_BOARD = 25  # that cells can be named on

Properties: TypeAlias = dict[str, list[str]]


@define
class RecordedMove:
    """A move, as a match takes it, and the remarks that follow it.

    Attributes:
        seat: who made it, if the file says so.
        properties: SGF properties that mean nothing to pegbox, with their values still escaped.
    """

    move: str
    seat: Seat | None = None
    properties: Properties = Factory(dict)
    _paragraphs: list[str] = Factory(list)

    @property
    def comment(self) -> str:
        return "\n\n".join(self._paragraphs)

    def remark(self, comment: str) -> None:
        """Add to the comment."""
        if comment := comment.strip():
            self._paragraphs.append(comment)


@define
class Record:
    """A game that has not been checked against the rules.

    Attributes:
        options: those that the file implies.
        stones: the seat of each stone that stands before the first move.
        first: the seat that starts, if the file says so.
        start: the remarks before the first move.
        is_played_out: whether the moves alone give the result.
        komi: as the file spells it.
        handicap: how many of Black's stones the file calls a handicap.
        placed: how many of those it writes as moves, which the numbers of the others include.
        listed: how many cells the file's lists of points have named so far.
        territory: the cells counted for Black and for White, if the file has the count.
        notes: a sentence for each thing that was left out or assumed.
    """

    game: str
    options: dict[str, object] = Factory(dict)
    stones: dict[str, Seat] = Factory(dict)
    first: Seat | None = None
    start: RecordedMove = Factory(lambda: RecordedMove(""))
    entries: list[RecordedMove] = Factory(list)
    names: list[str] = Factory(lambda: ["", ""])
    tags: dict[str, str] = Factory(dict)
    result: str = ""
    resigned: Seat | None = None
    is_played_out: bool = False
    komi: str = ""
    handicap: int = 0
    placed: int = 0
    listed: int = 0
    territory: tuple[set[str], set[str]] | None = None
    notes: list[str] = Factory(list)

    @property
    def last(self) -> RecordedMove:
        """Where a remark goes that comes after everything so far."""
        return self.entries[-1] if self.entries else self.start

    def add(self, move: str, seat: Seat | None = None) -> None:
        """Add a move. Raises `RecordError` past the limit."""
        if len(self.entries) >= MOST_MOVES:
            raise RecordError(f"it has more than the limit of {MOST_MOVES:,} moves")
        self.entries.append(RecordedMove(move, seat))

    def bad_move(self, problem: str) -> RecordError:
        """The error for a move that cannot be added."""
        return RecordError(f"move {len(self.entries) + 1}: {problem}")


def cell_name(game: str, size: int, column: int, row: int) -> str:
    """The name of a cell, from its column and its row counted from 0 at the top left."""
    return f"{_letters(game)[column]}{row + 1 if game == OTHELLO else size - row}"


def cell_place(game: str, size: int, name: str) -> tuple[int, int]:
    """The reverse of `cell_name`."""
    number = int(name[1:])
    return _letters(game).index(name[0]), number - 1 if game == OTHELLO else size - number


def _letters(game: str) -> str:
    return "abcdefghjklmnopqrstuvwxyz" if game == GO else "abcdefghijklmnopqrstuvwxyz"
