"""A game's own way to write moves and positions for people."""

from collections.abc import Sequence
from typing import Any, cast

from pegbox.errors import MoveError
from pegbox.moves import Move, is_among
from pegbox.rules import Rules, State
from pegbox.search import each_move
from pegbox.text import fold

_REMARKS = "+#!?"


class OwnNotation:
    """A second base class for rules, which may then write any of these methods.

    Programs and saved matches keep to the texts of the game's kinds, which need no position.
    With secrets, each method gets the state as the seat concerned sees it.
    """

    def write_move(self, state: Any, move: Move) -> str:
        """A legal move as people read it, such as "Nf3". It holds no spaces or commas."""
        return cast("Rules[Any]", self).notation.text(move)

    def read_move(self, state: Any, text: str) -> Move | None:
        """The move that a typed text stands for, or None to leave the text to `read`.

        By default it is the one legal move that `write_move` spells so, whatever +#!? follow.
        Letter case counts only where it tells two apart. May raise `MoveError`.
        """
        moves = each_move(cast("Rules[Any]", self), state)
        spelled = {move: self.write_move(state, move).rstrip(_REMARKS) for move in moves}
        typed = text.rstrip(_REMARKS)
        exact = [move for move, written in spelled.items() if written == typed]
        found = exact or [move for move, written in spelled.items() if fold(written) == fold(typed)]
        return found[0] if len(found) == 1 else None

    def read_setup(self, text: str) -> Any | None:
        """The state for a set-up such as a FEN, or None to have it read like "white=a1 turn=0".

        Raises `OptionError` if the text is in the game's own notation, but wrong.
        """
        return None

    def write_setup(self, state: Any) -> str | None:
        """A text from which `read_setup` gives this position again, or None if there is none."""
        return None


def steps_in(rules: Rules[State], state: State, text: str) -> Sequence[str]:
    """The kinds' texts for what was typed. One of theirs that is legal stands for itself."""
    if isinstance(rules, OwnNotation) and not _is_legal(rules, state, text):
        move = rules.read_move(state, text.strip())
        if move is not None:
            return (rules.notation.text(move),)
    return rules.read(state, fold(text))


def _is_legal(rules: Rules[State], state: State, text: str) -> bool:
    try:
        move = rules.notation.parse(text)
    except MoveError:
        return False
    return is_among(move, rules.moves(state))
