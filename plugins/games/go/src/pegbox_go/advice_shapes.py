"""The 3x3 shapes in which a move is usually urgent, after Gelly, Wang, Munos and Teytaud's MoGo."""

from functools import cache

from pegbox import Board, each

# Three rows with the move in the middle. X and O are the two colours, either way round; x is
# anything but X, o anything but O, ? anything at all, and # is off the board.
_SHAPES = (
    "XOX ... ???",  # bending round a button
    "XO. ... ?.?",
    "XO? X.. x.?",
    ".O. X.. ...",
    "XO? O.o ?o?",  # cutting
    "XO? O.X ???",
    "?X? O.O ooo",
    "OX? o.O ???",
    "X.? O.? ###",  # on the edge
    "OX? X.O ###",
    "?X? x.O ###",
    "?XO x.x ###",
    "?OX X.O ###",
)
POINTS = 9
# A neighbourhood's code has nine bits for each colour, and a point off the board has both.
_X, _O = 1, 1 << POINTS
_OFF = _X | _O
_MEANINGS = {
    ".": (0,),
    "X": (_X,),
    "O": (_O,),
    "#": (_OFF,),
    "x": (0, _O, _OFF),
    "o": (0, _X, _OFF),
    "?": (0, _X, _O, _OFF),
}


@cache
def urgent_shapes() -> tuple[int, ...]:
    """One bit for each code of a neighbourhood, 32 to a word: whether it is one of the shapes."""
    words = [0] * (1 << 2 * POINTS - 5)
    for signs in {variant for shape in _SHAPES for variant in _variants(shape)}:
        codes = [0]
        for place, sign in enumerate(signs):
            codes = [code | bits << place for code in codes for bits in _MEANINGS[sign]]
        for code in codes:
            words[code >> 5] |= 1 << (code & 31)
    return tuple(words)


def _variants(shape: str) -> list[str]:
    """A shape turned, mirrored and with the colours swapped."""
    rows, found = shape.split(), []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        found += ["".join(rows), "".join(reversed(rows))]
    return found + [variant.translate(str.maketrans("XOxo", "OXox")) for variant in found]


def off_board_codes(board: Board, size: int) -> tuple[int, ...]:
    """For each point, the part of its neighbourhood's code that the edge gives."""

    def code(row: int, column: int) -> int:
        return sum(
            _OFF << place
            for place in range(POINTS)
            if not (0 < row + place // 3 <= size and 0 < column + place % 3 <= size)
        )

    return tuple(code(*divmod(board.index(point), size)) for point in each(board.cells))
