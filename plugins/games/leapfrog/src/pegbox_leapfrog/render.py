"""The picture of a Leapfrog game."""

from typing import cast

from pegbox import Mark, Piece, Scene, Score, View
from pegbox_leapfrog.rules import Leapfrog, State


def render(view: View[State]) -> Scene:
    rules, state = cast("Leapfrog", view.rules), view.state
    prompt = "hop over a button" if state.opened else "take any one button"
    values = {}
    if rules.scoring == "points":
        prompt += ", and score its number"
        values = {colour: str(value) for value, colour in enumerate(rules.colours, 1)}
    return Scene.of(
        view,
        style="squares",
        pieces=[
            Piece(cell, colour, text=values.get(colour, "")) for cell, colour in view.pieces.items()
        ],
        marks=[Mark(cell, "highlight") for cell in rules.board.names(state.hopper)],
        scores=[Score(seat, points) for seat, points in enumerate(state.scores)],
        prompt="hop again, or stop here" if state.hopper else prompt,
        buttons={"done": "Stop here"},
    )
