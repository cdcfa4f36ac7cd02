"""A drawing taken apart, for a page that moves its pieces."""

from cmath import phase
from functools import lru_cache
from hashlib import blake2s
from math import degrees
from typing import Any

from pegbox.scene import Scene
from pegbox.svg.drawing import Drawing, colours_of, paints
from pegbox.svg.layout import Ground
from pegbox.svg.markup import tag
from pegbox.svg.outline import Point
from pegbox.svg.piles import Pin
from pegbox.svg.trays import Item, tray_words
from pegbox.svg.wood import draw_wood


def parts(scene: Scene, *, with_board: bool = True) -> dict[str, Any]:
    """The drawing of a scene as JSON data, without its caption.

    A piece is about 100 wide. In all markup, a NUL character stands before each id: replace it
    with a prefix that is unique in your page.

    Args:
        with_board: whether to include the board, which is large and changes only with `key`.

    Returns:
        key: names the board, however it is turned.
        board: None, or its `markup`, `width`, `height` and `rotation`, the `places` of its cells
            as [x, y], the `gap` between the closest of them, and the `forms` of edges, pits,
            spikes and slots as [shape, dx, dy].
        frame: the left, top, width and height of the board with the trays round it.
        art: pieces of markup, each drawn round (0, 0).
        below, pieces, above: layers of [index into art, cell, towards]. Art is upright, or has
            its right side turned `towards` a cell or an angle. A dx and dy may follow. These and
            the angle turn with the board. Each piece of a stack or heap is there, the top last.
        trays: for each of the scene's, its spoken `words`, and its `fittings` and `pieces` as
            [index into art, x, y, scale].
        colours: for `icon`.
        reverse: None, or the same for the other side.
    """
    return _side(scene, colours_of(scene), with_board)


def _side(scene: Scene, colours: tuple[str, ...], with_board: bool) -> dict[str, Any]:
    drawing = Drawing.of(scene, colours)
    art: dict[str, int] = {}

    def layer(pins: list[Pin]) -> list[tuple[object, ...]]:
        return [
            (art.setdefault(markup, len(art)), cell, None)
            if towards is None and not shift
            else (art.setdefault(markup, len(art)), cell, *_placing(towards, shift))
            for markup, cell, towards, shift in pins
        ]

    def laid(items: list[Item]) -> list[tuple[float, ...]]:
        return [
            (art.setdefault(i.art, len(art)), *_pair(i.place), round(i.scale, 3)) for i in items
        ]

    return {
        "key": _key(drawing.ground),
        "board": _board(drawing, scene.rotation) if with_board else None,
        "below": layer(drawing.below),
        "pieces": layer(drawing.pieces),
        "above": layer(drawing.above),
        "trays": [
            {"words": tray_words(tray, scene), "fittings": laid(fittings), "pieces": laid(pieces)}
            for tray, (fittings, pieces) in zip(scene.trays, drawing.trays, strict=True)
        ],
        "frame": (*_pair(drawing.corner), *_pair(drawing.size)),
        "art": list(art),
        "colours": colours,
        "reverse": scene.reverse and _side(scene.reverse, colours, with_board),
    }


def _board(drawing: Drawing, rotation: float) -> dict[str, Any]:
    layout = drawing.layout
    return {
        "markup": tag("defs", paints()) + draw_wood(drawing.ground, rotation),
        "width": layout.size.real,
        "height": layout.size.imag,
        "rotation": rotation,
        "places": {cell: _pair(place) for cell, place in layout.places.items()},
        "forms": {
            c: (shape, *_pair(half * layout.turn)) for c, (shape, half) in layout.forms.items()
        },
        "gap": layout.gap,
    }


def _placing(towards: str | Point | None, shift: Point) -> tuple[object, ...]:
    way = round(degrees(phase(towards)), 1) if isinstance(towards, complex) else towards
    return (way, *_pair(shift)) if shift else (way,)


def _pair(point: Point) -> tuple[float, float]:
    return round(point.real, 1), round(point.imag, 1)


@lru_cache(maxsize=64)
def _key(ground: Ground) -> str:
    return blake2s(ascii(ground).encode(), digest_size=8).hexdigest()
