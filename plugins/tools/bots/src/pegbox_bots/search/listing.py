"""The moves that a search looks at, as their numbers."""

from array import array
from collections.abc import Iterable
from typing import Any

from pegbox import CHANCE, Advice, Move, Moves, Rules


def list_moves(
    rules: Rules[Any], advice: Advice[Any], state: Any, into: "array[int]", start: int
) -> int:
    """Write the moves of a running game from `start` on, and return where they end.

    They are the advice's urgent moves, or else its candidates, or else all that are legal.
    """
    end = start
    if advice.urgent is not None and rules.turn(state) != CHANCE:
        end = write_moves(rules, advice.urgent(state), into, start)
    if advice.candidates is not None and end == start and rules.turn(state) != CHANCE:
        end = write_moves(rules, advice.candidates(state), into, start)
    if end == start:
        end = write_moves(rules, rules.moves(state), into, start)
    return end


def write_moves(
    rules: Rules[Any], groups: Iterable[Move | Moves], into: "array[int]", end: int
) -> int:
    """Write the numbers of the moves from `end` on, as far as they fit, and return the new end."""
    for group in groups:
        for index in range(min(group.size, len(into) - end)):
            into[end] = rules.notation.number(group.nth(index))
            end += 1
    return end
