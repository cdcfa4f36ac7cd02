"""The backgammon board. White runs from point 24 down to 1, and black from 1 up to 24."""

from pegbox import Area, Cells, Counts, Seat, each, graph

WHITE, BLACK = 0, 1
_SPIKE, _MIDDLE = 2.5, 0.7  # half a spike's length, and half the gap in which the dice lie


def _spike(point: int) -> Area:
    column, side = (12 - point, 1) if point <= 12 else (point - 13, -1)
    x = column + 1 if column >= 6 else column  # the bar takes a column too
    return Area("spike", x, side * (_MIDDLE + _SPIKE), dy=-side * _SPIKE)


BOARD = graph(
    {str(point): _spike(point) for point in range(1, 25)}
    | {"bar": Area("slot", 6, 0, dy=_MIDDLE + 2 * _SPIKE)}
    | {"off": Area("slot", 13.3, 0, dy=-_MIDDLE - 2 * _SPIKE)}
)
BAR, OFF = BOARD.cell("bar"), BOARD.cell("off")
POINTS = BOARD.cells & ~BAR & ~OFF
HOMES = BOARD.named("1 2 3 4 5 6"), BOARD.named("19 20 21 22 23 24")
_ROUTES = (OFF, *each(POINTS), BAR), (OFF, *reversed(list(each(POINTS))), BAR)
_DISTANCES = tuple(tuple(map(route.index, each(BOARD.cells))) for route in _ROUTES)


def distance(seat: Seat, cell: Cells) -> int:
    """How many pips a man on this cell has still to go."""
    return _DISTANCES[seat][BOARD.index(cell)]


def at_distance(seat: Seat, pips: int) -> Cells:
    """The cell from which a man has so many pips to go."""
    return _ROUTES[seat][max(pips, 0)]


def landing(seat: Seat, cell: Cells, die: int) -> Cells:
    """Where a die takes a man from this cell."""
    return at_distance(seat, distance(seat, cell) - die)


def behind(seat: Seat, points: Cells, die: int) -> Cells:
    """The points from which a die leads to any of `points`."""
    return POINTS & (points << die if seat == WHITE else points >> die)


def pip_count(seat: Seat, men: Counts) -> int:
    """How many pips all of a seat's men have still to go."""
    return sum(men[cell] * distance(seat, cell) for cell in each(men.cells))
