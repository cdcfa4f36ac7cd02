"""What a seat sees of the cards, and how the rest might lie."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from pegbox import Cells, Chance, Seat
from pegbox_hearts.cards import DECK, GIFT, HAND, SEATS, State


def seen_by(state: State, viewer: Seat | None) -> State:
    return evolve(state, hands=_own(state.hands, viewer), gifts=_own(state.gifts, viewer))


def _own(cards: tuple[Cells, ...], viewer: Seat | None) -> tuple[Cells, ...]:
    return tuple(cards[seat] if seat == viewer else 0 for seat in range(SEATS))


def unseen(state: State) -> list[int]:
    """How many cards each seat holds that a seen state does not show."""
    return [HAND - (state.hands[seat] | state.played[seat]).bit_count() for seat in range(SEATS)]


def imagined(state: State, known: Iterable[tuple[Cells, Seat]], chance: Chance) -> State:
    """A seen state with its secrets filled in. `known` gives cards with the seat that got them."""
    lacking = list(state.lacking)
    for cards, owner in known:
        lacking = [lacking[seat] | (0 if seat == owner else cards) for seat in range(SEATS)]
    hidden = DECK.cards & ~sum(state.hands) & ~sum(state.played)
    deal = _dealt(hidden, unseen(state), lacking, chance)
    hands = tuple(state.hands[seat] | deal[seat] for seat in range(SEATS))
    gifts = list(state.gifts)
    for seat in range(state.seat if state.is_passing else 0):
        gifts[seat] = gifts[seat] or chance.pick(hands[seat], GIFT)
    return evolve(state, hands=hands, gifts=tuple(gifts))


def _dealt(
    cards: Cells, sizes: Sequence[int], lacking: Sequence[Cells], chance: Chance
) -> list[Cells]:
    """Hands of these sizes, at random, in which no seat holds a card that it is `lacking`."""
    hands: list[Cells] = []
    for size in sizes:
        hands.append(chance.pick(cards & ~sum(hands), size))
    # Dealing afresh until all fits could take very long, so misplaced cards are swapped away.
    while misfits := [seat for seat, hand in enumerate(hands) if hand & lacking[seat]]:
        seat = misfits[chance.below(len(misfits))]
        card = chance.pick(hands[seat] & lacking[seat])
        takers = [other for other, hand in enumerate(hands) if hand and not card & lacking[other]]
        taker = takers[chance.below(len(takers))]
        swapped = card | chance.pick(hands[taker] & ~lacking[seat] or hands[taker])
        hands[seat] ^= swapped
        hands[taker] ^= swapped
    return hands
