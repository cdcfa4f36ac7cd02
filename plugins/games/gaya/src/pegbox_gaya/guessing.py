"""Imagining the faces that a seat has not seen."""

from pegbox import Cells, Chance, Move, RulesError, View
from pegbox_gaya.rules import BLUE, FACES, FLIP, PIN, RED, Gaya, State

_MOST_TRIES = 100_000


def imagine(rules: Gaya, view: View[State], chance: Chance) -> State:
    """Guess the hidden faces until the whole game so far could have been played with them."""
    if view.outcome:
        return view.state
    for _ in range(_MOST_TRIES):
        if state := _replay_with_guesses(rules, view, chance):
            return state
    raise RulesError("no way to fill in the hidden faces agrees with this view")


def _replay_with_guesses(rules: Gaya, view: View[State], chance: Chance) -> State | None:
    state = rules.start(chance)
    for number, step in enumerate(view.history):
        move = step.move or _guess(rules, view, number, state, chance)
        # A different seat to move, or an earlier end, would have been noticed.
        if move is None or state.seat != step.seat or rules.outcome(state):
            return None
        state = rules.play(state, move)
    agrees = rules.seen(state, view.seat) == view.state and not rules.outcome(state)
    return state if agrees else None


def _guess(
    rules: Gaya, view: View[State], number: int, state: State, chance: Chance
) -> Move | None:
    """A placement for a step that was seen in part, drawn from the pins still in that hand."""
    name, _, faces = view.history[number].text.partition("=")
    hole = rules.board.cell(name)
    seen_far = {"R": RED, "B": BLUE}.get(faces[1])
    seen_near = _first_hidden_face(view, hole)
    hand = state.sides[state.seat].hand
    pieces = [
        piece
        for piece, (near, far) in enumerate(FACES)
        if seen_near in (None, near) and seen_far in (None, far)
        # A one-colour pin shows its colour whichever way round it goes in.
        for _ in range(hand[near + far] * (2 if near == far else 1))
    ]
    return Move(PIN, target=hole, piece=pieces[chance.below(len(pieces))]) if pieces else None


def _first_hidden_face(view: View[State], hole: Cells) -> int | None:
    """The face that the opponent's pin first showed to them, if a flip has given it away."""
    flips = sum(step.move == Move(FLIP, target=hole) for step in view.history)
    if view.seat is None or not flips:
        return None
    side = view.state.sides[view.seat if flips % 2 else 1 - view.seat]
    return BLUE if side.blue & hole else RED
