"""Small games that between them use every part of the core."""

import attrs
import pytest

import pegbox
from pegbox import (
    CHANCE,
    DONE,
    PASS,
    PLACE,
    SLIDE,
    Kind,
    Move,
    Moves,
    Outcome,
    Position,
    Rules,
    between,
    each,
    grid,
    next_seat,
    option,
    replaced,
)

ROLL = Kind("roll{1..3}")
HIDE = Kind("hide:{target}")


@attrs.frozen
class Noughts(Rules[Position]):
    """Three in a row.

    Played on paper.
    """

    line: int = option(3, between(2, 3), "How many in a row win")

    board = grid(3, diagonals=True)
    seats = ("black", "white")

    def start(self, chance):
        return Position()

    def moves(self, state):
        if not self.outcome(state):
            yield Moves(PLACE, targets=self.board.cells & ~state.occupied)

    def play(self, state, move):
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state):
        if self.board.has_line(state.theirs, self.line):
            return Outcome.win(1 - state.seat, "a row")
        return Outcome.draw("full") if state.occupied == self.board.cells else None


@attrs.frozen
class Shuffle(Rules[Position]):
    """Two pieces slide up and down their own columns for ever."""

    repetition: str | None = None
    turn_limit: int | None = None

    board = grid(2, 3)
    seats = ("player 1", "player 2")
    kinds = (SLIDE,)

    def start(self, chance):
        return Position(self.board.cell("a1"), self.board.cell("b1"))

    def moves(self, state):
        for way in ("up", "down"):
            yield Moves(SLIDE, state.mine, self.board.step(state.mine, way))

    def play(self, state, move):
        return state.after(move.target, state.theirs)

    def outcome(self, state):
        return None

    def is_progress(self, state, move):
        return move.target == self.board.cell("a3")


@attrs.frozen
class Totals:
    totals: tuple[int, ...]
    seat: int = 0
    roller: int = 0
    pieces: tuple[int, ...] = (0, 0, 0, 0)


@attrs.frozen
class Dice(Rules[Totals]):
    """Four seats in two teams get a dealt lead, then roll a die that never shows 2."""

    board = grid(1)
    seats = ("north", "east", "south", "west")
    kinds = (Kind("go"), PASS, ROLL)

    def start(self, chance):
        return Totals(tuple(chance.below(5) for _ in self.seats))

    def team(self, seat):
        return seat % 2

    def weight(self, state, move):
        return {1: 1, 2: 0, 3: 3}[move.piece]

    def moves(self, state):
        if state.seat == CHANCE:
            yield from (Move(ROLL, piece=face) for face in (1, 2, 3))
        elif not self.outcome(state):
            yield from (Move(Kind("go")), Move(PASS))

    def play(self, state, move):
        if move.kind == "go":
            return Totals(state.totals, CHANCE, state.seat)
        if move.kind == PASS:
            return Totals(state.totals, next_seat(state.seat, 4))
        totals = replaced(state.totals, state.roller, state.totals[state.roller] + move.piece)
        return Totals(totals, next_seat(state.roller, 4))

    def outcome(self, state):
        return Outcome.by_score(state.totals, "ten") if max(state.totals) >= 10 else None


@attrs.frozen
class Hidden:
    treasure: int = 0
    dug: int = 0
    seat: int = 0


@attrs.frozen
class Treasure(Rules[Hidden]):
    """One seat hides a treasure and says done; the other digs until it is found."""

    board = grid(3, 1)
    seats = ("hider", "seeker")
    colours = ("yellow",)
    kinds = (HIDE, DONE, PLACE)

    def start(self, chance):
        return Hidden()

    def moves(self, state):
        if state.seat == 0:
            yield Move(DONE) if state.treasure else Moves(HIDE, targets=self.board.cells)
        elif not self.outcome(state):
            yield from (Move(PLACE, target=cell) for cell in each(self.board.cells & ~state.dug))

    def play(self, state, move):
        if move.kind == HIDE:
            return Hidden(move.target)
        return Hidden(state.treasure, state.dug | move.target, 1)

    def outcome(self, state):
        return Outcome.win(1, "found") if state.treasure & state.dug else None

    def pieces(self, state, seat):
        return (state.treasure,)

    def seen(self, state, seat):
        return state if seat == 0 else attrs.evolve(state, treasure=0)

    def explain(self, state, move):
        return f"the treasure is at {self.board.names(state.treasure)}"

    def read(self, state, text):
        return text.split("+")


@pytest.fixture
def noughts():
    return Noughts()


@pytest.fixture
def shuffle():
    """The class, as each test picks its own rule for draws."""
    return Shuffle


@pytest.fixture
def dice():
    return Dice()


@pytest.fixture
def treasure():
    return Treasure()


@pytest.fixture
def registered():
    """Registers the games for one test, so that saved matches can name them."""
    games = [pegbox.Game(rules) for rules in (Noughts, Dice, Treasure)]
    for game in games:
        pegbox.register(game)
    yield
    for game in games:
        pegbox.unregister(game)


@pytest.fixture
def played():
    def played(rules, moves, **keywords):
        match = pegbox.Match(rules, **keywords)
        for move in moves.split():
            match.play(move)
        return match

    return played
