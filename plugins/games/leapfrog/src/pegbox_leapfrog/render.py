"""The picture of a Leapfrog game."""

from typing import cast

from pegbox import Mark, Scene, Score, View
from pegbox_leapfrog.rules import Leapfrog, State


def render(view: View[State]) -> Scene:
    state = view.state
    prompt = "hop over a button" if state.opened else "take any one button"
    if cast("Leapfrog", view.rules).scoring == "points":
        prompt += ". Red scores 1, blue 2, green 3 and yellow 4"
    return Scene.of(
        view,
        style="squares",
        marks=[Mark(cell, "highlight") for cell in view.rules.board.names(state.hopper)],
        scores=[Score(seat, points) for seat, points in enumerate(state.scores)],
        prompt="hop again, or stop here" if state.hopper else prompt,
        buttons={"done": "Stop here"},
    )
