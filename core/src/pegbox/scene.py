"""What a renderer returns: a picture as data, for the terminal, SVG and the browser to draw."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal

from attrs import asdict, evolve, field, frozen

from pegbox.art import ArtSource, read_art, with_art
from pegbox.board import Board
from pegbox.colours import paint_of
from pegbox.errors import RulesError
from pegbox.pieces import Piece, Tray, picks_in, piece_data, pieces_in, tray_data, trays_in, typed
from pegbox.places import Label, Style
from pegbox.spots import Spot, boards_of, further_edges, lines_of, placed, saying, spot_data
from pegbox.turns import Seat
from pegbox.view import View

__all__ = ["Hand", "Mark", "Piece", "Scene", "Score", "Spot", "Style", "Zone"]

_SPOKEN = {"last": "last move", "highlight": "marked"}


@frozen
class Mark:
    """A sign on a cell: the last move, a printed dot, someone's territory, or a highlight."""

    cell: str
    kind: Literal["last", "dot", "territory", "highlight"]
    colour: str | None = None


@frozen
class Zone:
    """A tinted part of the board, such as a home corner."""

    cells: tuple[str, ...] = field(converter=tuple[str, ...])
    colour: str


@frozen
class Hand:
    """`count` like pieces that a seat holds off the board, such as "in hand" or "prisoners"."""

    seat: Seat
    label: str
    colour: str
    count: int
    back: str | None = None


@frozen
class Score:
    """A seat's score, with the sum behind it in `detail`."""

    seat: Seat
    points: float
    detail: str = ""


