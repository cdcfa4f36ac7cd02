"""The rules of Leapfrog."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from attrs import evolve, frozen

from pegbox import (
    DONE,
    PASS,
    REMOVE,
    SLIDE,
    Board,
    Cells,
    Chance,
    Move,
    Moves,
    Outcome,
    Rules,
    Seat,
    between,
    each,
    grid,
    next_seat,
    nth,
    option,
    replaced,
)

SHARES = (66, 51, 21, 6)  # of the 144 buttons in the box: red, blue, green, yellow


@frozen
class State:
    pieces: tuple[Cells, ...]
    scores: tuple[int, ...]
    seat: Seat = 0
    opened: bool = False  # the first button has been taken
    hopper: Cells = 0  # the button that has hopped this turn and may hop again
    passes: int = 0

    @property
    def buttons(self) -> Cells:
        red, blue, green, yellow = self.pieces
        return red | blue | green | yellow


@frozen
class Leapfrog(Rules[State]):
    """Hop over buttons to capture them, and collect the most."""

    players: int = option(2, between(2, 16), "How many play")
    size: int = option(12, between(6, 18), "Squares along a side")
    scoring: str = option("points", ("points", "count"), "Score by colour, or one for each button")
    forced: bool = option(False, help="A player who can hop may not pass")

    colours = ("red", "blue", "green", "yellow")
    kinds = (REMOVE, SLIDE, DONE, PASS)

    @cached_property
    def board(self) -> Board:
        return grid(self.size)

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return tuple(f"player {seat + 1}" for seat in range(self.players))

    def start(self, chance: Chance) -> State:
        red = self.board.cells
        blue = self.deal(red, SHARES[1], chance)
        green = self.deal(red ^ blue, SHARES[2], chance)
        yellow = self.deal(red ^ blue ^ green, SHARES[3], chance)
        return State((red ^ blue ^ green ^ yellow, blue, green, yellow), (0,) * self.players)

    def deal(self, free: Cells, share: int, chance: Chance) -> Cells:
        dealt = 0
        for _ in range(len(self.board) * share // sum(SHARES)):
            left = free ^ dealt
            dealt |= nth(left, chance.below(left.bit_count()))
        return dealt

    def arrange(self, pieces: tuple[Cells, ...], seat: Seat) -> State:
        return State(pieces, (0,) * self.players, seat, opened=True)

    def landings(self, hoppers: Cells, buttons: Cells) -> Cells:
        return self.board.hops(hoppers, over=buttons, onto=~buttons)

    def moves(self, state: State) -> Iterator[Move | Moves]:
        buttons = state.buttons
        if not state.opened:
            yield Moves(REMOVE, targets=buttons)
        elif state.hopper:
            yield Moves(SLIDE, state.hopper, self.landings(state.hopper, buttons))
            yield Move(DONE)
        elif state.passes < self.players:
            hoppers = self.board.hops(~buttons, over=buttons, onto=buttons)
            for hopper in each(hoppers):
                yield Moves(SLIDE, hopper, self.landings(hopper, buttons))
            if hoppers and not self.forced:
                yield Move(PASS)

    def play(self, state: State, move: Move) -> State:
        following = next_seat(state.seat, self.players)
        if move.kind in (DONE, PASS):
            passes = state.passes + 1 if move.kind == PASS else 0
            return evolve(state, seat=following, hopper=0, passes=passes)
        if move.kind == REMOVE:
            return evolve(self.collect(state, move.target), seat=following, opened=True)

        after = self.collect(self.hop(state, move), self.jumped(move.source, move.target))
        if self.landings(move.target, after.buttons):
            return evolve(after, hopper=move.target, passes=0)
        return evolve(after, seat=following, hopper=0, passes=0)

    def jumped(self, source: Cells, target: Cells) -> Cells:
        return self.board.neighbours(source) & self.board.neighbours(target)

    def hop(self, state: State, move: Move) -> State:
        pieces = state.pieces
        for colour in range(len(self.colours)):
            if pieces[colour] & move.source:
                pieces = replaced(pieces, colour, (pieces[colour] & ~move.source) | move.target)
        return evolve(state, pieces=pieces)

    def collect(self, state: State, button: Cells) -> State:
        """The mover takes a button off the board, and scores it."""
        score = state.scores[state.seat] + self.points(state, button)
        pieces = tuple(cells & ~button for cells in state.pieces)
        return evolve(state, pieces=pieces, scores=replaced(state.scores, state.seat, score))

    def points(self, state: State, button: Cells) -> int:
        points = 0
        for colour in range(len(self.colours)):
            if state.pieces[colour] & button:
                points = colour + 1 if self.scoring == "points" else 1
        return points

    def outcome(self, state: State) -> Outcome | None:
        if state.passes == self.players:
            return Outcome.by_score(state.scores, "everyone has passed, so the scores decide")
        if state.opened and not self.landings(state.buttons, state.buttons):
            return Outcome.by_score(state.scores, "no hop is left, so the scores decide")
        return None

    def read(self, state: State, text: str) -> Sequence[str]:
        squares = text.split("-")
        if len(squares) <= 2:
            return (text,)
        hops = [f"{source}-{target}" for source, target in pairwise(squares)]
        for hop in hops:
            move = self.notation.parse(hop)
            if not any(group.holds(move) for group in self.moves(state)):
                return hops  # the match explains the one that is wrong
            state = self.play(state, move)
        return [*hops, DONE] if state.hopper else hops

    def explain(self, state: State, move: Move) -> str:
        name = self.board.name
        if not state.opened:
            return "begin by taking one button off the board, such as xd4"
        if move.kind == REMOVE:
            return "only the very first turn takes a button without a hop"
        if state.hopper and move.source != state.hopper:
            return f"hop on with the button on {name(state.hopper)}, or say done"
        if move.kind == DONE:
            return "done ends a chain of hops, and you have not hopped yet"
        if move.kind == PASS:
            return "you must hop while you can"
        if not move.source & state.buttons:
            return f"there is no button on {name(move.source)}"
        if move.target & state.buttons:
            return f"{name(move.target)} is taken"
        return "a hop goes along a row or a column, over one button, to the square just behind it"
