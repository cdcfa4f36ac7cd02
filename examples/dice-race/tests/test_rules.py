import pegbox as pb
from pegbox_dice_race import HOME, DiceRace, State

RULES = DiceRace()
square = RULES.board.named


def test_the_die_is_rolled_before_anyone_moves():
    match = pb.Match(RULES, seed=1)
    [roll] = match.history
    assert (roll.seat, match.legal()) == (pb.CHANCE, [roll.text.removeprefix("roll:")])


def test_a_bumped_pawn_starts_again():
    state = State((square("2"), square("5 9"), 0, 0), (0, 0, 0, 0), die=3)
    after = RULES.play(state, pb.Move(pb.SLIDE, square("2"), square("5")))
    assert after.pieces[:2] == (square("5"), square("9"))
    assert after.waiting(1) == 1


def test_the_second_pawn_home_wins():
    state = State((0, 0, square("28"), 0), (1, 0, 1, 0), seat=2, die=3)
    [move] = RULES.moves(state)
    assert move.kind == HOME
    assert RULES.outcome(RULES.play(state, move)).winners == (2,)
