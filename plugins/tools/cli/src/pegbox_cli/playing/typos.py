"""Making sense of a line that is neither a legal move nor a command."""

from collections.abc import Iterable
from typing import Any

import pegbox
from pegbox.text import fold, nearest
from pegbox_cli.parameters import is_move
from pegbox_cli.wording import sentence

_MOST_SUGGESTIONS = 24


def as_move(view: pegbox.View[Any], line: str) -> str:
    """The move that a line spells. "b2 d4" and "b2 - d4" are "b2-d4", and "x b6" is "xb6"."""
    words = line.split()
    for text in (joint.join(words) for joint in ("", "-", ":", "=", "+")):
        if is_move(view.rules, text):
            return text
    return line


def moves_at(view: pegbox.View[Any], name: str) -> dict[str, pegbox.Move]:
    """The legal moves from the cell with this name, or else those to it.

    The name of a piece in hand gives the moves that need it.
    """
    moves = view.moves.items()
    try:
        cell = view.rules.board.cell(name)
    except pegbox.NotFoundError:
        picks = view.scene().picks
        return {text: move for text, move in moves if fold(name) in map(fold, picks.get(text, ()))}
    leaving = {text: move for text, move in moves if move.source == cell}
    return leaving or {text: move for text, move in moves if move.target & cell}


def advice_on(
    view: pegbox.View[Any], line: str, refusal: pegbox.MoveError, commands: Iterable[str]
) -> str:
    """Why a line was refused, and what may have been meant."""
    is_spelling = is_move(view.rules, line)
    written = view.written
    if related := [written[text] for text in moves_at(view, line)]:
        listed = " ".join(related[:_MOST_SUGGESTIONS]) + " ..." * (len(related) > _MOST_SUGGESTIONS)
        return f"Type the whole move: {listed}"
    reason = sentence(str(refusal))
    if is_spelling or not line.isalpha():
        return reason
    guess = nearest(line, [*commands, *(move for move in written.values() if move.isalpha())])
    return f"{reason} Did you mean {guess}?" if guess else f"{reason} Type help for help."
