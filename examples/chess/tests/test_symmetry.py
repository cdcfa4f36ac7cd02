import pegbox
from pegbox.symmetry import symmetries


def test_castling_leaves_chess_without_a_mirror():
    assert len(symmetries(pegbox.load("chess"))) == 1
