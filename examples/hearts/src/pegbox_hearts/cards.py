"""The cards of Hearts, and where they lie."""

from attrs import frozen

from pegbox import Cells, Seat, deck, nth, replaced

DECK = deck()
SEATS, HAND, GIFT = 4, 13, 3
TWO_OF_CLUBS, QUEEN_OF_SPADES = DECK.cell("2C"), DECK.cell("QS")
HEARTS = DECK.row(DECK.cell("2H"))
PENALTIES = HEARTS | QUEEN_OF_SPADES
ALL_POINTS = 26
NONE_EACH = (0,) * SEATS


@frozen
class State:
    """Each tuple holds a set of cards for each seat."""

    hands: tuple[Cells, ...]
    seat: Seat = 0
    is_passing: bool = False
    gifts: tuple[Cells, ...] = NONE_EACH  # chosen to be passed, and still in the hand
    played: tuple[Cells, ...] = NONE_EACH
    taken: tuple[Cells, ...] = NONE_EACH
    lacking: tuple[Cells, ...] = NONE_EACH  # what its play has shown that a seat does not hold
    trick: Cells = 0  # a whole trick stays on the table until the next lead
    suit: Cells = 0  # all the cards of the suit that was led, or none before a lead

    @property
    def pieces(self) -> tuple[Cells, ...]:
        return (*self.hands, self.trick)

    @property
    def is_first_trick(self) -> bool:
        return not any(self.taken)

    @property
    def are_hearts_broken(self) -> bool:
        return sum(self.played) & PENALTIES != 0


def points(cards: Cells) -> int:
    return (cards & HEARTS).bit_count() + (13 if cards & QUEEN_OF_SPADES else 0)


def highest(cards: Cells) -> Cells:
    """The highest of some cards of one suit."""
    return nth(cards, cards.bit_count() - 1)


def holder(card: Cells, hands: tuple[Cells, ...]) -> Seat:
    return sum(seat for seat in range(SEATS) if hands[seat] & card)


def added(hands: tuple[Cells, ...], seat: Seat, cards: Cells) -> tuple[Cells, ...]:
    return replaced(hands, seat, hands[seat] | cards)
