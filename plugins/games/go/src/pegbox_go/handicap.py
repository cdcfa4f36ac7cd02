"""Where handicap buttons go: the fixed points of the Go Text Protocol."""

from pegbox import Board, Cells


def most_handicap(size: int) -> int:
    if size < 7:
        return 0
    return 9 if size % 2 and size > 7 else 4


def handicap_points(board: Board, size: int, count: int) -> Cells:
    low = 2 if size < 13 else 3
    middle, high = size // 2, size - 1 - low
    points = [(low, low), (high, high), (low, high), (high, low)]
    points += [(low, middle), (high, middle), (middle, low), (middle, high)]
    if count > 4 and count % 2:
        points.insert(count - 1, (middle, middle))
    return sum(board.cell_at(row * size + column) for column, row in points[:count])
