from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pegbox import NotFoundError, RulesError, each, graph, grid, morris, nth, star

KITE = graph(
    {"nord": (1, 0), "west": (0, 1), "mitte": (1, 1), "ost": (2, 1), "süd": (1, 2)},
    ["west mitte ost", "nord mitte süd", ("nord", "ost")],
)
BOARDS = {"grid": grid(5, 4), "diagonals": grid(9, diagonals=True), "star": star()}
BOARDS |= {"morris": morris(), "graph": KITE, "hexagonal": grid(4, 3, hexagonal=True)}
every_board = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
quick = settings(max_examples=25, deadline=None, derandomize=True)


def names(board, cells):
    return set(board.names(cells))


def some_cells(data, board):
    flags = data.draw(st.lists(st.booleans(), min_size=len(board), max_size=len(board)))
    return sum(cell for cell, flag in zip(each(board.cells), flags, strict=True) if flag)


def windows(board, length):
    for direction in board.directions:
        for row in board.rows(direction):
            yield from (row[start : start + length] for start in range(len(row) - length + 1))


def test_a1_is_at_the_bottom_left_unless_the_grid_is_top_down():
    assert grid(3).place(grid(3).cell("a1")) == (0, 2)
    flipped = grid(3, top_down=True)
    assert flipped.place(flipped.cell("a1")) == (0, 0)


def test_a_step_off_the_edge_does_not_wrap():
    board = grid(3)
    assert names(board, board.step(board.named("c1 a2"), "right")) == {"b2"}
    assert names(board, board.touching(board.cell("c1"))) == {"b1", "c2"}


def test_columns_can_skip_a_letter():
    board = grid(9, letters="abcdefghj")
    assert board.name(board.step(board.cell("h1"), "right")) == "j1"
    with pytest.raises(NotFoundError, match="no cell 'i1'"):
        board.cell("i1")


@pytest.mark.parametrize(
    ("board", "size", "cell", "around"),
    [
        (star(), 121, "d1", "c1 d2 e5 e6"),
        (grid(3, hexagonal=True, top_down=True), 9, "b2", "b1 c1 a2 c2 a3 b3"),
        (grid(4, 3, hexagonal=True), 12, "a1", "a2 b2 b1"),
    ],
)
def test_hexagonal_boards_have_evenly_spaced_neighbours(board, size, cell, around):
    assert len(board) == size
    assert board.touching(board.cell(cell)) == board.named(around)
    for cell in each(board.cells):
        near = {o for o in each(board.cells) if 0 < dist(board.place(cell), board.place(o)) < 1.01}
        assert set(each(board.touching(cell))) == near


def test_the_morris_board_has_16_mills_and_no_line_through_the_middle():
    board = morris()
    assert len(board) == 24
    assert len(list(board.lines(board.cells, 3))) == 16
    assert names(board, board.touching(board.cell("c4"))) == {"b4", "c3", "c5"}


def test_rows_and_hops_on_a_graph_do_not_turn_corners():
    assert KITE.has_line(KITE.named("west mitte ost"), 3)
    assert not KITE.has_line(KITE.named("west mitte nord"), 3)
    assert names(KITE, KITE.hops(KITE.cell("nord"), KITE.cells, KITE.cells)) == {"süd"}


def test_names_ignore_case_and_the_way_an_accent_is_typed():
    assert KITE.cell("SU\N{COMBINING DIAERESIS}D") == KITE.cell("süd")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: grid(27), "1 to 26 columns"),
        (lambda: graph({"a": (0, 0)}, ["a b"]), "'b', which has no place"),
        (lambda: graph({"a": (0, 0), "b": (1, 0)}, ["a b a"]), "visits a cell twice"),
        (lambda: graph({"a": (0, 0), "A": (1, 0)}, []), "more than letter case"),
        (lambda: graph({"a b": (0, 0)}, []), "no spaces"),
        (lambda: graph({"0,0": (0, 0)}, []), "holds a comma"),
        (lambda: graph({1: (0, 0)}, []), "give each name its"),
        (lambda: graph(["a", "b"], []), "give each name its"),
        (lambda: graph({"a": (0, 0), "b": (1, 0)}, "a b"), "lines come in a list"),
        (lambda: graph({"a": (0, 0), "b": (1, 0)}, {"a": ["b"]}), "lines come in a list"),
    ],
)
def test_a_bad_board_is_explained(make, message):
    with pytest.raises(RulesError, match=message):
        make()


@every_board
def test_cells_are_numbered_without_gaps(board):
    for index, cell in enumerate(each(board.cells)):
        assert (board.index(cell), board.cell_at(index)) == (index, cell)
        assert nth(board.cells, index) == board.cell(board.name(cell)) == cell


@every_board
@quick
@given(data=st.data(), length=st.integers(2, 6))
def test_lines_agree_with_walking_the_rows(board, data, length):
    cells = some_cells(data, board) | some_cells(data, board)
    full = {sum(row) for row in windows(board, length) if not sum(row) & ~cells}
    longer = [row for row in windows(board, length + 1) if not sum(row) & ~cells]
    exact = full - {sum(row[1:]) for row in longer}
    assert sorted(line.cells for line in board.lines(cells, length)) == sorted(full)
    assert set(each(board.in_lines(cells, length))) == {c for line in full for c in each(line)}
    assert board.has_line(cells, length) == bool(full)
    assert board.has_line(cells, length, exactly=True) == bool(exact)


@every_board
@quick
@given(data=st.data())
def test_hops_agree_with_walking_the_rows(board, data):
    start, over = some_cells(data, board), some_cells(data, board)
    expected = {c for a, b, c in windows(board, 3) if a & start and b & over and not c & over}
    assert set(each(board.hops(start, over, ~over))) == expected


@every_board
@quick
@given(data=st.data(), most=st.integers(0, 2))
def test_chains_split_cells_into_regions_that_do_not_touch(board, data, most):
    cells = some_cells(data, board)
    chains, empty = list(board.chains(cells)), board.cells & ~cells
    assert sum(chains) == cells
    assert all(not board.touching(chain) & cells & ~chain for chain in chains)
    tight = sum(chain for chain in chains if (board.touching(chain) & empty).bit_count() <= most)
    assert board.hemmed_in(cells, cells, empty, most) == tight


def test_a_run_ends_at_the_first_gap():
    board = grid(6, 1)
    assert board.run(board.cell("a1"), "right", board.named("b1 c1 e1")) == board.named("b1 c1")


def test_a_chain_of_hops_goes_no_further_from_a_stop():
    board = grid(7, 1)
    start, over = board.cell("a1"), board.named("b1 d1 f1")
    empty = board.named("c1 e1 g1")
    assert board.hop_chains(start, over, empty) == empty
    assert board.hop_chains(start, over, empty, stop=board.cell("e1")) == board.named("c1 e1")
