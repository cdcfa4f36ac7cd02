"""The pieces of a scene, on its cells and off them: buttons, stacks, heaps, cards and dice."""

import re
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

from attrs import asdict, evolve, field, fields, frozen

from pegbox.colours import PieceShape, PieceType, paint_of
from pegbox.counts import occupied
from pegbox.turns import Seat
from pegbox.view import View

_RANKS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SUITS = {"C": ("clubs", "♣"), "D": ("diamonds", "♦"), "H": ("hearts", "♥"), "S": ("spades", "♠")}


@frozen
class Piece:
    """A piece on a cell, or in a `Tray`, where `cell` is the name that picks it.

    Attributes:
        colour: red, blue, yellow, green, white, black or plain. Any other name is given a look.
        back: the colour of its far side, shown with the memory aid and at the end.
        faded: whether it is out of play, such as a dead button or a used die.
        text: a character or two written on it: a card's rank, or a die's pips.
        kind, letter, sign, shape, length: as for `PieceType`.
        count: how many there are in its stack or heap.
        angle: degrees clockwise that it is turned, as a tile with a road on it may be.
        marked: whether it has been chosen or is held.
        art: its key in the scene's `art`, which `Scene.of` fills in.
    """

    cell: str
    colour: str
    back: str | None = None
    faded: bool = False
    text: str = ""
    kind: str = field(default="", kw_only=True)
    letter: str = field(default="", kw_only=True)
    sign: str = field(default="", kw_only=True)
    shape: PieceShape = field(default="button", kw_only=True)
    count: int = field(default=1, kw_only=True)
    length: int = field(default=1, kw_only=True)
    angle: float = field(default=0, kw_only=True)
    marked: bool = field(default=False, kw_only=True)
    art: str = field(default="", kw_only=True)

    @staticmethod
    def of(cell: str, colour: str, count: int = 1) -> "Piece":
        """`count` pieces of one of the game's `colours`, which may be a `PieceType`."""
        return typed(Piece(cell, colour, count=count))

    @staticmethod
    def card(name: str) -> "Piece":
        """A card, face up. A name such as "QS", "TH" or "K" is a playing card's."""
        found = re.fullmatch("([2-9TJQKA]|10)([CDHS]?)", name)
        if not found:
            return Piece(name, "black", text=name, kind=name, shape="card")
        rank, suit = found.groups()
        suit_name, sign = _SUITS.get(suit, ("", ""))
        kind = _RANKS.get(rank, rank) + (f" of {suit_name}" if suit else "")
        colour, text = "red" if suit in ("D", "H") else "black", rank.replace("T", "10")
        return Piece(name, colour, text=text, kind=kind, sign=sign, shape="card")

    @staticmethod
    def die(pips: int, name: str = "", colour: str = "white") -> "Piece":
        """A die that shows `pips`. It can be picked only if it has a `name`."""
        return Piece(name, colour, text=str(pips), kind="die", shape="die")

    @property
    def words(self) -> str:
        """What a screen reader says for it."""
        if self.shape == "button" and self.count == 1 and not self.kind:
            said = f"{self.colour} {self.text}" if self.text else self.colour
        elif self.shape == "die":
            said = f"{self.colour} die showing {self.text}".removeprefix("white ")
        elif self.shape == "card" and self.kind and not self.letter and self.count == 1:
            said = self.kind
        else:
            paint = "" if self.kind and self.colour == "plain" else self.colour
            kind = f"{self.kind}s" if self.kind and self.count != 1 else self.kind
            number = str(self.count) if self.count != 1 or self.shape == "seed" else ""
            said = " ".join(filter(None, (number, paint, kind, self.text)))
        said += f", turned {self.angle:g} degrees" if self.angle else ""
        said += f", {self.back} behind" if self.back else ""
        return said + ", chosen" * self.marked + ", out of play" * self.faded


def typed(piece: Piece) -> Piece:
    """The piece, with what its colour says if that is a `PieceType`."""
    sort = piece.colour
    if not isinstance(sort, PieceType):
        return piece
    if sort.shape == "die":
        piece = evolve(piece, text=piece.text or str(piece.count), count=1)
    return evolve(
        piece,
        colour=paint_of(sort),
        kind=sort.kind,
        letter=sort.letter,
        sign=sort.sign,
        shape=sort.shape,
        length=sort.length,
    )


def _held(pieces: Iterable[Piece | str]) -> tuple[Piece, ...]:
    return tuple(Piece.card(piece) if isinstance(piece, str) else typed(piece) for piece in pieces)


@frozen
class Tray:
    """Cards, dice or pieces off the board: a seat's hand, or with the seat None the table's.

    Attributes:
        pieces: those that lie face up. A text stands for the card of that name.
        hidden: how many more lie face down.
        in_middle: whether the seat has played them to the table, as in a trick.
    """

    seat: Seat | None
    label: str
    pieces: tuple[Piece, ...] = field(default=(), converter=_held)
    hidden: int = 0
    in_middle: bool = False


_DETAILS = [field.name for field in fields(Piece) if field.kw_only]
_details = attrgetter(*_DETAILS)
_PLAIN = _details(Piece("", ""))


def piece_data(piece: Piece, in_full: bool = False) -> dict[str, Any]:
    """A piece as JSON data. A plain button has only five keys, which keeps a full board small."""
    data = {
        "cell": piece.cell,
        "colour": piece.colour,
        "back": piece.back,
        "faded": piece.faded,
        "text": piece.text,
    }
    if in_full or _details(piece) != _PLAIN:
        data |= dict(zip(_DETAILS, _details(piece), strict=True), words=piece.words)
    return data


def tray_data(tray: Tray) -> dict[str, Any]:
    return asdict(tray, recurse=False) | {"pieces": [piece_data(p, True) for p in tray.pieces]}


def pieces_in(view: View[Any]) -> Iterator[Piece]:
    """The pieces that a view has on the board."""
    board, counts = view.rules.board, view.counts
    for cell, top in view.pieces.items():
        if board.cards and board.cell(cell) & board.cards:
            continue
        if cell not in counts:
            yield Piece(cell, top)
        else:
            stacks = counts[cell] if top in counts[cell] else counts[cell] | {top: 1}
            yield from (Piece(cell, colour, count=count) for colour, count in stacks.items())


def trays_in(view: View[Any]) -> Iterator[Tray]:
    """A view's cards and dice. A colour that is named like a seat is that seat's hand."""
    rules, board = view.rules, view.rules.board
    if board.cards:
        unseen, counts = view.unseen, view.counts
        for colour, shown in zip(rules.colours, rules.pieces(view.state, view.seat), strict=True):
            held = [
                evolve(Piece.card(name), count=counts.get(name, {}).get(colour, 1))
                for name in board.names(occupied(shown) & board.cards)
            ]
            if held or colour in unseen:
                seat = rules.seats.index(colour) if colour in rules.seats else None
                label = str(colour) if seat is None else "hand"
                yield Tray(seat, label, held, unseen.get(colour, 0))
    if dice := view.dice:
        yield Tray(None, "dice", map(Piece.die, dice))


def picks_in(view: View[Any], trays: Iterable[Tray]) -> dict[str, tuple[str, ...]]:
    """For each legal move that needs pieces from the trays, their names."""
    own = {p.cell for tray in trays if tray.seat in (None, view.seat) for p in tray.pieces} - {""}
    if not own:
        return {}
    board, picks = view.rules.board, {}
    for text, move in view.moves.items():
        cards = board.names((move.source | move.target) & board.cards)
        if names := tuple(n for n in (*cards, *view.rules.notation.words(move)) if n in own):
            picks[text] = names
    return picks
