"""Advice for bots in Hearts: get rid of high cards, and stay under the trick."""

from collections.abc import Iterator

from attrs import frozen

from pegbox import PLACE, Advice, Cells, Chance, Move, each, nth, subsets
from pegbox.search import NO_MOVE
from pegbox_hearts.cards import DECK, GIFT, HAND, HEARTS, QUEEN_OF_SPADES, State, highest
from pegbox_hearts.rules import GIVE, Hearts

TOP_SPADES = DECK.named("QS KS AS")
LOW_SPADES = DECK.row(QUEEN_OF_SPADES) & ~TOP_SPADES
WORTH_PASSING = 5  # cards, of which any three are tried
AT_RANDOM = 6  # a rollout plays one card in so many without thought


@frozen
class HeartsAdvice(Advice[State]):
    rules: Hearts

    def candidates(self, state: State) -> Iterator[Move]:
        if state.is_passing:
            for gift in subsets(riskiest(state.hands[state.seat], WORTH_PASSING), GIFT):
                yield Move(GIVE, target=gift)

    def rollout(self, state: State, chance: Chance) -> Move:
        if state.is_passing:
            return Move(GIVE, target=riskiest(state.hands[state.seat], GIFT))
        cards = self.rules.playable(state)
        if not cards:
            return NO_MOVE
        card = chance.pick(cards) if chance.below(AT_RANDOM) == 0 else careful(state, cards, chance)
        return Move(PLACE, target=card)


def careful(state: State, cards: Cells, chance: Chance) -> Cells:
    """Lead low, follow with the highest card that loses, and discard the riskiest."""
    if not state.suit:
        suit = DECK.row(chance.pick(cards & ~TOP_SPADES or cards))
        return nth(cards & suit, 0)
    if not cards & state.suit:
        return riskiest(cards, 1)
    best = highest(state.trick & state.suit)
    if losers := sum(card for card in each(cards) if card < best):
        return losers & QUEEN_OF_SPADES or highest(losers)
    cards = cards & ~QUEEN_OF_SPADES or cards
    return highest(cards) if state.trick.bit_count() == 3 else nth(cards, 0)


def riskiest(cards: Cells, count: int) -> Cells:
    found = 0
    for _ in range(count):
        worst = nth(cards & ~found, 0)
        for card in each(cards & ~found):
            worst = card if risk(card) > risk(worst) else worst
        found |= worst
    return found


def risk(card: Cells) -> int:
    """Low spades are the least risky of all, as they guard against the queen."""
    rank = DECK.index(card) % HAND
    if card & TOP_SPADES:
        return 40 if card == QUEEN_OF_SPADES else 20 + rank
    return rank - 10 if card & LOW_SPADES else rank + 2 if card & HEARTS else rank
