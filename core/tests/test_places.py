import random

import pytest

import pegbox as pb


@pytest.mark.parametrize(
    "board",
    [
        pb.grid(8, diagonals=True),
        pb.grid(11, 7, top_down=True, edges="all"),
        pb.star(),
        pb.morris(),
        pb.graph({name: (x, 0) for x, name in enumerate("abcde")}, ["c a e b", "d a"]),
    ],
)
def test_a_slide_is_a_run_and_one_step_more(board):
    dice = random.Random(1)
    for cell in pb.each(board.cells):
        blockers = dice.getrandbits(400) & dice.getrandbits(400) & board.cells
        for way in board.directions:
            run = board.run(cell, way, board.cells & ~blockers)
            assert board.slides(cell, (way,), blockers) == board.step(cell | run, way)


def test_the_verbs_of_chess():
    board = pb.grid(8, diagonals=True, chequered=True)
    a1, d4, named = board.cell("a1"), board.cell("d4"), board.named
    assert board.slides(a1, pb.SLANTING, d4) == named("b2 c3 d4")
    assert board.leaps(named("a1 h8"), 1, 2) == named("b3 c2 f7 g6")
    assert (board.between(d4, a1), board.between(a1, board.cell("b3"))) == (named("b2 c3"), 0)
    assert board.row(d4, "up") == named("d1 d2 d3 d4 d5 d6 d7 d8")
    assert board.dark & named("a1 b1 a2 d1 d8 h1") == named("a1 d8")


@pytest.mark.parametrize("top_down", [False, True])
def test_each_square_has_four_sides_and_shares_them(top_down):
    board = pb.grid(3, 2, edges="all", top_down=top_down)
    assert (board.squares.bit_count(), board.edges.bit_count()) == (6, 17)
    for square in pb.each(board.squares):
        assert board.sides(square).bit_count() == 4
        assert board.beside(board.sides(square)) == square | board.neighbours(square)
        assert board.name(board.side(square, "up")) == f"{board.name(square)}n"


def test_walls_cut_squares_off():
    board = pb.grid(3, edges="inner")
    wall = board.cell("a1n") | board.step(board.cell("a1n"), "right")
    assert board.names(board.sides(board.cell("a1"))) == ["a1n", "a1e"]
    assert board.through(board.cell("b1"), wall) == board.named("a1 c1")
    assert board.reach(board.cell("a1"), wall) == board.squares
    assert board.reach(board.cell("a1"), wall | board.cell("b1e")) == board.named("a1 b1")


def test_an_edge_may_be_typed_from_either_side():
    notation = pb.Notation(pb.side_by_side({"own": pb.grid(3, edges="all")}), [pb.PLACE])
    typed = ("own:b2s", "OWN:B2W", "own:a1w")
    assert [notation.text(notation.parse(t)) for t in typed] == ["own:b1n", "own:a2e", "own:a1w"]


def test_the_lines_of_a_graph_can_be_cells():
    board = pb.graph({"a": (0, 0), "b": (2, 0), "c": (2, 2)}, ["a b c", "c a"], edges=True)
    assert board.names(board.edges) == ["a-b", "b-c", "c-a"]
    assert board.area(board.cell("a-b")) == pb.Area("edge", 1, 0, 1, 0)
    assert board.through(board.cell("a"), board.cell("a-b")) == board.cell("c")


def test_boards_side_by_side_keep_to_themselves():
    sea = pb.grid(3, edges="inner")
    board = pb.side_by_side({"own": sea, "cards": pb.deck("JQ", ""), "foe": sea})
    edge = board.cell("own:c2")
    assert board.touching(edge) == board.named("own:c1 own:b2 own:c3")
    assert not board.leaps(edge, 0, 3)
    assert board.carry(edge | board.cell("foe:a1"), "own", "foe") == board.cell("foe:c2")
    assert board.side(board.cell("foe:a1"), "up") == board.cell("foe:a1n")
    assert board.names(board.part("cards")) == ["J", "Q"]
    scene = pb.Scene.of_board(board)
    assert [title for title, _ in scene.boards] == ["own", "foe"]
    assert len({(spot.x, spot.y) for spot in scene.cells}) == 2 * len(sea)


def test_a_suit_is_a_row_of_the_deck():
    cards = pb.deck()
    assert cards.names(cards.row(cards.cell("qs"))) == [f"{rank}S" for rank in "23456789TJQKA"]
    assert pb.Scene.of_board(cards).cells == ()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pb.grid(3, edges=True), '"inner" or "all"'),
        (lambda: pb.grid(3, hexagonal=True, edges="all"), "hexagonal"),
        (lambda: pb.graph({"a": pb.Area("pits", 0, 0)}), "did you mean pit"),
        (lambda: pb.deck("77"), "name of its own"),
        (lambda: pb.side_by_side([pb.grid(2)]), "by name"),
        (lambda: pb.side_by_side({"a": pb.deck(), "b": pb.deck()}), "have a cell '2C'"),
        (lambda: pb.grid(2).part("own"), "no part 'own'"),
    ],
)
def test_a_slip_in_a_board_names_its_cause(make, cause):
    with pytest.raises(pb.RulesError, match=cause):
        make()


@pytest.mark.parametrize("length", [1, 2, 3])
@pytest.mark.parametrize(
    "board", [pb.grid(6, 5, edges="inner"), pb.grid(4, 5, edges="all", top_down=True)]
)
def test_a_long_wall_has_room_where_it_shares_no_point_with_another(board, length):
    edges = {board.place(edge): edge for edge in pb.each(board.edges)}

    def points(wall):
        _, x, y, dx, dy = board.area(wall)
        return [(x + step * dx, y + step * dy) for step in range(2 * length - 1)]

    walls, taken, chance = 0, set(), pb.Chance(length)
    while fitting := sum(
        edge
        for edge in edges.values()
        if points(edge)[-1] in edges and taken.isdisjoint(points(edge))
    ):
        assert board.room(walls, length) == fitting
        walls |= (wall := chance.pick(fitting))
        taken.update(points(wall))
        assert board.covered(walls, length) == sum(edges.get(point, 0) for point in taken)
    assert walls
    assert not board.room(walls, length)


def test_nothing_steps_or_slides_into_a_gap():
    board = pb.grid(5, 3, without="c2")
    assert len(board) == 14
    assert board.slides(board.cell("a2"), pb.STRAIGHT, 0) == board.named("a1 a3 b2")
    assert board.neighbours(board.cell("b2")) == board.named("a2 b1 b3")
    assert board.leaps(board.cell("a1"), 1, 2) == board.cell("b3")
    assert not board.has_line(board.named("a2 b2 d2"), 3)
    assert len(pb.grid(3, hexagonal=True, without="a1 c3")) == 7


def test_a_gap_keeps_only_the_edges_of_its_neighbours():
    board = pb.grid(3, edges="inner", without="a1 b1")
    assert {"a1e", "a1n"} & set(board.names(board.edges)) == {"a1n"}
    assert board.reach(board.cell("c1"), 0) == board.squares


@pytest.mark.parametrize(("names", "cause"), [("z9", "no cell 'z9'"), ("a1 b1", "leaves no cell")])
def test_wrong_gaps_are_refused(names, cause):
    with pytest.raises(pb.RulesError, match=cause):
        pb.grid(2, 1, without=names)
