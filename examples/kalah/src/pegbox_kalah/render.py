"""The picture of a game of Kalah. Each player has their own row in front of them."""

from pegbox import Scene, Score, View
from pegbox_kalah.board import STORES
from pegbox_kalah.rules import State


def render(view: View[State]) -> Scene:
    scores = [Score(seat, view.state.seeds[store]) for seat, store in enumerate(STORES)]
    goes_again = bool(view.history) and view.history[-1].seat == view.turn
    prompt = "sow again" if goes_again else "sow a pit"
    return Scene.of(view, scores=scores, prompt=prompt, rotation=180 if view.seat == 1 else 0)
