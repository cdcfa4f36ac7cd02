"""The picture of a game of Dots and Boxes."""

from pegbox import Scene, Score, View
from pegbox_dots_and_boxes.rules import State


def render(view: View[State]) -> Scene:
    scores = [Score(seat, boxes.bit_count()) for seat, boxes in enumerate(view.state.boxes)]
    goes_again = bool(view.history) and view.history[-1].seat == view.turn
    return Scene.of(
        view, scores=scores, prompt="draw another line" if goes_again else "draw a line"
    )
