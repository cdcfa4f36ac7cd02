import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from attrs import evolve

from pegbox import Hand, Mark, Match, Piece, Scene, Score, Zone, graph, grid, morris, star
from pegbox.svg import icon, parts
from pegbox.svg.layout import Ground, lay_out
from pegbox.svg.looks import looks_for

EMPTY = Scene.of_board(grid(3))
DETAILS = {
    "pieces": (Piece("a1", "red", "blue"), Piece("b1", "fox", faded=True, text="K")),
    "zones": (Zone(["a1", "b1"], "green"),),
    "marks": tuple(Mark("c3", kind) for kind in ("last", "dot", "territory", "highlight")),
    "path": ("a1", "c1", "c3"),
    "hands": (Hand(0, "in hand", "red", 3, "blue"),),
    "scores": (Score(1, 6.5, "6 + 0.5 komi"),),
    "prompt": "Red to move.",
    "rotation": 60,
    "reverse": evolve(EMPTY, pieces=(Piece("a1", "blue"),)),
}
FULL = evolve(EMPTY, seats=("red", "fox"), **DETAILS)


def parsed(scene):
    return ElementTree.fromstring(scene.svg().encode())


def texts(scene):
    return [element.text for element in parsed(scene).findall(".//{*}text")]


def ids(svg):
    return re.findall(r' id="([^"]+)"', svg)


def centres(scene):
    uses = parsed(scene).findall(".//{*}use")
    return [tuple(map(float, re.findall(r"[-\d.]+", use.get("transform")))) for use in uses]


def filled(board, **changes):
    pieces = tuple(Piece(name, "red") for name in board.names(board.cells))
    return evolve(Scene.of_board(board), pieces=pieces, **changes)


@pytest.mark.parametrize("style", ["squares", "points", "holes"])
def test_a_picture_is_plain_svg_that_needs_nothing_from_outside(style):
    scene = evolve(FULL, style=style)
    svg, used = scene.svg(), {element.tag.partition("}")[2] for element in parsed(scene).iter()}
    assert used.isdisjoint({"script", "style", "filter", "image", "foreignObject"})
    assert set(re.findall(r'(?:href="|url\()#?([^")]+)', svg)) <= set(ids(svg))
    assert len(ids(svg)) == len(set(ids(svg)))


def test_every_detail_of_a_scene_shows():
    piece = Piece("a1", "red")
    variants = [{name: value} for name, value in DETAILS.items() if name != "marks"]
    variants += [{"marks": (mark,)} for mark in DETAILS["marks"]]
    variants += [{}, {"style": "squares"}, {"style": "holes"}, {"lines": ()}, {"labels": ()}]
    changes = [{}, {"colour": "blue"}, {"back": "red"}, {"faded": True}, {"text": "K"}]
    variants += [{"pieces": (evolve(piece, **change),)} for change in changes]
    assert len({evolve(EMPTY, **variant).svg() for variant in variants}) == len(variants)


def test_the_caption_names_seats_scores_hands_and_the_prompt():
    expected = {"Red", "in hand: 3", "Fox", "6.5", "6 + 0.5 komi", "Red to move.", "K", "a", "3"}
    assert expected <= set(texts(FULL))


def test_a_long_prompt_is_wrapped_without_losing_a_word():
    lines = [line for line in texts(evolve(EMPTY, prompt="many words " * 20)) if "words" in line]
    assert len(lines) > 3
    assert " ".join(lines).split() == ["many", "words"] * 20


def test_a_screen_reader_gets_the_prompt_and_the_pieces():
    root = parsed(FULL)
    assert (root.get("role"), root.findtext("{*}title")) == ("img", "Red to move.")
    assert root.findtext("{*}desc") == "red on a1; fox on b1. The other side: blue on a1."


def test_different_pictures_share_no_id_and_the_same_scene_gives_the_same_text():
    assert set(ids(FULL.svg())).isdisjoint(ids(evolve(FULL, rotation=0).svg()))
    assert FULL.svg() == FULL.svg()


@pytest.mark.parametrize("words", ['"><script>&amp;', "\0\x1b\ud800"], ids=ascii)
def test_every_text_stays_text(words):
    scene = evolve(
        Scene.of_board(graph({words: (0, 0)}, [])),
        seats=(words,),
        pieces=(Piece(words, words, words, text=words),),
        zones=(Zone([words], words),),
        marks=(Mark(words, "territory", words),),
        hands=(Hand(0, words, words, 1, words),),
        scores=(Score(0, 1, words),),
        prompt=words,
    )
    shown = words if words.isprintable() else "\N{REPLACEMENT CHARACTER}" * 3
    assert texts(scene).count(shown) == 5
    assert parsed(scene).find(".//{*}script") is None


