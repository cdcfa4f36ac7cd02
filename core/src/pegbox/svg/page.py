"""A drawing taken apart, for a page that moves its pieces."""

from functools import lru_cache
from hashlib import blake2s
from typing import Any

from pegbox.scene import Scene
from pegbox.svg.drawing import Drawing, Pin, colours_of, paints
from pegbox.svg.layout import Ground
from pegbox.svg.markup import tag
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
            as [x, y], and the `gap` between the closest of them.
        art: pieces of markup, each drawn round (0, 0).
        below, pieces, above: layers of [index into art, cell, towards]. Art is upright, or has
            its right side turned to the cell `towards`. `pieces` is in the scene's order.
        colours: for `icon`.
        reverse: None, or the same for the other side.
    """
    return _side(scene, colours_of(scene), with_board)


def _side(scene: Scene, colours: tuple[str, ...], with_board: bool) -> dict[str, Any]:
    drawing = Drawing.of(scene, colours)
    art: dict[str, int] = {}

    def layer(pins: list[Pin]) -> list[tuple[int, str, str | None]]:
        return [(art.setdefault(markup, len(art)), cell, towards) for markup, cell, towards in pins]

    return {
        "key": _key(drawing.ground),
        "board": _board(drawing, scene.rotation) if with_board else None,
        "below": layer(drawing.below),
        "pieces": layer(drawing.pieces),
        "above": layer(drawing.above),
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
        "places": {cell: (round(p.real, 1), round(p.imag, 1)) for cell, p in layout.places.items()},
        "gap": layout.gap,
    }


@lru_cache(maxsize=64)
def _key(ground: Ground) -> str:
    return blake2s(ascii(ground).encode(), digest_size=8).hexdigest()
