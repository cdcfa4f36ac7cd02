"""The picture of a Gaya game: one side of the board, and at the end the other too."""

from collections.abc import Iterator

from attrs import evolve

from pegbox import Hand, Mark, Piece, Scene, Seat, View
from pegbox_gaya.rules import CLAIM, FACES, FIVE, FLIP, PIN, State

_COLOURS = ("red", "blue")


def render(view: View[State]) -> Scene:
    seat = view.seat or 0
    if not view.outcome:
        return _side(view, seat)
    reverse = _side(view, 1 - seat)
    caption = f"The side of {view.rules.seats[1 - seat]}."
    return evolve(_side(view, seat), reverse=evolve(reverse, prompt=caption, hands=()))


def _side(view: View[State], seat: Seat) -> Scene:
    state, board = view.state, view.rules.board
    near, far = evolve(view, seat=seat).pieces, evolve(view, seat=1 - seat).pieces
    backs = {cell: colour for cell, colour in far.items() if colour in _COLOURS}
    side = state.sides[seat]
    fives = board.in_lines(side.red, FIVE) | board.in_lines(side.blue, FIVE)
    marks = [Mark(cell, "highlight") for cell in board.names(state.claimed or fives)]
    if not view.path:  # the step was partly hidden, or named no hole
        marks += [Mark(cell, "last") for cell in board.names(state.last)]
    return Scene.of(
        view,
        style="holes",
        pieces=[Piece(cell, colour, backs.get(cell)) for cell, colour in near.items()],
        marks=marks,
        hands=_hands(view),
        prompt="claim five on the far side, or say done"
        if state.may_claim
        else "place or flip a pin",
        buttons=dict(_buttons(view)),
        mirrored=seat == 1,
    )


def _hands(view: View[State]) -> Iterator[Hand]:
    for seat, side in enumerate(view.state.sides):
        if seat != view.seat and not view.outcome:
            yield Hand(seat, "in hand", "plain", side.held)
            continue
        for (near, far), count in zip((FACES[0], FACES[1], FACES[3]), side.hand, strict=True):
            yield Hand(seat, "in hand", _COLOURS[near], count, back=_COLOURS[far])


def _buttons(view: View[State]) -> Iterator[tuple[str, str]]:
    yield "done", "No claim"
    for text, move in view.moves.items():
        if move.kind == PIN:
            near, far = (_COLOURS[face] for face in FACES[move.piece])
            yield text, f"{near.capitalize()} to me, {far} away"
        elif move.kind == FLIP:
            yield text, "Flip"
        elif move.kind == CLAIM:
            yield text, f"Claim {text.removeprefix('claim:').replace('-', ' to ')}"
