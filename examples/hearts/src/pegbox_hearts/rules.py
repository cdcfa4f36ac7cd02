"""The rules of Hearts, for one deal."""

from collections.abc import Iterator
from functools import cached_property

from attrs import evolve, frozen

from pegbox import (
    PLACE,
    Cells,
    Chance,
    Kind,
    Move,
    Moves,
    OptionError,
    Outcome,
    Payoffs,
    Piece,
    Rules,
    Seat,
    Simultaneous,
    View,
    next_seat,
    option,
    replaced,
    subsets,
)
from pegbox_hearts.cards import (
    ALL_POINTS,
    DECK,
    GIFT,
    HAND,
    HEARTS,
    PENALTIES,
    SEATS,
    TWO_OF_CLUBS,
    State,
    added,
    highest,
    holder,
    points,
)
from pegbox_hearts.secrets import imagined, seen_by, unseen

GIVE = Kind("pass:{target}+{target}+{target}")
WAYS = ("none", "left", "across", "right")  # by how many seats the cards travel


@frozen
class Hearts(Rules[State], Simultaneous, Payoffs):
    """Play tricks, and take neither hearts nor the queen of spades."""

    passing: str = option("left", list(WAYS), "Where each player passes three cards")

    board = DECK
    seats = ("south", "west", "north", "east")
    colours = (*seats, "trick")
    kinds = (GIVE, PLACE)
    payoff_range = (-ALL_POINTS, 0)

    @cached_property
    def reach(self) -> int:
        return WAYS.index(self.passing)

    def receiver(self, giver: Seat) -> Seat:
        return (giver + self.reach) % SEATS

    def start(self, chance: Chance) -> State:
        south = chance.pick(DECK.cards, HAND)
        west = chance.pick(DECK.cards ^ south, HAND)
        north = chance.pick(DECK.cards ^ south ^ west, HAND)
        return self.after_deal((south, west, north, DECK.cards ^ south ^ west ^ north))

    def arrange(self, pieces: tuple[Cells, ...], seat: Seat) -> State:
        if any(hand.bit_count() != HAND for hand in pieces[:SEATS]):
            raise OptionError(f"a set-up is a whole deal, with {HAND} cards for each seat")
        return self.after_deal(pieces[:SEATS])

    def after_deal(self, hands: tuple[Cells, ...]) -> State:
        if self.reach:
            return State(hands, is_passing=True)
        return State(hands, holder(TWO_OF_CLUBS, hands))

    def is_sealed(self, state: State) -> bool:
        return state.is_passing

    def duties(self, state: State) -> tuple[Cells, Cells]:
        """The cards that a seat must play from if it can, and those to turn to if it cannot."""
        if state.suit:
            return state.suit, DECK.cards & ~PENALTIES if state.is_first_trick else DECK.cards
        if state.is_first_trick:
            return TWO_OF_CLUBS, DECK.cards
        return DECK.cards if state.are_hearts_broken else DECK.cards & ~HEARTS, DECK.cards

    def playable(self, state: State) -> Cells:
        hand = state.hands[state.seat]
        first, second = self.duties(state)
        return hand & first or hand & second or hand

    def moves(self, state: State) -> Iterator[Move | Moves]:
        if state.is_passing:
            for gift in subsets(state.hands[state.seat], GIFT):
                yield Move(GIVE, target=gift)
        else:
            yield Moves(PLACE, targets=self.playable(state))

    def play(self, state: State, move: Move) -> State:
        if move.kind == GIVE:
            return self.after_gift(state, move.target)
        state = self.after_card(state, move.target)
        if state.trick.bit_count() < SEATS:
            return state
        taker = holder(highest(state.trick & state.suit), state.played)
        return evolve(state, taken=added(state.taken, taker, state.trick), suit=0, seat=taker)

    def after_gift(self, state: State, gift: Cells) -> State:
        gifts = replaced(state.gifts, state.seat, gift)
        if not all(gifts):
            return evolve(state, gifts=gifts, seat=state.seat + 1)
        hands = tuple(
            state.hands[seat] ^ gifts[seat] | gifts[(seat - self.reach) % SEATS]
            for seat in range(SEATS)
        )
        return State(hands, holder(TWO_OF_CLUBS, hands))

    def after_card(self, state: State, card: Cells) -> State:
        seat = state.seat
        first, second = self.duties(state)
        lacking = 0 if card & first else first if card & second else first | second
        return evolve(
            state,
            hands=replaced(state.hands, seat, state.hands[seat] ^ card),
            played=added(state.played, seat, card),
            lacking=added(state.lacking, seat, lacking),
            trick=state.trick | card if state.suit else card,
            suit=state.suit or DECK.row(card),
            seat=next_seat(seat, SEATS),
        )

    def outcome(self, state: State) -> Outcome | None:
        if sum(state.taken) != DECK.cards:
            return None
        taken = tuple(points(cards) for cards in state.taken)
        if ALL_POINTS in taken:
            scores = tuple(own - ALL_POINTS for own in taken)
            return Outcome.by_score(scores, "every penalty card taken, which shoots the moon")
        return Outcome.by_score(tuple(-own for own in taken), "the fewest penalty points")

    def explain(self, state: State, move: Move) -> str:
        if state.is_passing != (move.kind == GIVE):
            return "pass three cards first" if state.is_passing else "play one card"
        if missing := DECK.names(move.target & ~state.hands[state.seat]):
            return f"you do not hold the {Piece.card(missing[0]).words}"
        if state.hands[state.seat] & state.suit:
            return "you must follow suit"
        if state.suit:
            return "no heart, nor the queen of spades, may fall on the first trick"
        if state.is_first_trick:
            return "the two of clubs leads the first trick"
        return "hearts may not be led until one has been played, or the queen of spades"

    # Secrets

    def seen(self, state: State, seat: Seat | None) -> State:
        return seen_by(state, seat)

    def seen_move(self, state: State, move: Move, seat: Seat | None) -> str:
        is_hidden = move.kind == GIVE and seat != self.receiver(state.seat)
        return "pass:?" if is_hidden else self.notation.text(move)

    def unseen_cards(self, state: State, seat: Seat | None) -> list[int]:
        return unseen(state)

    def imagine(self, view: View[State], chance: Chance) -> State:
        return imagined(view.state, self.known_cards(view), chance)

    def known_cards(self, view: View[State]) -> Iterator[tuple[Cells, Seat]]:
        """Cards that the viewer knows to have reached a seat's hand, with that seat."""
        if view.state.is_passing:
            return
        if not any(view.state.played):
            yield TWO_OF_CLUBS, view.state.seat
        for step in view.history:
            if step.move and step.move.kind == GIVE:
                yield step.move.target, self.receiver(step.seat)
