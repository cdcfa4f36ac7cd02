"""The rule sets that the world plays by, each as what it changes in the leaflet's game."""

from collections.abc import Hashable
from functools import cached_property

from attrs import evolve, frozen

from pegbox import Cells, Repetition, Seat, option, replaced
from pegbox_go.rules import BLACK, WHITE, Count, Go, State
from pegbox_go.seki import seki

LEAFLET = "leaflet"
_HANDICAP_KOMI = 0.5


@frozen
class RuleSet:
    # What the options of these names are, unless they are given
    komi: float
    scoring: str = "area"
    ko: str = "simple"
    supply: str = "unlimited"
    agree_dead: bool = True

    allows_suicide: bool = False
    is_situational: bool = False  # superko: a position differs by who is to move
    scores_seki: bool = True
    has_pass_stones: bool = False
    free_handicap_buttons: int | None = None  # by area, white gets a point for each further one


RULE_SETS = {
    LEAFLET: RuleSet(0.0, "territory", supply="box"),
    "japanese": RuleSet(6.5, "territory", scores_seki=False),
    "korean": RuleSet(6.5, "territory", scores_seki=False),
    "chinese": RuleSet(7.5, free_handicap_buttons=0),
    "aga": RuleSet(
        7.5, ko="superko", is_situational=True, has_pass_stones=True, free_handicap_buttons=1
    ),
    "new-zealand": RuleSet(7.0, ko="superko", is_situational=True, allows_suicide=True),
    "ing": RuleSet(
        7.5, ko="superko", is_situational=True, allows_suicide=True, free_handicap_buttons=0
    ),
    "tromp-taylor": RuleSet(7.5, ko="superko", agree_dead=False, allows_suicide=True),
}


@frozen
class HandicapCount(Count):
    """The count of a named set, which knows how many buttons black began with."""

    handicap: int = 0


@frozen(init=False)
class WorldGo(Go):
    """Surround more of the board than your opponent."""

    id = "go"

    ruleset: str = option(LEAFLET, tuple(RULE_SETS), "Whose rules; sets the options you leave out")

    def __init__(self, *in_order: object, **options: object) -> None:
        self.__attrs_init__(*in_order, **options)  # type: ignore[arg-type]
        options |= dict(zip(self.options, in_order, strict=False))
        if self.ruleset != LEAFLET:
            usual = {
                "komi": _HANDICAP_KOMI if self.handicap else self.chosen.komi,
                "scoring": self.chosen.scoring,
                "ko": self.chosen.ko,
                "supply": self.chosen.supply,
                "agree_dead": self.chosen.agree_dead,
            }
            self.__attrs_init__(**usual | options)  # type: ignore[arg-type]

    @cached_property
    def chosen(self) -> RuleSet:
        return RULE_SETS[self.ruleset]

    # Repetition

    @cached_property
    def repetition(self) -> Repetition | None:
        if self.ko == "superko":
            return "forbidden-but-for-passes" if self.chosen.is_situational else "forbidden"
        return "draw" if self.ruleset == LEAFLET else None

    def position(self, state: State) -> Hashable | None:
        if not self.chosen.is_situational:
            return super().position(state)
        return None if state.passes == 2 or state.has_just_resumed else (state.pieces, state.seat)

    # Suicide, which takes a chain of two or more off the board

    def playable(self, state: State) -> Cells:
        points = super().playable(state)
        if self.chosen.allows_suicide:
            points |= self.board.touching(state.mine) & ~state.occupied
        return points

    def place(self, state: State, point: Cells) -> State:
        placed = super().place(state, point)
        if not self.chosen.allows_suicide or point & super().playable(state):
            return placed
        lost, taker = self.board.chain(point, placed.theirs), placed.seat
        prisoners = replaced(placed.prisoners, taker, placed.prisoners[taker] + lost.bit_count())
        return self.with_ataris(evolve(placed, theirs=placed.theirs ^ lost, prisoners=prisoners))

    # Handicaps

    def arrange(self, pieces: tuple[Cells, ...], seat: Seat) -> State:
        """Two or more black buttons alone, with white to move, are a handicap placed freely."""
        state, buttons = super().arrange(pieces, seat), pieces[BLACK].bit_count()
        if self.ruleset == LEAFLET:
            return state
        placed = buttons if buttons > 1 and seat == WHITE and not pieces[WHITE] else 0
        return evolve(state, count=HandicapCount(handicap=self.handicap or placed))

    def compensation(self, state: State) -> float:
        free = self.chosen.free_handicap_buttons
        if free is None or self.scoring != "area":
            return self.komi
        handicap: int = state.count.handicap  # type: ignore[attr-defined]
        return self.komi + max(handicap - free, 0)

    # Pass stones, with which territory and area give the same result

    def pass_turn(self, state: State) -> State:
        passed = super().pass_turn(state)
        if not self.chosen.has_pass_stones:
            return passed
        taker = passed.seat
        return evolve(
            passed, prisoners=replaced(state.prisoners, taker, state.prisoners[taker] + 1)
        )

    def buttons_scored(self, state: State, seat: Seat) -> int:
        """White must pass last, and so owes one more stone if black did."""
        is_owed = self.chosen.has_pass_stones and self.scoring == "territory" and seat == BLACK
        black_passed_last = state.passes == 2 and state.count.first_passer == WHITE
        return super().buttons_scored(state, seat) + (1 if is_owed and black_passed_last else 0)

    # Seki

    def in_seki(self, state: State, seat: Seat) -> Cells:
        """The living buttons of a seat that lack two eyes, with the points that they surround."""
        own = state.pieces[seat] & ~state.count.dead
        theirs = state.pieces[1 - seat]
        held = super().territory(state, seat)
        foreign = theirs & ~state.count.dead | super().territory(state, 1 - seat)
        return seki(self.board, own, held, foreign, dead=theirs & state.count.dead)

    def territory(self, state: State, seat: Seat) -> Cells:
        points = super().territory(state, seat)
        return points if self.chosen.scores_seki else points & ~self.in_seki(state, seat)
