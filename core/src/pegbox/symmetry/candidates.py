"""The permutations that a board suggests: by its picture, by its lines, and by its suits."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from typing import TypeAlias

from pegbox.board import Board
from pegbox.cells import Cells, each

Permutation: TypeAlias = tuple[int, ...]
_Images: TypeAlias = dict[Cells, Cells]  # a cell that is left out stays where it is

_NEAR = 0.05  # places may be rounded by hand
_MOST_OF_A_SORT = 128
_MOST_PLACINGS = 20_000


def candidates(board: Board) -> Iterator[Permutation]:
    """Permutations of the cells' indices that may be symmetries. Some come more than once."""
    for sort in (_of_picture, _of_parts, _of_lines, _of_suits):
        for images in islice(sort(board), _MOST_OF_A_SORT):
            yield tuple(board.index(images.get(cell, cell)) for cell in each(board.cells))


def _of_picture(board: Board) -> Iterator[_Images]:
    return _isometries(board, board.cells & ~board.cards)


def _of_parts(board: Board) -> Iterator[_Images]:
    """Boards that stand side by side, each turned about its own centre."""
    parts = [board.part(name) & ~board.cards for name in board.parts]
    turns = [list(_isometries(board, part)) for part in parts if part]
    alike = zip(*turns, strict=False)  # first, as like boards mostly turn together
    for choice in (*alike, *islice(product(*turns), _MOST_OF_A_SORT)):
        yield {cell: image for images in choice for cell, image in images.items()}


def _isometries(board: Board, cells: Cells) -> Iterator[_Images]:
    """Each rotation and reflection of the plane that takes `cells` onto themselves."""
    places = {cell: complex(*board.place(cell)) for cell in each(cells)}
    centre = sum(places.values()) / max(len(places), 1)
    places = {cell: place - centre for cell, place in places.items()}
    outermost = max(places.values(), key=abs, default=0j)
    if abs(outermost) < _NEAR:
        return
    by_place = {
        _rounded(place + _NEAR * complex(dx, dy)): cell
        for cell, place in places.items()
        for dx, dy in product((-1, 0, 1), repeat=2)
    }
    mirrored = {cell: place.conjugate() for cell, place in places.items()}
    for goal in (place for place in places.values() if abs(abs(place) - abs(outermost)) < _NEAR):
        for points, start in ((places, outermost), (mirrored, outermost.conjugate())):
            images = {c: by_place.get(_rounded(p * goal / start), 0) for c, p in points.items()}
            if sum(set(images.values())) == cells:
                yield images


def _rounded(place: complex) -> tuple[int, int]:
    return round(place.real / _NEAR), round(place.imag / _NEAR)


def _of_lines(board: Board) -> Iterator[_Images]:
    """What keeps neighbours together, however it is drawn, as a morris board turned inside out."""
    cells = board.squares
    near = {cell: board.neighbours(cell) for cell in each(cells)}
    order = _breadth_first(near)
    if board.edges or len(order) < max(len(near), 1):  # loose cells have ways past counting
        return
    images: _Images = {}

    def options(cell: Cells) -> Iterator[Cells]:
        used = sum(images.values())
        placed = sum(images.get(other, 0) for other in each(near[cell]))
        for image in each((near[placed & -placed] if placed else cells) & ~used):
            if near[image] & used == placed and near[image].bit_count() == near[cell].bit_count():
                yield image

    pending = [options(order[0])]
    for _ in range(_MOST_PLACINGS):
        cell = order[len(pending) - 1]
        images.pop(cell, None)
        if image := next(pending[-1], 0):
            images[cell] = image
            if len(pending) < len(order):
                pending.append(options(order[len(pending)]))
            else:
                yield dict(images)
        else:
            pending.pop()
            if not pending:
                return


def _breadth_first(near: dict[Cells, Cells]) -> list[Cells]:
    """The cells that are joined to one with the fewest neighbours, the nearest first."""
    order = sorted(near, key=lambda cell: near[cell].bit_count())[:1]
    seen = sum(order)
    for cell in order:
        order += each(near[cell] & ~seen)
        seen |= near[cell]
    return order


def _of_suits(board: Board) -> Iterator[_Images]:
    """Two suits that change places."""
    rows: Sequence[Sequence[Cells]] = board.rows("right") if "right" in board.axes else ()
    for first, second in combinations((row for row in rows if row[0] & board.cards), 2):
        if len(first) == len(second):
            yield dict(zip((*first, *second), (*second, *first), strict=True))
