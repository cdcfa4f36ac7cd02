"""Choosing the points of a handicap."""

import contextlib
import math
from typing import Any

import pegbox
from pegbox_bots.gtp.protocol import CommandError

_MOST_FIXED = 9


def fixed_points(rules: pegbox.Rules[Any], count: int) -> pegbox.Cells:
    """The points that the protocol lays down, which the game knows."""
    if count >= 2:
        with contextlib.suppress(pegbox.OptionError):
            given = pegbox.load(rules.id, **rules.options | {"handicap": count})
            black: pegbox.Cells = given.pieces(pegbox.Match(given).state, None)[0]
            return black
    raise CommandError("invalid number of stones")


def free_points(rules: pegbox.Rules[Any], count: int) -> pegbox.Cells:
    """The fixed points as far as they go, then those farthest from the others and the edge."""
    board, points = rules.board, 0
    if not 2 <= count < len(board):
        raise CommandError("invalid number of stones")
    for fixed in range(2, min(count, _MOST_FIXED) + 1):
        with contextlib.suppress(CommandError):
            points = fixed_points(rules, fixed)
    last = int(rules.options["size"]) - 1
    places = {cell: board.place(cell) for cell in pegbox.each(board.cells)}
    room = {cell: 1.5 * min(x, y, last - x, last - y) + 0.5 for cell, (x, y) in places.items()}
    waiting, points = list(pegbox.each(points)), 0
    for _ in range(count):
        new = waiting.pop() if waiting else max(room, key=room.__getitem__)
        points |= new
        del room[new]
        room = {cell: min(room[cell], math.dist(places[cell], places[new])) for cell in room}
    return points
