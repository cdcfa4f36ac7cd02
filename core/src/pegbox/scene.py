"""What a renderer returns: a picture as data, for the terminal, SVG and the browser to draw."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal, TypeAlias

from attrs import asdict, evolve, field, frozen

from pegbox.board import Board, Label
from pegbox.errors import RulesError
from pegbox.turns import Seat
from pegbox.view import View

Style: TypeAlias = Literal["squares", "points", "holes"]
"""Pieces stand inside squares, on the crossings of lines, or in drilled holes."""

_SPOKEN = {"last": "last move", "highlight": "marked"}


@frozen
class Spot:
    """A cell's place in the picture, and what a screen reader says for it."""

    name: str
    x: float
    y: float
    label: str


@frozen
class Piece:
    """A piece on a cell.

    Attributes:
        colour: red, blue, yellow, green, white, black or plain. Any other name is given a look.
        back: the colour of its far side, shown with the memory aid and at the end.
        faded: whether it is out of play, such as a dead button.
        text: a character or two written on it.
    """

    cell: str
    colour: str
    back: str | None = None
    faded: bool = False
    text: str = ""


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

    @staticmethod
    def of(
        view: View[Any],
        *,
        style: Style = "points",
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
    ) -> "Scene":
        """The board with the view's pieces and last move, and whatever the renderer adds.

        `prompt` is what to tell the viewer when it is their turn, such as "place a button".
        `mirrored` swaps left and right. The other keywords become the attributes of their names.
        Raises `RulesError` if a piece, mark or zone names no cell of the board.
        """
        shown = (Piece(*piece) for piece in view.pieces.items()) if pieces is None else pieces
        scene = evolve(
            Scene.of_board(view.rules.board, style, mirrored=mirrored),
            seats=tuple(view.rules.seats),
            colours=tuple(view.rules.colours),
            pieces=tuple(shown),
            marks=(*marks, *(Mark(cell, "last") for cell in view.path[-1:])),
            zones=tuple(zones),
            path=view.path,
            hands=tuple(hands),
            scores=tuple(scores),
            prompt=_prompt(view, prompt),
            buttons={text: words for text, words in (buttons or {}).items() if text in view.legal},
            rotation=rotation,
            reverse=reverse,
        )
        return scene._labelled()

    @staticmethod
    def of_board(board: Board, style: Style = "points", *, mirrored: bool = False) -> "Scene":
        """The empty board."""
        return _empty(board, style, mirrored)

    def without_aid(self) -> "Scene":
        """The scene without the backs of the pieces on the board."""
        if not any(piece.back for piece in self.pieces):
            return self
        return evolve(self, pieces=tuple(evolve(p, back=None) for p in self.pieces))._labelled()

    def as_dict(self) -> dict[str, Any]:
        """The scene as data for `json.dumps`."""
        # The long lists are spelled out, which is several times faster than `asdict`.
        return asdict(self, recurse=False) | {
            "cells": [{"name": s.name, "x": s.x, "y": s.y, "label": s.label} for s in self.cells],
            "pieces": [
                {
                    "cell": p.cell,
                    "colour": p.colour,
                    "back": p.back,
                    "faded": p.faded,
                    "text": p.text,
                }
                for p in self.pieces
            ],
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
            said = f"{piece.colour} {piece.text}" if piece.text else piece.colour
            said += f", {piece.back} behind" if piece.back else ""
            words[piece.cell] = f"{said}, out of play" if piece.faded else said
        for zone in self.zones:
            for cell in zone.cells:
                words[cell] = f"{words.get(cell, 'empty')}, {zone.colour} zone"
        for mark in self.marks:
            said = words.setdefault(mark.cell, "empty")
            if mark.kind != "dot":
                kind = _SPOKEN.get(mark.kind, mark.kind)
                words[mark.cell] = f"{said}, {mark.colour + ' ' if mark.colour else ''}{kind}"
        spots = tuple([_spot(s.name, s.x, s.y, words.pop(s.name, "empty")) for s in self.cells])
        if words:
            stranger = next(iter(words))
            raise RulesError(f"a scene names cells by their texts, and has no {stranger!r}")
        return evolve(self, cells=spots)


@lru_cache(maxsize=1 << 14)
def _spot(name: str, x: float, y: float, words: str) -> Spot:
    return Spot(name, x, y, f"{name}, {words}")


@lru_cache(maxsize=64)
def _empty(board: Board, style: Style, mirrored: bool) -> Scene:
    places = {name: board.place(board.cell(name)) for name in board.names(board.cells)}
    across = [x for x, _ in places.values()]
    flip, offset = (-1, min(across) + max(across)) if mirrored else (1, 0)
    rows = (row for axis in board.axes for row in board.rows(axis))
    lines = ((board.name(a), board.name(b)) for row in rows for a, b in pairwise(row))
    # A grid's diagonals would cross between the cells, and no real board prints them.
    is_grid = "up" in board.axes
    printed = (
        (a, b)
        for a, b in lines
        if not (is_grid and places[a][0] != places[b][0] and places[a][1] != places[b][1])
    )
    return Scene(
        style=style,
        cells=tuple(Spot(n, offset + flip * x, y, n) for n, (x, y) in places.items()),
        lines=() if style == "squares" else tuple(printed),
        labels=tuple((text, offset + flip * x, y) for text, x, y in board.labels),
    )


def _prompt(view: View[Any], task: str | None) -> str:
    seats = view.rules.seats
    if outcome := view.outcome:
        winners = " and ".join(seats[seat] for seat in outcome.winners)
        verb = "wins" if len(outcome.winners) == 1 else "win"
        text = f"{winners} {verb}: {outcome.reason}" if winners else f"a draw: {outcome.reason}"
    elif view.turn is None or view.turn < 0:
        text = "chance decides"
    elif view.legal == ("pass",):
        text = f"{seats[view.turn]} has no move and must pass"
    else:
        text = f"{seats[view.turn]} to move" + (f": {task}" if task and view.legal else "")
    return f"{text[0].upper()}{text[1:]}."
