"""The picture of a Gomoku game."""

from pegbox import Mark, Position, Scene, View


def render(view: View[Position]) -> Scene:
    board = view.rules.board
    five = board.in_lines(view.state.theirs, 5) if view.outcome and view.outcome.winners else 0
    marks = [Mark(cell, "highlight") for cell in board.names(five)]
    return Scene.of(view, marks=marks, prompt="place a button")
