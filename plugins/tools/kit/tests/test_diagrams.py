from inspect import cleandoc

import pytest

import pegbox as pb
from pegbox_kit import diagram, perft, position

MORRIS = """
    X-----.-----O
    | X---.---O |
    | | .-.-. | |
    .-.-X   O-.-.
    | | .-.-. | |
    | .---.---. |
    .-----.-----.
"""


def test_the_lines_of_a_drawing_are_decoration():
    match = position(pb.load("morris"), MORRIS, turn="black")
    white, black = dict.fromkeys(["a7", "b6", "c4"], "white"), ["g7", "f6", "e4"]
    assert match.view(0).pieces == white | dict.fromkeys(black, "black")
    assert match.turn == 1


def test_a_small_diagram_sits_at_the_bottom_left_and_takes_initials_and_a_legend():
    rules = pb.load("chinese-checkers", players=6)
    match = position(rules, "y . k \n O g \n X", legend={"k": "black"})
    colours = {"a1": "red", "b1": "blue", "b2": "green", "c1": "yellow", "c3": "black"}
    assert match.view(0).pieces == colours


def test_a_diagram_reads_back():
    match = position(pb.load("morris"), MORRIS)
    assert diagram(match) == cleandoc("""
        X     .     O
          X   .   O
            . . .
        . . X   O . .
            . . .
          .   .   .
        .     .     .
    """)
    star = pb.Match(pb.load("chinese-checkers", players=6))
    assert position(star.rules, diagram(star)).state == star.state


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        (".\n" * 8, "8 rows, and the board only 7"),
        (". . . .", "row 1 of the diagram has 4 cells"),
        ("X ? O", r"holds '\?'; use . \(empty\), X \(white\)"),
    ],
)
def test_a_diagram_that_does_not_fit_is_refused(picture, message):
    with pytest.raises(pb.OptionError, match=message):
        position(pb.load("morris"), picture)


def test_perft_counts_from_the_start_or_from_a_match():
    match = pb.Match(pb.load("morris"))
    assert perft(match.rules, 3) == [24, 552, 12144]
    match.play("a1")
    assert perft(match, 2) == [23, 23 * 22]
