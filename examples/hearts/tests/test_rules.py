import pytest

from pegbox import Chance, Match, MoveError, OptionError
from pegbox_hearts.cards import DECK
from pegbox_hearts.rules import Hearts

MIXED = {
    "south": "C:2A D:23456 H:23 S:2345",
    "west": "C:345678 D:789 H:456 S:6",
    "north": "C:9TJQK D:TJQKA H:789",
    "east": "H:TJQKA S:789TJQKA",
}
A_SUIT_EACH = {seat: f"{suit}:23456789TJQKA" for seat, suit in zip(MIXED, "CDHS", strict=True)}


def deal(hands, moves="", passing="none"):
    def cards(hand):
        return ",".join(rank + suit[0] for suit in hand.split() for rank in suit[2:])

    setup = " ".join(f"{seat}={cards(hand)}" for seat, hand in hands.items())
    match = Match(Hearts(passing=passing), setup=setup)
    for move in moves.split():
        match.play(move)
    return match


def passed():
    match = deal(MIXED, passing="left")
    for seat, gift in [(2, "9C+TD+7H"), (0, "2C+2H+3H"), (3, "QS+KS+AS"), (1, "4H+5H+6H")]:
        assert seat in match.movers
        match.play(f"pass:{gift}", seat)
    return match


def test_all_pass_at_once_and_then_the_two_of_clubs_leads():
    match = passed()
    assert (match.turn, match.legal()) == (1, ["2C"])
    assert {"QS", "KS", "AS"} <= match.view(0).pieces.keys()


def test_a_seat_sees_only_what_it_gave_and_got():
    texts = [step.text for step in passed().view(0).history]
    assert texts == ["pass:2C+2H+3H", "pass:?", "pass:?", "pass:QS+KS+AS"]


def test_the_highest_card_of_the_suit_takes_the_trick():
    assert deal(MIXED, "2C 3C KC AS").turn == 2


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("AC", "two of clubs leads"),
        ("2C 7D", "follow suit"),
        ("2C 9C", "do not hold the 9 of clubs"),
        ("2C 3C KC QS", "first trick"),
        ("2C 3C KC AH", "first trick"),
        ("2C 3C KC AS 7H", "may not be led"),
    ],
)
def test_a_refusal_says_why(moves, why):
    with pytest.raises(MoveError, match=why):
        deal(MIXED, moves)


@pytest.mark.parametrize("discard", ["AH", "QS"])
def test_a_penalty_card_breaks_hearts(discard):
    assert "2H" in deal(MIXED, f"2C 3C KC AS QC {discard} AC 4C").legal()


def test_a_hand_of_hearts_may_play_one_on_the_first_trick():
    assert len(deal(A_SUIT_EACH, "2C 2D").legal()) == 13


def test_shooting_the_moon_costs_all_the_others():
    match = deal(A_SUIT_EACH)
    while not match.outcome:
        match.play(match.legal()[0])
    assert (match.outcome.winners, match.payoffs) == ((0,), (0, -26, -26, -26))


def test_imagined_hands_keep_to_what_the_seat_knows():
    match, chance = passed(), Chance(1)
    for move in ["2C", "TC", "9C", "AC", "2D", "7D", "JD", "TD", "QD", "AH"]:
        match.play(move)
    worlds = [match.view(0).imagine(chance).hands for _ in range(30)]
    assert len(set(worlds)) == 30
    for hands in worlds:
        assert hands[1] & DECK.named("2H 3H") == DECK.named("2H 3H")
        assert not hands[3] & DECK.row(DECK.cell("2D"))
        assert [hand.bit_count() for hand in hands] == [11, 11, 10, 10]


def test_a_set_up_is_a_whole_deal():
    with pytest.raises(OptionError, match="13 cards"):
        deal({"south": "C:23"})
