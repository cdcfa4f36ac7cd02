import pytest

from pegbox import CHANCE, Chance, Match, MoveError, Outcome
from pegbox_gaya.rules import Gaya
from pegbox_kit import perft

# Player 1 sees red, red, blue, red on a1 to d1, and has made their far faces all red.
FOUR_RED_BEHIND = "a1=RR f6=BB b1=RR f4=BB c1=BR e6=BB d1=RR d4=BB"
# Player 1 sees four red on a1 to d1, and one of them is blue behind.
FOUR_RED_IN_FRONT = "a1=RR f6=BB b1=RR f4=BB c1=RB e6=BB d1=RR d4=BB"


def play(moves, **options):
    match = Match(Gaya(first=0, **options))
    for move in moves.split():
        match.play(move)
    return match


def test_a_lot_decides_who_starts_unless_a_seat_is_named():
    matches = [Match(Gaya(), seed) for seed in range(20)]
    assert {match.turn for match in matches} == {0, 1}
    assert {match.history[0].seat for match in matches} == {CHANCE}
    assert {Match(Gaya(first=1), seed).turn for seed in range(20)} == {1}


@pytest.mark.parametrize("size", [5, 9])
def test_any_pin_goes_in_any_hole(size):
    assert len(play("", size=size).legal()) == 4 * size * size


@pytest.mark.parametrize(
    ("moves", "sort"),
    [
        ("a1=BB flip:a1 b1=BB", "blue/blue"),
        ("a1=RR b1=RR flip:a1 c1=RR", "red/red"),
        ("a1=RB flip:a1 a3=BR flip:a1 a5=RB flip:a1 c1=BR flip:a1 c3=RB", "red/blue"),
        ("a1=RR flip:a1 a3=RR flip:a1 a5=RR flip:a1 c1=RR flip:a1 c3=RR flip:a1 c5=RR", "red/red"),
    ],
)
def test_a_hand_holds_five_of_its_own_colour_four_mixed_and_one_other(moves, sort):
    *allowed, one_too_many = moves.split()
    match = play(" ".join(allowed))
    with pytest.raises(MoveError, match=f"you have no {sort} pin left"):
        match.play(one_too_many)


def test_each_seat_sees_only_its_own_face_of_a_pin():
    match = play("c3=RB d4=BB flip:d4 a1=RB")
    assert match.view(1).pieces == {"c3": "blue", "d4": "blue", "a1": "red"}
    assert match.view(0).pieces == {"c3": "red", "d4": "blue", "a1": "blue"}
    assert match.view(None).pieces == dict.fromkeys(["c3", "d4", "a1"], "plain")


def test_either_player_may_flip_any_pin():
    match = play("c3=RB flip:c3")
    assert (match.view(0).pieces, match.view(1).pieces) == ({"c3": "blue"}, {"c3": "red"})


def test_the_history_hides_the_face_that_the_viewer_did_not_see():
    match = play("c3=RB")
    assert [match.view(seat).history[0].text for seat in (0, 1, None)] == [
        "c3=RB",
        "c3=?B",
        "c3=??",
    ]


def test_a_far_face_is_secret_until_its_pin_is_flipped():
    assert play("c3=RB").view(1) == play("c3=BB").view(1)
    assert play("c3=RB flip:c3").view(1).state != play("c3=BB flip:c3").view(1).state


def test_far_faces_show_only_with_the_memory_aid_or_at_the_end():
    def backs(scene):
        return {piece.cell: piece.back for piece in scene.pieces}

    match = play("c3=RB d4=BB")
    assert backs(match.view(0).scene()) == {"c3": None, "d4": None}
    assert backs(match.view(0).scene(aid=True)) == {"c3": "blue", "d4": None}
    assert match.view(0).scene(aid=True).reverse is None
    match.resign()
    reverse = match.view(0).scene().reverse
    assert {piece.cell: piece.colour for piece in reverse.pieces} == {"c3": "blue", "d4": "blue"}


def test_the_second_player_sees_the_board_mirrored():
    match = play("")
    assert [match.view(seat).scene().cells[0].x for seat in (0, 1)] == [0, 5]


def test_an_imagined_world_respects_the_opponents_hand():
    view = play("a1=RB f6=BB b3=RB f4=BB c5=RB").view(1)
    hidden_blue = {view.imagine(Chance(seed)).sides[0].blue.bit_count() for seed in range(60)}
    assert hidden_blue == {2, 3}  # the viewer's two, and at most the one blue/blue pin


def test_five_on_your_own_side_win_at_once():
    match = play(f"{FOUR_RED_IN_FRONT} e1=RB")
    assert match.outcome == Outcome.win(0, "five in a row on their own side")


def test_five_on_both_sides_win_for_the_mover():
    assert play("a1=RB b1=BR c1=RB d1=BR e1=RB").outcome.winners == (0,)


def test_a_pin_in_a_line_of_five_offers_a_claim():
    match = play(f"{FOUR_RED_BEHIND} e1=RB")
    assert (match.turn, match.legal()) == (0, ["claim:a1-e1", "done"])
    match.play("done")
    match.play("f1=BR")
    assert (match.turn, match.legal()) == (1, ["claim:b1-f1", "done"])


def test_a_pin_elsewhere_offers_no_claim():
    assert play(f"{FOUR_RED_BEHIND} e1=RB done a6=BB").turn == 0


@pytest.mark.parametrize("claim", ["claim:a1-e1", "CLAIM:E1-A1"])
def test_a_right_claim_on_the_far_side_wins(claim):
    assert play(f"{FOUR_RED_BEHIND} e1=RR {claim}").outcome.winners == (0,)


def test_a_wrong_claim_loses():
    match = play("a1=RR f6=BB b1=RR f4=BB c1=BR e6=BB d1=RB d4=BB e1=RR claim:a1-e1")
    assert match.outcome == Outcome.win(1, "the claim of player 1 is wrong")


def test_a_flip_can_be_followed_by_a_claim():
    assert play(f"{FOUR_RED_BEHIND} e1=RB done a6=BB flip:e1 claim:a1-e1").outcome.winners == (0,)


@pytest.mark.parametrize(
    ("holes", "claim"), [("a5 a4 a3 a2 a1", "claim:a1-a5"), ("e1 d2 c3 b4 a5", "claim:a5-e1")]
)
def test_a_claim_is_listed_from_its_lower_column_or_row(holes, claim):
    assert play(" ".join(f"{hole}=RB" for hole in holes.split())).legal() == [claim, "done"]


def test_an_unclaimed_five_on_the_far_side_wins_for_the_opponent():
    assert play(f"{FOUR_RED_BEHIND} e1=RR done").outcome.winners == (1,)


def test_forty_turns_without_a_placement_are_a_draw():
    match = play("a1=RB " + "flip:a1 " * 39 + "b1=RB " + "flip:a1 " * 40)
    assert match.outcome == Outcome.draw("forty turns have gone by without a new pin")


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("a1=RR a1=BB", "a1 already holds a pin"),
        ("flip:a1", "there is no pin in a1"),
        ("done", "place or flip a pin first"),
        ("lot:player2", "the lot has been drawn"),
        (f"{FOUR_RED_BEHIND} e1=RR a6=RB", "first claim a row on the far side, or say done"),
        (f"{FOUR_RED_BEHIND} e1=RR claim:b1-f1", "both ends of five pins in a row through e1"),
    ],
)
def test_an_illegal_move_is_explained(moves, message):
    with pytest.raises(MoveError, match=message):
        play(moves)


def test_perft():
    assert perft(Gaya(first=0), 2) == [144, 20304]
