"""Names, tags and comments stay text, however much they look like a format's own syntax."""

import pytest

import pegbox

TEXTS = [
    'a"] [Result "64-0',
    "a\N{RIGHT DOUBLE QUOTATION MARK}] b",
    "ends in \\",
    "long" * 400,
    '"3,4"',
    ",3,4",
    "a,1",
    "(;AB[x",
    "(;GM[1];B[aa])",
    "[Event \N{LEFT DOUBLE QUOTATION MARK}x\N{RIGHT DOUBLE QUOTATION MARK}]",
]


def opened(game, info, **options):
    match = pegbox.Match(pegbox.load(game, **options))
    match.play("f5")
    match.info = info
    return match


@pytest.mark.parametrize("name", ["sgf", "pgn"])
@pytest.mark.parametrize("text", TEXTS, ids=lambda text: text[:20])
def test_names_and_tags_read_back(read, write, name, text):
    info = {"names": [text, "White"], "tags": {"Event": text}}
    assert read(write(name, opened("reversi", info, opening="othello")).data).info == info


@pytest.mark.parametrize("text", ["(;AB[x", 'see\n{"format": "pegbox"}'])
def test_sgf_comments_read_back(read, write, text):
    match = read(write("sgf", opened("go", {"comments": {"1": text}})).data)
    assert match.info["comments"] == {"1": text}


@pytest.mark.parametrize("text", TEXTS, ids=lambda text: text[:20])
def test_psq_keeps_a_name_or_says_that_it_does_not(read, write, steps, text):
    written = write("psq", opened("gomoku", {"names": [text, "White"]}))
    match = read(written.data)
    assert steps(match) == "f5"
    assert ("names" in match.info) != bool(written.dropped)


@pytest.mark.parametrize("tag", ["event", "RESULT", "Black", "FEN"])
def test_a_tag_cannot_stand_in_for_one_of_pgns_own(read, write, steps, tag):
    written = write("pgn", opened("reversi", {"tags": {tag: "x"}}, opening="othello"))
    assert steps(read(written.data)) == "f5"
    assert written.dropped == (f"the tag {tag} was left out",)