@pytest.mark.parametrize("rotation", [0, 45, 120])
@pytest.mark.parametrize(
    "board",
    [grid(1), grid(7, 2), morris(), star(), graph({"a": (-0.1, 9), "b": (0, 9), "c": (0, 8)}, [])],
    ids=repr,
)
def test_pieces_stay_inside_the_picture_and_never_overlap(board, rotation):
    scene = filled(board, rotation=rotation)
    _, _, width, height = map(float, parsed(scene).get("viewBox").split())
    assert len(places := centres(scene)) == len(board)
    assert all(50 < x < width - 50 and 50 < y < height - 50 for x, y in places)
    assert all(dist(a, b) > 99 for a, b in combinations(places, 2))


def test_rotation_is_clockwise():
    left, right = centres(filled(grid(2, 1), rotation=90))
    assert (left[0], left[1] + 100) == pytest.approx(right)


def test_each_colour_has_a_paint_and_a_shape_of_its_own():
    usual = ["red", "blue", "yellow", "green", "white", "black", "plain"]
    looks = looks_for([*usual, "orange", "fox", "goose", "player 1", "player 2"]).values()
    assert len({look.paint for look in looks}) == len({look.shape for look in looks}) == 12
    assert len(set(looks_for(f"player {number}" for number in range(30)).values())) == 30


def test_a_match_a_view_a_scene_and_a_board_show_in_a_notebook(noughts):
    match = Match(noughts)
    for shown in (match, match.view(0), match.view(0).scene(), noughts.board):
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("}svg")


def test_a_page_and_a_file_show_the_same_markup():
    drawing, document = parts(FULL), re.sub(r"pegbox-\w{8}-", "\0", FULL.svg())
    wood = drawing["board"]["markup"].partition("</defs>")[2]
    assert len(drawing["art"]) == 9  # two pieces, four marks, a footprint and two arrows
    assert all(markup in document for markup in (wood, *drawing["art"]))
    assert [cell for _, cell, _ in drawing["pieces"]] == ["a1", "b1"]
    assert [cells for _, *cells in drawing["above"] if cells[1]] == [["a1", "c1"], ["c1", "c3"]]


def test_the_key_changes_with_the_wood_and_with_nothing_else():
    def key(**changes):
        return parts(evolve(EMPTY, **changes), with_board=False)["key"]

    assert {key(**{name: DETAILS[name]}) for name in DETAILS if name != "zones"} == {key()}
    zones = [{"zones": (Zone(["a1"], colour),)} for colour in ("red", "blue")]
    others = [{}, *zones, {"style": "holes"}, {"lines": ()}, {"labels": ()}]
    assert len({key(**changes) for changes in others}) == len(others)


def test_an_unknown_colour_keeps_its_look_alone_in_company_and_as_an_icon():
    names = tuple(f"animal {number}" for number in range(6))  # some wish for the same look
    scene = evolve(EMPTY, colours=names)
    cells = (spot.name for spot in EMPTY.cells)
    company = parts(evolve(scene, pieces=tuple(map(Piece, cells, names))))
    for name, art in zip(names, company["art"], strict=True):
        assert parts(evolve(scene, pieces=(Piece("a1", name),)))["art"] == [art]
        assert art in re.sub(r"pegbox-\w{8}-", "\0", icon(Piece("", name), names))


def test_a_seat_without_a_colour_shows_its_number():
    def words(name):
        return list(ElementTree.fromstring(icon(Piece("", name), ["fox"], seat=1)).itertext())

    assert (words("hunter"), words("fox"), words("blue")) == (["2"], [], [])


def test_pieces_that_share_a_cell_all_show():
    assert len(parts(evolve(EMPTY, pieces=(Piece("a1", "red"),) * 3))["art"]) == 3


def test_a_label_beyond_a_sharp_corner_stays_on_the_frame():
    layout = lay_out(Ground.of(Scene.of_board(grid(7, hexagonal=True)), ()), 0)
    assert len(layout.labels) == 14
    for _, place, _ in layout.labels:
        nearest = min(abs(place - cell) for cell in layout.places.values())
        assert nearest < layout.rounding + layout.frame


@pytest.mark.parametrize("rotation", [0, 60, 120])
def test_the_wood_hugs_a_star(rotation):
    board = parts(evolve(Scene.of_board(star(), "holes"), rotation=rotation))["board"]
    assert 13 < board["width"] / board["gap"] < 14  # its longest row has 13 holes
