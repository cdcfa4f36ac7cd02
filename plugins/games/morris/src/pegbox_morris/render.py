"""The picture of a game of Nine Men's Morris."""

from pegbox import Hand, Mark, Scene, View
from pegbox_morris.rules import MILL, State


def render(view: View[State]) -> Scene:
    state, board, seats = view.state, view.rules.board, view.rules.seats
    held = {state.seat: state.my_hand, 1 - state.seat: state.their_hand}
    hands = [Hand(seat, "in hand", seats[seat], held[seat]) for seat in (0, 1) if held[seat]]
    prompt = "place a button" if state.my_hand else "move a button"
    mills = 0
    if state.removing:
        prompt = f"remove a {seats[1 - state.seat]} button"
        closer = board.cell(view.path[-1])
        for line in board.lines(state.mine, MILL):
            mills |= line.cells if line.cells & closer else 0
    marks = [Mark(cell, "dot") for cell in board.names(board.cells)]
    marks += [Mark(cell, "highlight") for cell in board.names(mills)]
    return Scene.of(view, hands=hands, marks=marks, prompt=prompt)
