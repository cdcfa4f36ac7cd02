import random

import chess
import pytest

import pegbox as pb
from pegbox_kit import position

RULES = pb.load("chess")
# The Chess Programming Wiki's positions, each with a depth and its published count.
PERFT = [
    (chess.STARTING_FEN, 5, 4_865_609),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3_894_594),
]


def played(moves, setup=None, rules=RULES):
    match = pb.Match(rules, setup=setup)
    for move in moves.split():
        match.play(move)
    return match


@pytest.mark.parametrize(("fen", "depth", "count"), PERFT)
def test_published_perft(fen, depth, count):
    engine = pb.engine(RULES)
    if engine.name != "native":
        pytest.skip("these counts take minutes without machine code")
    assert engine.perft(depth, played("", fen).state) == count


@pytest.mark.parametrize("seed", range(len(PERFT)))
def test_random_games_agree_with_python_chess(seed):
    chooser, board = random.Random(seed), chess.Board(PERFT[seed][0])
    match = played("", board.fen())
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        view, moves = match.view(match.turn), list(board.legal_moves)
        assert view.as_setup == board.fen()
        assert len(view.legal) == len(moves)
        if board.ply() % 5 == 0:
            assert sorted(view.written.values()) == sorted(map(board.san, moves))
        move = chooser.choice(moves)
        match.play(chooser.choice([board.san(move), board.lan(move), move.uci()]))
        board.push(move)
    assert match.outcome.winners == ((1 - match.state.seat,) if board.is_checkmate() else ())


def test_checkmate():
    match = position(
        RULES,
        """
        . . . . R
        . K . . .
        . . . . .
        . k . . .
        """,
    )
    match.play("Re1")
    assert (match.outcome.winners, match.outcome.reason) == ((0,), "checkmate")


@pytest.mark.parametrize(
    ("setup", "moves", "reason"),
    [
        ("7k/8/5K2/6Q1/8/8/8/8", "Qg6", "stalemate"),
        ("7k/8/8/8/8/8/r7/K5N1", "Kxa2", "too few pieces"),
        ("5b1k/8/8/8/8/8/r7/K1B5", "Kxa2", "too few pieces"),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2", "50 moves"),
        (None, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "three times"),
        (None, "e4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1", "three times"),  # no pawn could take on e3
    ],
)
def test_draws(setup, moves, reason):
    outcome = played(moves, setup).outcome
    assert not outcome.winners
    assert reason in outcome.reason


@pytest.mark.parametrize("setup", ["4b2k/8/8/8/8/8/8/K1B5", "7k/8/8/8/8/8/8/KNN5"])
def test_play_goes_on_while_a_mate_is_possible(setup):
    assert played("", setup).outcome is None


def test_checkmate_on_the_fiftieth_move_wins():
    assert played("Rb8", "7k/8/6K1/8/8/8/8/1R6 w - - 99 80").outcome.winners == (0,)


def test_a_position_with_other_rights_is_no_repetition():
    assert played("Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 Rg1 Ng8 Rh1 Nf6").outcome is None


def test_play_on_waits_for_75_moves():
    rules = pb.load("chess", play_on=True)
    assert played("Nf3 Nf6 Ng1 Ng8 " * 3, rules=rules).outcome is None
    assert "75" in played("Rb2 Kg8", "7k/8/8/8/8/8/8/KR6 w - - 148 90", rules).outcome.reason


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("bxc3", "b2-c3"),
        ("Bxc3", "e1-c3"),
        ("bd2", "e1-d2"),
        ("B3", "b2-b3"),
        ("nf3!?", "g1-f3"),
        ("G1F3", "g1-f3"),
        ("a8N", "a7-a8=N"),
        ("a7a8b", "a7-a8=B"),
    ],
)
def test_moves_may_be_typed_loosely(typed, meant):
    assert played(typed, "8/P6k/8/8/8/2p5/1P6/K3B1N1").history[0].text == meant


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Nb3", "which you mean: a1-b3 or c1-b3"),
        ("Qd4", "no queen can go to d4"),
        ("a8", "say what the pawn becomes"),
        ("e2d3", "leave your king in check"),
        ("a1a2", "knight on a1 cannot go to a2"),
        ("0-0", "to castle"),
        ("d4d5", "no piece on d4"),
    ],
)
def test_a_refusal_says_why(typed, reason):
    with pytest.raises(pb.MoveError, match=reason):
        played(typed, "4rrk1/P7/8/8/8/8/4B3/N1N1K2R w K")


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ("8/8/8", "8 ranks"),
        ("7k/8/8/8/8/8/8/K8", "'K8'"),
        ("7k/8/8/8/8/8/8/KX6", "'KX6'"),
        ("7k/8/8/8/8/8/8/K7 x", "side to move"),
        ("7k/8/8/8/8/8/8/K7 w - - -1", "clock"),
        ("7k/8/8/8/8/8/8/K7 w - - 0 1 2", "six fields"),
        ("7k/8/8/8/8/8/8/8", "one king"),
        ("7k/8/8/8/8/8/8/KP6", "no pawn"),
        ("7k/8/8/8/8/8/8/K6R w", "not to move is in check"),
    ],
)
def test_a_wrong_fen_is_refused(setup, reason):
    with pytest.raises(pb.OptionError, match=reason):
        played("", setup)


def test_rights_that_the_pieces_cannot_have_are_dropped():
    view = played("", "r2k3r/8/8/3P4/8/8/8/4K2R w KQkq e6").view(0)
    assert view.as_setup == "r2k3r/8/8/3P4/8/8/8/4K2R w K - 0 1"