@frozen(kw_only=True)
class Scene:
    """A whole picture. Build one with `Scene.of`.

    Attributes:
        seats: the seats' names, for the hands and scores.
        colours: the game's colours, so that each keeps its look while others come and go.
        lines: pairs of cells with a line drawn between them.
        labels: the coordinates round the edge, as (text, x, y).
        path: the cells that the last move visited, in order.
        prompt: what the viewer should do now, or how the game ended.
        buttons: words for moves that cells alone do not pick, by the move's text.
        rotation: degrees clockwise to turn the picture, so that the viewer's corner faces them.
        reverse: the other side of the board, where there is one to show.
        boards: the title and the cells of each board, if there are several.
        trays: the cards, dice and pieces off the board.
        picks: by a legal move's text, the names of the trays' pieces that it needs.
        viewer: the seat that the picture is for, or None.
        art: the author's SVG by its key, not yet made safe. `as_dict` leaves it out.
    """

    style: Style
    cells: tuple[Spot, ...]
    seats: tuple[str, ...] = ()
    colours: tuple[str, ...] = ()
    lines: tuple[tuple[str, str], ...] = ()
    labels: tuple[Label, ...] = ()
    zones: tuple[Zone, ...] = ()
    pieces: tuple[Piece, ...] = ()
    marks: tuple[Mark, ...] = ()
    path: tuple[str, ...] = ()
    hands: tuple[Hand, ...] = ()
    scores: tuple[Score, ...] = ()
    prompt: str = ""
    buttons: Mapping[str, str] = field(factory=dict)
    rotation: float = 0
    reverse: "Scene | None" = None
    boards: tuple[tuple[str, tuple[str, ...]], ...] = ()
    trays: tuple[Tray, ...] = ()
    picks: Mapping[str, tuple[str, ...]] = field(factory=dict)
    viewer: Seat | None = field(default=None, eq=False)
    art: Mapping[str, str] = field(factory=dict, repr=False)

    @staticmethod
    def of(
        view: View[Any],
        *,
        style: Style | None = None,
        pieces: Iterable[Piece] | None = None,
        marks: Iterable[Mark] = (),
        zones: Iterable[Zone] = (),
        hands: Iterable[Hand] = (),
        scores: Iterable[Score] = (),
        prompt: str | None = None,
        buttons: Mapping[str, str] | None = None,
        rotation: float = 0,
        mirrored: bool = False,
        reverse: "Scene | None" = None,
        trays: Iterable[Tray] | None = None,
        art: ArtSource | None = None,
    ) -> "Scene":
        """The board with the view's pieces and last move, and whatever the renderer adds.

        `prompt` is what to tell the viewer when it is their turn, such as "place a button".
        `mirrored` swaps left and right. `art` is a folder of SVG files, or their texts by name.
        The other keywords become the attributes of their names; `style`, `pieces` and `trays`
        take the place of those that the rules give.
        Raises `RulesError` if a piece, mark or zone names no cell of the board.
        """
        board, drawings = view.rules.board, read_art(art) if art else {}
        shown = tuple(map(typed, pieces_in(view) if pieces is None else pieces))
        held = tuple(trays_in(view) if trays is None else trays)
        if drawings:
            shown = with_art(shown, drawings)
            held = tuple(evolve(tray, pieces=with_art(tray.pieces, drawings)) for tray in held)
        path = tuple(cell for cell in view.path if not board.cell(cell) & board.cards)
        scene = evolve(
            Scene.of_board(board, style, mirrored=mirrored),
            seats=tuple(view.rules.seats),
            colours=tuple(dict.fromkeys(map(paint_of, view.rules.colours))),
            pieces=shown,
            marks=(*marks, *(Mark(cell, "last") for cell in path[-1:])),
            zones=tuple(zones),
            path=path,
            hands=tuple(evolve(hand, colour=paint_of(hand.colour)) for hand in hands),
            scores=tuple(scores),
            prompt=_prompt(view, prompt),
            buttons={text: words for text, words in (buttons or {}).items() if text in view.legal},
            rotation=rotation,
            reverse=reverse,
            trays=held,
            picks=picks_in(view, held),
            viewer=view.seat,
            art=drawings,
        )
        return scene._labelled()

    @staticmethod
    def of_board(board: Board, style: Style | None = None, *, mirrored: bool = False) -> "Scene":
        """The empty board, by default in its own style."""
        return _empty(board, style or board.style, mirrored)

    def without_aid(self) -> "Scene":
        """The scene without the backs of the pieces on the board."""
        if not any(piece.back for piece in self.pieces):
            return self
        return evolve(self, pieces=tuple(map(_without_back, self.pieces)))._labelled()

    def as_dict(self) -> dict[str, Any]:
        """The scene as data for `json.dumps`."""
        # The long lists are spelled out, which is several times faster than `asdict`.
        data = asdict(self, recurse=False)
        del data["art"]
        return data | {
            "cells": [spot_data(spot) for spot in self.cells],
            "pieces": [piece_data(piece) for piece in self.pieces],
            "trays": [tray_data(tray) for tray in self.trays],
            "picks": dict(self.picks),
            "marks": [{"cell": m.cell, "kind": m.kind, "colour": m.colour} for m in self.marks],
            "zones": [asdict(zone, recurse=False) for zone in self.zones],
            "hands": [asdict(hand, recurse=False) for hand in self.hands],
            "scores": [asdict(score, recurse=False) for score in self.scores],
            "buttons": dict(self.buttons),
            "reverse": self.reverse and self.reverse.as_dict(),
        }

    def svg(self) -> str:
        """The scene as an SVG document."""
        from pegbox.svg import draw  # the drawing is built on scenes

        return draw(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _labelled(self) -> "Scene":
        words: dict[str, str] = {}
        for piece in self.pieces:
            below = words.get(piece.cell)
            words[piece.cell] = f"{below}, {piece.words}" if below else piece.words
            if piece.length > 1:
                for edge in further_edges(self.cells, piece.cell, piece.length):
                    words.setdefault(edge, f"{piece.words} from {piece.cell}")
        for zone in self.zones:
            for cell in zone.cells:
                words[cell] = f"{words.get(cell, 'empty')}, {zone.colour} zone"
        for mark in self.marks:
            said = words.setdefault(mark.cell, "empty")
            if mark.kind != "dot":
                kind = _SPOKEN.get(mark.kind, mark.kind)
                words[mark.cell] = f"{said}, {mark.colour + ' ' if mark.colour else ''}{kind}"
        spots = tuple([saying(spot, words.pop(spot.name, "empty")) for spot in self.cells])
        if words:
            stranger = next(iter(words))
            raise RulesError(f"a scene names cells by their texts, and has no {stranger!r}")
        return evolve(self, cells=spots)


@lru_cache(maxsize=64)
def _empty(board: Board, style: Style, mirrored: bool) -> Scene:
    cells, labels = placed(board, mirrored)
    lines = () if style in ("squares", "dots") else lines_of(board)
    return Scene(style=style, cells=cells, lines=lines, labels=labels, boards=boards_of(board))


@lru_cache(maxsize=1 << 12)
def _without_back(piece: Piece) -> Piece:
    return evolve(piece, back=None)


def _prompt(view: View[Any], task: str | None) -> str:
    seats = view.rules.seats
    if outcome := view.outcome:
        winners = " and ".join(seats[seat] for seat in outcome.winners)
        verb = "wins" if len(outcome.winners) == 1 else "win"
        text = f"{winners} {verb}: {outcome.reason}" if winners else f"a draw: {outcome.reason}"
        text = f"the game is lost: {outcome.reason}" if view.is_lost else text
    elif view.turn is None or view.turn < 0:
        text = "chance decides"
    elif view.is_sealing and not view.legal:
        text = f"waiting for {' and '.join(seats[seat] for seat in view.movers)}"
    elif view.legal == ("pass",):
        text = f"{seats[view.turn]} has no move and must pass"
    else:
        text = f"{seats[view.turn]} to move" + (f": {task}" if task and view.legal else "")
    return f"{text[0].upper()}{text[1:]}."
