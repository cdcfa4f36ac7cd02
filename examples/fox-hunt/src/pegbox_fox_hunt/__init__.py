"""A chase on an irregular map, with a plain dict of names as its state."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from attrs import frozen

import pegbox as pb

State: TypeAlias = dict[str, Any]
HUNTER, FOX = 0, 1
PLACES = {
    "barn": (0, 0.4), "mill": (2.1, 0), "ford": (4.3, 0.5), "wood": (6.2, 0.2),
    "inn": (0.3, 2.4), "well": (2.4, 1.9), "oak": (4.5, 2.5), "den": (6.5, 2.2),
    "farm": (0.1, 4.3), "pond": (2.6, 4), "hill": (5.4, 4.4),
}  # fmt: skip
ROADS = [
    "barn mill ford wood den hill pond farm inn",
    "barn inn well oak den",
    "mill well pond",
    "ford oak hill",
    "well ford",
]


@frozen
class FoxHunt(pb.Rules[State]):
    """Three hounds try to corner a fox before nightfall.

    The hunter moves one hound along a road to a free place, then the fox moves the same way.
    A fox that cannot move is caught. If night falls first, the fox wins.
    """

    hours: int = pb.option(10, pb.between(5, 30), "Turns until nightfall")

    board = pb.graph(PLACES, ROADS)
    seats = ("hunter", "fox")
    colours = ("white", "red")
    kinds = (pb.SLIDE,)

    def start(self, chance: pb.Chance) -> State:
        hounds = {"barn", "inn", "farm"}
        return {"hounds": hounds, "fox": "den", "seat": HUNTER, "hours": self.hours}

    def turn(self, state: State) -> pb.Seat:
        return int(state["seat"])

    def pieces(self, state: State, seat: pb.Seat | None) -> tuple[pb.Cells, pb.Cells]:
        return self.board.named(" ".join(state["hounds"])), self.board.cell(state["fox"])

    def moves(self, state: State) -> Iterator[pb.Moves]:
        if not self.outcome(state):
            hounds, fox = self.pieces(state, None)
            for animal in pb.each(fox if self.turn(state) == FOX else hounds):
                yield pb.Moves(pb.SLIDE, animal, self.board.touching(animal) & ~(hounds | fox))

    def play(self, state: State, move: pb.Move) -> State:
        source, target = self.board.name(move.source), self.board.name(move.target)
        if self.turn(state) == FOX:
            return {**state, "fox": target, "seat": HUNTER, "hours": state["hours"] - 1}
        return {**state, "hounds": state["hounds"] ^ {source, target}, "seat": FOX}

    def outcome(self, state: State) -> pb.Outcome | None:
        hounds, fox = self.pieces(state, None)
        if self.turn(state) == FOX and not self.board.touching(fox) & ~hounds:
            return pb.Outcome.win(HUNTER, "the fox is cornered")
        if state["hours"] == 0:
            return pb.Outcome.win(FOX, "night has fallen")
        return None


def render(view: pb.View[State]) -> pb.Scene:
    return pb.Scene.of(view, prompt=f"night falls in {view.state['hours']} h")


game = pb.Game(FoxHunt, render)
