"""Random deals agree with OpenSpiel's, card by card."""

import random

import pytest

from pegbox import Match
from pegbox_hearts.cards import DECK
from pegbox_hearts.rules import WAYS, Hearts

pyspiel = pytest.importorskip("pyspiel")
CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]  # in OpenSpiel's order


def dealt_alike(match, way):
    peer = pyspiel.load_game("hearts").new_initial_state()
    peer.apply_action(WAYS.index(way))
    for one_each in zip(*map(DECK.names, match.state.hands), strict=True):
        for card in one_each:
            peer.apply_action(CARDS.index(card))
    return peer


@pytest.mark.parametrize("way", WAYS)
def test_random_deals(way):
    chooser = random.Random(way)
    for seed in range(8):
        match = Match(Hearts(passing=way), seed=seed)
        peer = dealt_alike(match, way)
        for seat in match.movers if way != "none" else ():
            gift = chooser.sample(DECK.names(match.state.hands[seat]), 3)
            match.play("pass:" + "+".join(gift), seat)
            for card in gift:
                peer.apply_action(CARDS.index(card))
        while not peer.is_terminal():
            assert match.turn == peer.current_player()
            assert set(match.legal()) == {CARDS[action] for action in peer.legal_actions()}
            card = chooser.choice(match.legal())
            match.play(card)
            peer.apply_action(CARDS.index(card))
        assert [26 + payoff for payoff in match.payoffs] == peer.returns()
