"""What picks each legal move in the page: cells, the words of its choices, and their pictures."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from pegbox import Board, Cells, Move, Piece, PieceType, Scene, View, each, svg
from pegbox_web.live.hops import hops

_CHOICE = re.compile(r"\{(?!source\}|target\})([^{}|.]*)[^{}]*\}")


def picks(view: View[Any], scene: Scene) -> dict[str, object]:
    """The keys of a view that turn taps into moves. Cards are picked by the scene's `picks`."""
    moves, board, notation = view.moves, view.rules.board, view.rules.notation
    kinds = dict.fromkeys(move.kind for move in moves.values())
    placed, name = ~board.cards, _names(board).get
    ends = {text: (name(m.source), name(m.target)) for text, m in moves.items()}
    with_words = {kind for kind in kinds if _CHOICE.search(kind)}
    choices = {text: notation.words(m) for text, m in moves.items() if m.kind in with_words}
    words = {word for chosen in choices.values() for word in chosen}
    several = (text for text, (_, target) in ends.items() if not target)
    sets = {t: cells for t in several if (cells := moves[t].target & placed).bit_count() > 1}
    seldom = {
        "choices": choices,
        "sets": {text: board.names(cells) for text, cells in sets.items()},
        "pictures": _pictures(words, view, scene, moves.values()),
        "chosen": _chosen(view),
    }
    return {
        "moves": ends,
        "hops": hops(view, [moves[text] for text, pair in ends.items() if None not in pair]),
        "forms": [_CHOICE.sub(r"\1", kind) for kind in kinds],
    } | {key: value for key, value in seldom.items() if value}


@lru_cache(maxsize=64)
def _names(board: Board) -> dict[Cells, str]:
    """The name of each cell that has a place in the picture."""
    return {cell: board.name(cell) for cell in each(board.cells & ~board.cards)}


def _pictures(
    words: set[str], view: View[Any], scene: Scene, moves: Iterable[Move]
) -> dict[str, dict[str, str]]:
    """For each word that is a piece's letter or kind, as in a promotion: the mover's such piece."""
    types = [colour for colour in view.rules.colours if isinstance(colour, PieceType)]
    if not (words and types) or view.seat is None:
        return {}
    sources = {name for move in moves for name in view.rules.board.names(move.source)}
    owners = [view.rules.seats[view.seat], *(p.colour for p in scene.pieces if p.cell in sources)]
    found = {}
    for sort in (sort for owner in ("", *owners[::-1]) for sort in types if sort.owner == owner):
        for word in words:
            if word.lower() in (sort.letter.lower(), sort.kind.lower()):
                picture = svg.icon(Piece.of("", sort), scene.colours, art=scene.art)
                found[word] = {"words": sort.kind or word, "svg": picture}
    return dict(sorted(found.items()))


def _chosen(view: View[Any]) -> dict[str, object] | None:
    """The viewer's sealed move, with the cells and the names of the trays' pieces that it uses."""
    board = view.rules.board
    for step in view.sealed:
        if step.seat == view.seat and (move := step.move):
            cells = move.source | move.target
            names = [*board.names(cells & board.cards), *view.rules.notation.words(move)]
            return {"text": step.text, "cells": board.names(cells & ~board.cards), "names": names}
    return None
