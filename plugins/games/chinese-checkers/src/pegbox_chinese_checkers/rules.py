"""The star, its corners and the teams. How buttons move and win is in `pegbox.race`."""

from functools import cached_property

from attrs import frozen

from pegbox import Cells, OptionError, Seat, option, star
from pegbox.race import Race

COLOURS = ("red", "blue", "yellow", "green", "white", "black")
# The corners, clockwise from the bottom one.
CORNERS = tuple(
    star().named(holes)
    for holes in (
        "a1 b1 b2 c1 c2 c3 d1 d2 d3 d4",
        "e1 e2 e3 e4 f1 f2 f3 g1 g2 h1",
        "m1 m2 m3 m4 l1 l2 l3 k1 k2 j1",
        "q1 p1 p2 o1 o2 o3 n1 n2 n3 n4",
        "m10 m11 m12 m13 l10 l11 l12 k10 k11 j10",
        "e10 e11 e12 e13 f10 f11 f12 g10 g11 h10",
    )
)
# The corners that the sets start in, for each number of players.
STARTS = {2: (0, 3, 1, 4, 5, 2), 3: (0, 2, 4), 4: (0, 1, 3, 4), 6: (0, 1, 2, 3, 4, 5)}


@frozen
class ChineseCheckers(Race):
    """Step and hop your buttons across the star."""

    players: int = option(2, tuple(STARTS), "How many play")
    sets: int = option(1, (1, 2, 3), "Sets of buttons for each of two players")
    goal: str = option("first", ("first", "all"), "Win with your first set home, or with all")
    teams: bool = option(False, help="Opposite players are partners (four or six players)")

    board = star()

    def __attrs_post_init__(self) -> None:
        if self.sets > 1 and self.players != 2:
            raise OptionError(f"sets={self.sets} needs two players, not {self.players}")
        if self.teams and self.players not in (4, 6):
            raise OptionError(f"teams need four or six players, not {self.players}")

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return COLOURS[: self.players]

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return COLOURS[: self.players * self.sets]

    @cached_property
    def camps(self) -> tuple[Cells, ...]:
        return tuple(CORNERS[corner] for corner in STARTS[self.players][: len(self.colours)])

    @cached_property
    def targets(self) -> tuple[Cells, ...]:
        return tuple(CORNERS[(CORNERS.index(camp) + 3) % 6] for camp in self.camps)

    @cached_property
    def needs_every_set(self) -> bool:
        return self.goal == "all"

    def team(self, seat: Seat) -> int:
        return seat % (self.players // 2) if self.teams else seat
