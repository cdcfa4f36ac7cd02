import pickle
import random

import pytest

from pegbox import (
    Chance,
    Counts,
    Lineup,
    NotFoundError,
    OptionError,
    PieceType,
    RulesError,
    deck,
    each,
    grid,
    piece_types,
)

BOARD = grid(12)
A1, B1, C1 = map(BOARD.cell, ("a1", "b1", "c1"))


def test_counts_agree_with_a_dict_of_numbers():
    dice, counts, numbers = random.Random(1), Counts(), dict.fromkeys(each(BOARD.cells), 0)
    for _ in range(100):
        count = dice.randint(-40, 80)
        cells = sum(c for c, n in numbers.items() if 0 <= n + count <= 255 and dice.random() < 0.3)
        counts = counts.plus(cells, count)
        numbers |= {cell: numbers[cell] + count for cell in each(cells)}
        assert counts[cells] == sum(numbers[cell] for cell in each(cells))
        assert counts.at_least(count) == sum(c for c, n in numbers.items() if n and n >= count)
        assert counts.exactly(count) == sum(c for c, n in numbers.items() if n and n == count)
    assert {cell: counts[cell] for cell in numbers} == numbers
    assert (counts.at_least(256), counts.exactly(256)) == (0, 0)


def test_counts_move_and_clear():
    counts = BOARD.counted("a1:5, b1").moved(A1, C1, 2)
    assert counts == BOARD.counted("a1:3 b1 c1 c1")
    assert counts.without(A1 | B1).cells == C1


@pytest.mark.parametrize("count", [-2, 255, 256, -256, 512])
def test_a_count_stays_within_its_limits(count):
    with pytest.raises(RulesError, match="between 0 and 255"):
        Counts().plus(A1).plus(A1, count)


@pytest.mark.parametrize("text", ["a1:256", "a1:200 a1:56", "a1:-1", "a1:", "a1:" + "9" * 5000])
def test_a_list_of_counts_is_checked(text):
    with pytest.raises(OptionError, match="from 0 to 255"):
        BOARD.counted(text)
    with pytest.raises(NotFoundError, match="z1"):
        BOARD.counted("z1:3")


def test_a_lineup_keeps_owner_and_kind_together():
    lineup = Lineup.empty(2, 3).placed(A1 | B1, 0, 2).placed(C1, 1, 1).moved(A1, C1)
    assert list(lineup) == [0, 0, B1 | C1, 0, 0, 0] == [lineup[n] for n in range(6)]
    assert (lineup.owner_at(C1), lineup.kind_at(C1), lineup.kind_at(A1)) == (0, 2, -1)
    assert Lineup.of(tuple(lineup)) == lineup
    assert lineup.without(B1).occupied == C1


def test_types_of_piece_are_their_names_and_have_letters_of_their_own():
    chess = piece_types(("white", "black"), {"king": "K♚", "rook": "R"})
    assert chess == ("white king", "white rook", "black king", "black rook")
    assert [sort.letter + sort.sign for sort in chess] == ["K♚", "RR", "k♚", "rR"]
    assert [sort.letter for sort in piece_types(("blue", "black"), {"spy": "1"})] == ["b1", "l1"]
    assert vars(pickle.loads(pickle.dumps(chess[2]))) == vars(chess[2])


def test_an_unfit_type_of_piece_is_refused():
    with pytest.raises(RulesError, match="letter of its own"):
        piece_types(("white",), {"king": "K", "knight": "K"})
    with pytest.raises(RulesError, match="did you mean seed"):
        PieceType("", "seed", shape="seeds")


def test_chance_deals_different_cards():
    cards, chance = deck().cards, Chance(1)
    hand = chance.pick(cards, 13)
    assert (hand.bit_count(), hand | chance.pick(cards & ~hand, 39)) == (13, cards)
