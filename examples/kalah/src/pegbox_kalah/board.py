"""The board of Kalah: two rows of six pits, with a store at each end."""

from itertools import accumulate

from pegbox import Area, Cells, each, graph

_APART = 1.15

# The cells are in the order of sowing, which runs anticlockwise.
BOARD = graph(
    {name: Area("pit", _APART * x, _APART) for x, name in enumerate("abcdef", 1)}
    | {"south": Area("pit", _APART * 7, _APART / 2, dy=_APART / 2)}
    | {name: Area("pit", _APART * (7 - x), 0) for x, name in enumerate("ghijkl", 1)}
    | {"north": Area("pit", 0, _APART / 2, dy=_APART / 2)}
)
ROWS = BOARD.named("a b c d e f"), BOARD.named("g h i j k l")
STORES = BOARD.cell("south"), BOARD.cell("north")
PITS = ROWS[0] | ROWS[1]
LAP = 13  # every pit, and one store


def _lap_from(pit: Cells) -> tuple[Cells, ...]:
    cells, start = list(each(BOARD.cells)), BOARD.index(pit) + 1
    skipped = STORES[1] if pit & ROWS[0] else STORES[0]
    return tuple(cell for cell in cells[start:] + cells[:start] if cell != skipped)


_LAPS = tuple(map(_lap_from, each(BOARD.cells)))
_STRETCHES = tuple(tuple(accumulate(lap, initial=0)) for lap in _LAPS)


def stretch(pit: Cells, seeds: int) -> Cells:
    """The cells in which so many seeds from a pit fall, up to one lap."""
    return _STRETCHES[BOARD.index(pit)][seeds]


def landing(pit: Cells, seeds: int) -> Cells:
    """The cell in which the last of so many seeds from a pit falls."""
    return _LAPS[BOARD.index(pit)][(seeds - 1) % LAP]


def opposite(pit: Cells) -> Cells:
    return BOARD.cell_at(12 - BOARD.index(pit))
