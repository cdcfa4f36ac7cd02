"""The rules of Go, as the leaflet gives them."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from attrs import evolve, frozen

from pegbox import (
    PASS,
    PLACE,
    Board,
    Cells,
    Chance,
    Kind,
    Move,
    Moves,
    OptionError,
    Outcome,
    Position,
    Repetition,
    Rules,
    Seat,
    between,
    grid,
    option,
    replaced,
)
from pegbox_go.handicap import handicap_points, most_handicap

DEAD, ACCEPT, RESUME = Kind("dead:{target}"), Kind("accept"), Kind("resume")
BLACK, WHITE = 0, 1
MOST_MARKS = 50
MOST_RESUMPTIONS = 2


@frozen
class Count:
    """Agreeing on the dead buttons, after two passes."""

    first_passer: Seat = BLACK
    dead: Cells = 0
    marks: int = 0
    accepts: int = 0
    resumptions: int = 0


@frozen
class State(Position):
    in_atari: Cells = 0  # the chains of either colour that have just one liberty
    ko: Cells = 0
    last: Cells = 0  # where the last step placed a button, if it did
    passes: int = 0
    prisoners: tuple[int, int] = (0, 0)  # taken by each seat
    count: Count = Count()

    @property
    def has_just_resumed(self) -> bool:
        return self.count.resumptions > 0 and not (self.last or self.passes)


@frozen
class Go(Rules[State]):
    """Surround more of the board than your opponent."""

    size: int = option(9, between(5, 19), "Lines on the board")
    komi: float = option(0.0, between(-1000, 1000), "Points that white gets for going second")
    handicap: int = option(0, (0, *range(2, 10)), "Buttons that black starts with")
    ko: str = option("simple", ("simple", "superko"), "Forbid retaking at once, or any repeat")
    scoring: str = option("territory", ("territory", "area"), "Count prisoners, or buttons")
    supply: str = option("box", ("box", "strict", "unlimited"), "How far your buttons go")
    agree_dead: bool = option(True, help="Agree on dead buttons after two passes")

    seats = ("black", "white")
    kinds = (PLACE, PASS, DEAD, ACCEPT, RESUME)

    def __attrs_post_init__(self) -> None:
        if self.handicap > (most := most_handicap(self.size)):
            raise OptionError(f"handicap can be at most {most} on a board of size {self.size}")

    @cached_property
    def board(self) -> Board:
        return grid(self.size, letters="abcdefghjklmnopqrst")

    @cached_property
    def repetition(self) -> Repetition | None:
        return "forbidden" if self.ko == "superko" else "draw"

    def start(self, chance: Chance) -> State:
        black = handicap_points(self.board, self.size, self.handicap)
        return self.arrange((black, 0), WHITE if black else BLACK)

    def arrange(self, pieces: tuple[Cells, ...], seat: Seat) -> State:
        empty = self.board.cells & ~sum(pieces)
        if smothered := sum(self.board.hemmed_in(own, own, empty, most=0) for own in pieces):
            raise OptionError(f"the button on {self.board.names(smothered)[0]} has no liberty")
        return self.with_ataris(State.of(pieces, seat))

    def with_ataris(self, state: State) -> State:
        empty = self.board.cells & ~state.occupied
        mine = self.board.hemmed_in(state.mine, state.mine, empty, most=1)
        theirs = self.board.hemmed_in(state.theirs, state.theirs, empty, most=1)
        return evolve(state, in_atari=mine | theirs)

    # Placing

    def in_box(self, state: State, seat: Seat) -> int:
        """How many more buttons a seat may place."""
        if self.supply == "unlimited":
            return len(self.board)
        lost = state.prisoners[1 - seat] if self.supply == "strict" else 0
        on_board = state.mine if seat == state.seat else state.theirs
        return (len(self.board) + 1) // 2 - on_board.bit_count() - lost

    def playable(self, state: State) -> Cells:
        """Where a new button has a liberty, joins a chain that keeps one, or captures."""
        empty = self.board.cells & ~state.occupied
        breath = empty | state.mine & ~state.in_atari | state.theirs & state.in_atari
        return empty & self.board.touching(breath) & ~state.ko

    def moves(self, state: State) -> Iterator[Move | Moves]:
        if state.passes < 2:
            if self.supply == "unlimited" or self.in_box(state, state.seat) > 0:
                yield Moves(PLACE, targets=self.playable(state))
            yield Move(PASS)
        elif self.is_counting(state):
            if state.count.marks < MOST_MARKS:
                yield Moves(DEAD, targets=state.occupied)
            yield Move(ACCEPT)
            yield Move(RESUME)

    def play(self, state: State, move: Move) -> State:
        if move.kind == PLACE:
            return self.place(state, move.target)
        if move.kind == PASS:
            return self.pass_turn(state)
        return self.agree(state, move)

    def pass_turn(self, state: State) -> State:
        passed = state.after(state.mine, state.theirs)
        count = evolve(state.count, first_passer=passed.seat)
        return evolve(passed, ko=0, last=0, passes=state.passes + 1, count=count)

    def place(self, state: State, point: Cells) -> State:
        board, seat = self.board, state.seat
        near = board.neighbours(point)
        captured = board.chain(near, state.theirs & state.in_atari)
        mine, theirs = state.mine | point, state.theirs ^ captured
        empty = board.cells & ~(mine | theirs)

        # Only the chains beside the new button, or beside its prisoners, gain or lose liberties.
        changed = board.chain(board.touching(point | captured), state.mine & state.in_atari)
        in_atari = state.in_atari & ~(captured | changed)
        in_atari |= board.hemmed_in(point, mine, empty, most=1)
        in_atari |= board.hemmed_in(near, theirs, empty, most=1)

        taken = captured.bit_count()
        return State(
            mine=theirs,
            theirs=mine,
            seat=1 - seat,
            in_atari=in_atari,
            ko=captured if taken == 1 and not near & ~state.theirs else 0,
            last=point,
            prisoners=replaced(state.prisoners, seat, state.prisoners[seat] + taken),
            count=state.count,
        )

    def position(self, state: State) -> Hashable | None:
        """The buttons on the board. To pass, count or resume is not to repeat them."""
        return None if state.passes or state.has_just_resumed else state.pieces

    # Counting

    def is_counting(self, state: State) -> bool:
        count = state.count
        is_open = count.accepts < 2 and count.resumptions < MOST_RESUMPTIONS
        return self.agree_dead and state.passes == 2 and is_open

    def agree(self, state: State, move: Move) -> State:
        count = state.count
        if move.kind == DEAD:
            owner = state.mine if move.target & state.mine else state.theirs
            dead = count.dead ^ self.board.chain(move.target, owner)
            return evolve(state, count=evolve(count, dead=dead, marks=count.marks + 1, accepts=0))
        handed_over = state.after(state.mine, state.theirs)
        if move.kind == ACCEPT:
            return evolve(handed_over, count=evolve(count, accepts=count.accepts + 1))
        resumed = state if state.seat == count.first_passer else handed_over
        cleared = evolve(count, first_passer=BLACK, dead=0, marks=0, accepts=0)
        return evolve(resumed, passes=0, count=evolve(cleared, resumptions=count.resumptions + 1))

    def territory(self, state: State, seat: Seat) -> Cells:
        """The empty regions that touch no other colour, once the dead buttons are lifted."""
        board, alive = self.board, state.occupied & ~state.count.dead
        own = alive & state.pieces[seat]
        reached = board.chain(board.touching(own), ~alive)
        return reached & ~board.chain(board.touching(alive ^ own), ~alive)

    def buttons_scored(self, state: State, seat: Seat) -> int:
        """A seat's prisoners, the dead included; under area scoring, its living buttons."""
        if self.scoring == "area":
            return (state.pieces[seat] & ~state.count.dead).bit_count()
        return state.prisoners[seat] + (state.pieces[1 - seat] & state.count.dead).bit_count()

    def compensation(self, state: State) -> float:
        """The points that white is given."""
        return self.komi

    def score(self, state: State, seat: Seat) -> float:
        points = self.territory(state, seat).bit_count() + self.buttons_scored(state, seat)
        return points + (self.compensation(state) if seat == WHITE else 0.0)

    def outcome(self, state: State) -> Outcome | None:
        if state.passes < 2 or self.is_counting(state):
            return None
        black, white = self.score(state, BLACK), self.score(state, WHITE)
        return Outcome.by_score((black, white), f"black has {black:g} points, white has {white:g}")

    def explain(self, state: State, move: Move) -> str:
        point = self.board.name(move.target) if move.target else ""
        if state.passes == 2:
            if move.kind != DEAD:
                return "the count has begun: mark dead buttons (dead:c3), then accept or resume"
            if move.target & state.occupied:
                return f"one count allows {MOST_MARKS} marks: accept or resume"
            return f"there is no button on {point}"
        if move.kind != PLACE:
            return "the count begins when both players have passed"
        if move.target & state.occupied:
            return f"{point} is taken"
        if self.in_box(state, state.seat) <= 0:
            return "you have no button left, and can only pass"
        if move.target & state.ko:
            return f"{point} would retake the ko at once: play somewhere else first"
        return f"a button on {point} would have no liberty, and captures nothing"
