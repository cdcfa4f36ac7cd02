"""What works on many cells at once, against the same thing done cell by cell."""

import random

import pytest

from pegbox import PASS, PLACE, SLIDE, Move, Moves, RulesError, each, graph, grid, morris, star
from pegbox.notation import Notation

TANGLE = graph(
    {name: (x, x % 2) for x, name in enumerate("abcdefgh")},
    ["a h c e", "g b c d f", "e a", "h d b"],
)
BOARDS = [grid(1), grid(7, 6, diagonals=True), star(), morris(), TANGLE]


def stretches(board, length):
    for way in board.directions:
        for row in board.rows(way):
            yield from (row[start : start + length] for start in range(len(row) - length + 1))


def samples(board, seed):
    chooser, bits = random.Random(seed), board.cells.bit_length()
    return [board.cells & (chooser.getrandbits(bits) | chooser.getrandbits(bits)) for _ in range(9)]


@pytest.mark.parametrize("board", BOARDS, ids=repr)
@pytest.mark.parametrize("length", [2, 3, 5])
def test_lines_are_found_wherever_they_lie(board, length):
    for cells in samples(board, 1):
        full = {cell for row in stretches(board, length) if not sum(row) & ~cells for cell in row}
        assert board.in_lines(cells, length) == sum(full)
        assert board.has_line(cells, length) == bool(full)


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_hops_go_along_every_line(board):
    for cells, over in zip(samples(board, 1), samples(board, 2), strict=True):
        landings = {c for a, b, c in stretches(board, 3) if a & cells and b & over and c & ~over}
        assert board.hops(cells, over, ~over) == sum(landings)


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_groups_are_spelt_like_their_moves(board):
    notation, source = Notation(board, (SLIDE, PASS)), board.cell_at(0)
    sparse = sum(list(each(board.cells))[::17])
    for targets in [0, sparse, board.cells, *samples(board, 1)] * 2:
        expected = [notation.text(Move(SLIDE, source, target)) for target in each(targets)]
        assert notation.texts([Moves(SLIDE, source, targets), Move(PASS)]) == [*expected, "pass"]


@pytest.mark.parametrize("targets", [1 << 70, (1 << 70) - 1, ~0])
def test_targets_off_the_board_are_a_fault_of_the_rules(targets):
    with pytest.raises(RulesError, match="targets off the board"):
        Notation(grid(8), (PLACE,)).texts([Moves(PLACE, targets=targets)])


def test_an_unknown_direction_is_named_with_the_real_ones():
    board = grid(3)
    for verb in (lambda way: board.step(1, way), board.rows, board.opposite):
        with pytest.raises(RulesError, match=r"north.*right"):
            verb("north")
