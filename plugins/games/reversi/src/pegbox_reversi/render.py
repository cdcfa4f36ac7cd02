"""The picture of a Reversi game."""

from pegbox import Scene, Score, View
from pegbox_reversi.rules import State


def render(view: View[State]) -> Scene:
    return Scene.of(
        view,
        style="squares",
        scores=[Score(seat, cells.bit_count()) for seat, cells in enumerate(view.state.pieces)],
        prompt="fill a centre square" if view.state.unopened else "flank buttons to turn them",
    )
