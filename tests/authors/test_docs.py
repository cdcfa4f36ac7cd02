"""The authors' pages work to the letter."""

from zipfile import ZipFile


def test_the_tutorial(author):
    # The environment has pegbox already, and test_new.py runs the server and tox.
    author.follow("tutorial.md", skipping=("pip install . pytest tox", "pegbox serve", "tox"))
    [wheel] = (author.folder / "dist").iterdir()
    with ZipFile(wheel) as archive:
        assert archive.read("pegbox_hex/rules.md").startswith(b"# Hex\n\nTake turns")
        assert archive.read("pegbox_hex/hex.weights").startswith(b"pegbox weights")
    assert "swap=true" in (author.folder / "playtest-hex.html").read_text("utf-8")


def test_the_how_tos(author):
    author.follow("how-to.md")


def test_the_kits_page(author):
    author.follow("kit.md")


def test_the_how_tos_for_pieces(author):
    author.follow("pieces.md")


def test_the_page_on_moves(author):
    author.follow("moves.md")
