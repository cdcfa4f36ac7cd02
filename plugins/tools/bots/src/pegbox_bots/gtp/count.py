"""An outside engine's part in Go's count, which GTP knows only as a list of dead buttons."""

from collections.abc import Iterable, Sequence
from typing import Any

import pegbox

ACCEPT, RESUME, DEAD = "accept", "resume", "dead:"


def count_step(view: pegbox.View[Any], held_dead: Iterable[str]) -> str:
    """The next step of a seat that holds these points dead.

    It marks them, and accepts. If the opponent then marks otherwise, it gives way where that
    costs it nothing, and else resumes, so that the dispute is settled on the board.
    """
    board = view.rules.board
    steps = _steps_of_count(view.history)
    marked = 0
    for step in steps:
        if step.text.startswith(DEAD):
            marked ^= _chain(view, step.text.removeprefix(DEAD))
    wanted = sum({_chain(view, point) for point in held_dead})
    if marked == wanted:
        return ACCEPT
    has_spoken = any(step.seat == view.seat and step.text == ACCEPT for step in steps)
    mark = DEAD + board.names(marked ^ wanted)[0]
    if not has_spoken and mark in view.legal:
        return mark
    before = view.history[: len(view.history) - len(steps)]
    return ACCEPT if _worth(view, before, marked) >= _worth(view, before, wanted) else RESUME


def _steps_of_count(history: Sequence[pegbox.Step]) -> Sequence[pegbox.Step]:
    last_pass = max(index for index, step in enumerate(history) if step.text == pegbox.PASS)
    return history[last_pass + 1 :]


def _chain(view: pegbox.View[Any], point: str) -> pegbox.Cells:
    """The chain on a point, or nothing if the point is empty or none at all."""
    board = view.rules.board
    if point not in view.pieces:
        return 0
    cell = board.cell(point)
    own = next(cells for cells in view.rules.pieces(view.state, None) if cells & cell)
    return board.chain(cell, own)


def _worth(view: pegbox.View[Any], before: Sequence[pegbox.Step], dead: pegbox.Cells) -> int:
    """1, 0 or -1: whether the seat wins, draws or loses if the count ends with these marks."""
    rules = view.rules
    texts = [step.text for step in before]
    while dead:
        point = rules.board.names(dead)[0]
        texts.append(DEAD + point)
        dead ^= _chain(view, point)
    state = pegbox.Match(rules, setup=view.setup).state
    for text in (*texts, ACCEPT, ACCEPT):
        state = rules.play(state, rules.notation.parse(text))
    outcome = rules.outcome(state)
    assert outcome
    return 0 if not outcome.winners else 1 if view.seat in outcome.winners else -1
