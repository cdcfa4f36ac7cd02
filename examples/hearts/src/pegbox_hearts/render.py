"""The picture of a game of Hearts: four hands, with the trick between them."""

from attrs import evolve

from pegbox import Cells, Piece, Scene, Score, Tray, View
from pegbox_hearts.cards import DECK, SEATS, State, points
from pegbox_hearts.rules import GIVE
from pegbox_hearts.secrets import unseen

_SUITS = {"C": "clubs", "D": "diamonds", "S": "spades", "H": "hearts"}  # black and red by turns
_WAYS = {"left": "to the left", "across": "across", "right": "to the right"}


def render(view: View[State]) -> Scene:
    state, received = view.state, _received(view)
    trays = [
        Tray(seat, "hand", _cards(state.hands[seat], received), hidden)
        for seat, hidden in enumerate(unseen(state))
    ]
    trick = state.trick or _last_trick(view)
    trays += [
        Tray(seat, "played" if state.trick else "last trick", _spent(card, state), in_middle=True)
        for seat in range(SEATS)
        if (card := trick & state.played[seat])
    ]
    if view.outcome and view.outcome.scores:
        scores = list(view.outcome.scores)
    else:
        scores = [-points(cards) for cards in state.taken]
    return Scene.of(
        view,
        trays=trays,
        scores=[Score(seat, score) for seat, score in enumerate(scores)],
        prompt=_prompt(view),
    )


def _cards(hand: Cells, marked: Cells) -> list[Piece]:
    names = [name for suit in _SUITS for name in DECK.names(hand) if name.endswith(suit)]
    return [evolve(Piece.card(name), marked=bool(DECK.cell(name) & marked)) for name in names]


def _last_trick(view: View[State]) -> Cells:
    """It stays in sight until the next lead, or nobody would see its fourth card."""
    moves = (step.move for step in view.history[-SEATS:] if step.seat >= 0)
    return sum(move.target for move in moves if move and move.kind != GIVE)


def _spent(card: Cells, state: State) -> list[Piece]:
    return [evolve(Piece.card(DECK.name(card)), faded=not state.trick)]


def _received(view: View[State]) -> Cells:
    """The cards that were passed to the viewer, until it has played its first."""
    if view.seat is None or view.state.played[view.seat]:
        return 0
    moves = (step.move for step in view.history if step.seat != view.seat)
    return sum(move.target for move in moves if move and move.kind == GIVE)


def _prompt(view: View[State]) -> str:
    state = view.state
    if state.is_passing:
        return f"pass three cards {_WAYS[str(view.rules.options['passing'])]}"
    if not state.suit:
        return "lead the two of clubs" if state.is_first_trick else "lead a card"
    suit = _SUITS[DECK.names(state.suit)[0][-1]]
    return (
        f"follow {suit}"
        if state.hands[state.seat] & state.suit
        else f"discard, as you have no {suit}"
    )
