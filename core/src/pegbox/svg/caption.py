"""Under the board: a card for each seat with its score and hands, and the prompt."""

from collections.abc import Mapping
from textwrap import wrap

from pegbox.scene import Piece, Scene
from pegbox.svg.looks import Look
from pegbox.svg.markup import CREAM, INK, tag, text, text_width
from pegbox.svg.pieces import art_of
from pegbox.turns import Seat

_GAP = 16
_PAD = 20
_ROW = 52
_NARROWEST_CARD = 330
_USUAL_WIDTH = 1100  # on a wider board the caption grows in proportion
_PROMPT_SIZE = 34
_SOFT_INK = "#6d5438"


def draw_caption(scene: Scene, width: float, looks: Mapping[str, Look]) -> tuple[str, float]:
    """The caption and its height."""
    zoom = max(1, width / _USUAL_WIDTH)
    width /= zoom
    parts, y = [], float(_GAP)
    seats = sorted({score.seat for score in scene.scores} | {hand.seat for hand in scene.hands})
    rows_of_cards = -(-len(seats) // int(width // _NARROWEST_CARD))
    columns = -(-len(seats) // rows_of_cards) if seats else 1
    card = (width + _GAP) / columns - _GAP
    for first in range(0, len(seats), columns):
        cards = [_rows(scene, seat, card, looks) for seat in seats[first : first + columns]]
        height = _ROW * max(map(len, cards)) + _PAD
        for column, rows in enumerate(cards):
            back = tag("rect", width=card, height=height, rx=16, fill=CREAM, stroke="#dcc9a8")
            placed = (
                tag("g", row, transform=f"translate(0 {(_PAD + _ROW) / 2 + _ROW * index})")
                for index, row in enumerate(rows)
            )
            place = f"translate({column * (card + _GAP):.1f} {y})"
            parts.append(tag("g", back, *placed, stroke_width=2, transform=place))
        y += height + _GAP

    letter = text_width(scene.prompt, _PROMPT_SIZE) / max(len(scene.prompt), 1)
    for line in wrap(scene.prompt, int(width / letter)) if scene.prompt else ():
        parts.append(text(line, width / 2, y + _ROW / 2, _PROMPT_SIZE, text_anchor="middle"))
        y += _ROW
    if not parts:
        return "", 0
    return tag("g", *parts, fill=INK, transform=f"scale({zoom:.3f})"), (y + _GAP) * zoom


def _rows(scene: Scene, seat: Seat, width: float, looks: Mapping[str, Look]) -> list[str]:
    """The lines of a seat's card, each drawn along y = 0."""
    name = scene.seats[seat] if 0 <= seat < len(scene.seats) else f"seat {seat}"
    scores = [score for score in scene.scores if score.seat == seat]
    points = ", ".join(f"{score.points:.10g}" for score in scores)
    left, right = _PAD, width - _PAD
    head = text(points, right, 0, 38, font_weight=700, text_anchor="end") if points else ""
    if name in looks:
        head += _small(art_of(Piece("", name), looks), 0.48)
        left += 54
    room = right - text_width(f" {points}", 38) - left
    rows = [head + _fitted(name[:1].upper() + name[1:], left, 32, room, font_weight=700)]
    for score in scores:
        if score.detail:
            detail = _fitted(score.detail, right, 27, right - _PAD, text_anchor="end")
            rows.append(tag("g", detail, fill=_SOFT_INK))
    for hand in scene.hands:
        if hand.seat == seat:
            art = art_of(Piece("", hand.colour, hand.back), looks)
            piece = _small(art, 0.48 if hand.back else 0.4)
            words = _fitted(f"{hand.label}: {hand.count}", _PAD + 54, 27, right - _PAD - 54)
            rows.append(tag("g", piece, words, fill=_SOFT_INK, opacity=1 if hand.count else 0.55))
    return rows


def _small(art: str, scale: float) -> str:
    return tag("g", art, transform=f"translate({_PAD + 20} 0) scale({scale})")


def _fitted(words: str, x: float, size: float, room: float, **attributes: str | float) -> str:
    """A text, in smaller letters if it needs them."""
    fitting = max(room, _ROW) / max(text_width(words, 1), 1)
    return text(words, x, 0, min(size, fitting), **attributes)
