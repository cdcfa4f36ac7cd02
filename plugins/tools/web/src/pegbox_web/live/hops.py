"""Chains of hops that count as one move, taken apart so that a person can tap them hop by hop."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, TypeAlias

from pegbox import Cells, Move, Rules, View, each

_Hop: TypeAlias = tuple[Cells, Cells, Cells]  # of the piece from a source: from a cell, to cells


def hops(view: View[Any], moves: Iterable[Move]) -> dict[str, dict[str, list[str]]]:
    """For each piece that can hop: each cell on its way, with where one more hop lands."""
    rules, name = view.rules, view.rules.board.name
    slides = [move for move in moves if move.source and move.target]
    is_told = type(rules).onward_hops is not Rules.onward_hops
    found: dict[Cells, dict[Cells, Cells]] = {}
    for source, cell, landings in (_told if is_told else _along_paths)(view, slides):
        onward = found.setdefault(source, {})
        onward[cell] = onward.get(cell, 0) | landings
    return {
        name(source): {name(cell): [*map(name, each(to))] for cell, to in onward.items()}
        for source, onward in found.items()
    }


def _told(view: View[Any], slides: list[Move]) -> Iterator[_Hop]:
    for source in dict.fromkeys(move.source for move in slides):
        reached, seen = [source], source
        for cell in reached:
            if landings := view.rules.onward_hops(view.state, source, cell):
                yield source, cell, landings
                reached += each(landings & ~seen)
                seen |= landings


def _along_paths(view: View[Any], slides: list[Move]) -> Iterator[_Hop]:
    rules = view.rules
    for move in slides:
        legs = list(pairwise(rules.path(view.state, move)))
        # A path from neighbour to neighbour is a slide, and nobody wants to tap that cell by cell.
        if len(legs) > 1 and not any(rules.board.neighbours(start) & end for start, end in legs):
            yield from ((move.source, start, end) for start, end in legs)
