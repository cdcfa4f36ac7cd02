"""A match in words: who plays, what they played, and what can be played now."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

import pegbox

_LONGEST_NAME = 24
_FEW_MOVES = 8


def callings(match: pegbox.Match[Any]) -> list[str]:
    """For each seat, the name or the kind of player that the match keeps, or else nothing."""
    found = [""] * len(match.rules.seats)
    for key in ("players", "names"):
        listed = match.info.get(key)
        for seat, name in enumerate(listed[: len(found)] if isinstance(listed, list) else ()):
            if name and isinstance(name, str):
                found[seat] = name[:_LONGEST_NAME]
    return found


def seat_name(rules: pegbox.Rules[Any], seat: pegbox.Seat) -> str:
    """What people call a seat, that of chance included."""
    return "chance" if seat == pegbox.CHANCE else rules.seats[seat]


def step_text(view: pegbox.View[Any], step: pegbox.Step, aid: bool) -> str:
    """A step as a person may see it. Without the memory aid, that is as a spectator does."""
    return step.written if aid or view.outcome or not view.rules.has_secrets else step.public


def standing(view: pegbox.View[Any], seat: pegbox.Seat) -> str:
    """That a seat has sealed a move, or its payoff where that is not its score, or else nothing."""
    for step in view.sealed:
        if step.seat == seat:
            return f"has chosen {step.written}" if step.move else "has chosen"
    if not (isinstance(view.rules, pegbox.Payoffs) and view.outcome and view.payoffs):
        return ""
    return "" if view.payoffs == view.outcome.scores else f"payoff {view.payoffs[seat]:+g}"


def turns(view: pegbox.View[Any], aid: bool) -> Iterator[tuple[pegbox.Seat, list[str]]]:
    """Each turn so far: its seat and its steps."""
    for seat, steps in groupby(view.history, key=lambda step: step.seat):
        yield seat, [step_text(view, step, aid) for step in steps]


def examples(view: pegbox.View[Any], scene: pegbox.Scene) -> tuple[str, list[str]]:
    """A heading, and all the legal moves if they are few, or else one of each kind."""
    if len(view.legal) <= _FEW_MOVES:
        heading, texts = "Moves", list(view.legal)
    else:
        kinds: dict[pegbox.Kind, list[str]] = {}
        for text, move in view.moves.items():
            kinds.setdefault(move.kind, []).append(text)
        heading, texts = "Moves such as", [same[len(same) * 4 // 9] for same in kinds.values()]
    written = view.written
    return heading, [described(scene, text, written) for text in texts]


def described(scene: pegbox.Scene, move: str, written: Mapping[str, str]) -> str:
    """A move as it is `written`, with the renderer's words for it where they add something."""
    words, move = scene.buttons.get(move, "").lower(), written.get(move, move)
    says_more = words and words.split()[0] not in move.lower()
    return f"{move} ({words})" if says_more else move


def targets(view: pegbox.View[Any]) -> set[str]:
    """The empty cells where the viewer may place a piece, if they are few enough to be news."""
    board, pieces = view.rules.board, view.pieces
    moves = view.moves.values()
    cells = {name for move in moves if not move.source for name in board.names(move.target)}
    cells -= pieces.keys()
    return cells if 2 * len(cells) <= len(board) - len(pieces) else set()
