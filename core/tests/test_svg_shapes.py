"""The drawing of stacks, heaps, edges, several boards, cards and dice."""

from itertools import combinations, pairwise
from math import dist
from xml.etree import ElementTree

import pytest
from attrs import evolve

from pegbox import Area, Piece, PieceType, Scene, Tray, deck, graph, grid, side_by_side
from pegbox.svg import parts

CARDS = deck().names(deck().cells)
SPIKES = graph({"up": Area("spike", 0, 2.5, dy=-2.5), "bar": Area("slot", 1, 2.5, dy=2.5)})
PITS = graph(
    {"a": Area("pit", 0, 0), "b": Area("pit", 0, 1.2), "store": Area("pit", 2, 0.6, dy=0.6)}
)
CLOTH = Scene(style="points", cells=())


def drawn(board, *pieces, **more):
    return parts(evolve(Scene.of_board(board), pieces=pieces, **more))


def element(drawing, item):
    return ElementTree.fromstring(f"<g>{drawing['art'][item[0]]}</g>".replace("\0", ""))


def words(drawing, layer):
    return ["".join(element(drawing, pin).itertext()) for pin in drawing[layer]]


def test_kinds_and_shapes_all_look_different():
    types = [PieceType("red", "man", letter=letter) for letter in "KQ"]
    types += [
        PieceType("red", "man", shape=shape) for shape in ("button", "seed", "tile", "card", "die")
    ]
    assert len({drawn(grid(2), Piece.of("a1", sort))["art"][0] for sort in types}) == len(types)


def test_a_stack_bears_its_height():
    assert words(drawn(grid(2), Piece("a1", "red", count=12), Piece("b1", "red")), "pieces") == [
        "12",
        "",
    ]


@pytest.mark.parametrize(("count", "number"), [(5, []), (15, ["15"])])
def test_a_column_rises_from_the_base_and_stays_on_its_spike(count, number):
    drawing = drawn(SPIKES, Piece("up", "red", count=count))
    heights = [pin[4] if pin[3:] else 0 for pin in drawing["pieces"]]
    assert (len(heights), heights[0], words(drawing, "above")) == (count, 200, number)
    assert all(lower > upper >= -200 for lower, upper in pairwise(heights))


def test_two_colours_line_up_from_the_two_ends_of_a_long_slot():
    pieces = Piece("bar", "white", count=2), Piece("bar", "black")
    bar = graph({"bar": Area("slot", 0, 0, dy=5)})
    drawing = drawn(bar, *pieces, colours=("white", "black"), viewer=0)
    assert [pin[4] for pin in drawing["pieces"]] == [450, -450, -354]


def test_a_heap_is_counted_and_its_seeds_keep_their_places_inside_the_pit():
    seed = PieceType("", "seed", shape="seed")
    few, many = (drawn(PITS, Piece.of("a", seed, count)) for count in (4, 255))
    assert (words(few, "above"), words(many, "above")) == (["4"], ["255"])
    assert few["pieces"] == many["pieces"][:4]
    assert max(dist(pin[3:], (0, 0)) for pin in many["pieces"]) < 35


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_wall_lies_along_its_edge_and_the_next_however_the_board_is_turned(rotation):
    wall = PieceType("red", "wall", length=2)
    walls = Piece.of("a1n", wall), Piece.of("b1e", wall)
    drawing = drawn(grid(3, edges="inner"), *walls, rotation=rotation)
    assert [pin[1:] for pin in drawing["pieces"]] == [("a1n", 0, 60, 0), ("b1e", -90, 0, -60)]
    places = drawing["board"]["places"]
    assert dist(places["a1"], places["b1"]) == pytest.approx(120)


def test_chequers_dots_and_titles_are_in_the_wood():
    boards = [grid(3), grid(3, chequered=True), grid(3, edges="all"), grid(3, edges="inner")]
    assert len({drawn(board, style="squares")["board"]["markup"] for board in boards}) == 4
    both = drawn(side_by_side({"own": grid(2), "foe": grid(2)}))["board"]["markup"]
    assert (">Own<" in both, ">Foe<" in both, both.count("#\0grain")) == (True, True, 2)


@pytest.mark.parametrize("pips", range(1, 10))
def test_a_die_has_its_pips(pips):
    drawing = parts(evolve(CLOTH, trays=(Tray(None, "dice", [Piece.die(pips)]),)))
    dots = element(drawing, drawing["trays"][0]["pieces"][0]).findall(".//circle")
    assert len({(dot.get("cx"), dot.get("cy")) for dot in dots}) == pips


def test_all_cards_differ():
    drawing = parts(evolve(CLOTH, trays=(Tray(None, "deck", CARDS),)))
    assert len({index for index, *_ in drawing["trays"][0]["pieces"]}) == 52


@pytest.mark.parametrize("base", [CLOTH, Scene.of_board(grid(5))], ids=["cloth", "board"])
@pytest.mark.parametrize("seats", [1, 2, 3, 4, 6])
def test_every_card_lies_apart_in_the_picture_and_the_viewers_are_nearest(base, seats):
    cards, viewer = iter(CARDS), seats - 1
    trays = [Tray(seat, "hand", [next(cards) for _ in range(7)]) for seat in range(seats)]
    trays += [Tray(seat, "played", [next(cards)], in_middle=True) for seat in range(seats)]
    trays.append(Tray(None, "stock", [next(cards)], hidden=3))
    drawing = parts(evolve(base, seats=tuple("abcdef"[:seats]), trays=tuple(trays), viewer=viewer))
    left, top, width, height = drawing["frame"]
    places = [[(x, y) for _, x, y, _ in tray["pieces"]] for tray in drawing["trays"]]
    everywhere = [place for tray in places for place in tray]
    assert all(left < x < left + width and top < y < top + height for x, y in everywhere)
    assert min(dist(*pair) for pair in combinations(everywhere, 2)) > 12
    assert max(everywhere, key=lambda place: place[1]) in places[viewer]


def test_a_file_tells_a_screen_reader_of_its_trays():
    trays = Tray(0, "hand", ["QS"]), Tray(1, "hand", hidden=2), Tray(None, "dice", [Piece.die(3)])
    root = ElementTree.fromstring(evolve(CLOTH, seats=("ann", "bo"), trays=trays).svg())
    told = "Ann: hand, queen of spades; Bo: hand, 2 face down; Dice, die showing 3."
    assert root.findtext("{*}desc") == told


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize(
    ("board", "count"),
    [
        (grid(4), 0),
        (grid(4, edges="inner"), 0),
        (grid(4, hexagonal=True), 0),
        (grid(4, without="a1 c3"), 2),
        (side_by_side({"a": grid(3), "b": grid(3, without="b2")}), 1),
    ],
)
def test_a_missing_square_is_drawn_as_a_gap(board, count, rotation):
    markup = drawn(board, style="squares", rotation=rotation)["board"]["markup"]
    wood = ElementTree.fromstring(f"<g>{markup}</g>".replace("\0", ""))
    gaps = (path for path in wood.iter("path") if "gaps" in path.attrib.values())
    assert sum(path.get("d").count("Z") for path in gaps) == count
