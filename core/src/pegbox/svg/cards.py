"""The art of cards and dice, each drawn round the point (0, 0). Suits and pips need no font."""

from pegbox.svg.inert import Art
from pegbox.svg.looks import Look
from pegbox.svg.markup import lettering, moved, paint, tag, text, text_width

CARD = 96 + 134j
"""A card's width and height."""

_IVORY, _NAVY = "#fffdf6", "#27488f"
_STEM = "M-2 4Q-2 15-8 19H8Q2 15 2 4Z"
_LEAF = "a9 9 0 1 0 .01 0Z"
_SUITS = {
    "♥": "M0 19C-8 9-18 2-18-8C-18-20-3-21 0-9C3-21 18-20 18-8C18 2 8 9 0 19Z",
    "♦": "M0-20Q7-9 15 0Q7 9 0 20Q-7 9-15 0Q-7-9 0-20Z",
    "♠": "M0-20C8-10 18-5 18 4C18 14 4 16 0 6C-4 16-18 14-18 4C-18-5-8-10 0-20Z" + _STEM,
    "♣": f"M0-19{_LEAF}M-10-5{_LEAF}M10-5{_LEAF}M-4-4V7H4V-4Z" + _STEM,
}
_HATS = {
    "K": "M-17 11L-20-9L-9 0L0-14L9 0L20-9L17 11Z",
    "Q": "M-15 11L-20-5L-11 2L-9-11L-3 0L0-14L3 0L9-11L11 2L20-5L15 11Z",
    "J": "M-19 11Q-16-5 0-4Q5-16 19-14Q15-5 8-2Q17 2 18 11Z",
}
_CORNERS, _SIDES = (-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j), (-1, 1, -1j, 1j)


def card(look: Look, rank: str, suit: str, art: Art | None) -> str:
    """A card's face. Its top left tells it, since the next card may cover the rest."""
    ink = look.shaded(0.45) if look.is_light else look.paint
    if art:
        return _blank(_IVORY) + art.within(CARD.real - 4, CARD.imag - 4, look.paint)
    if not suit:
        size = min(68, 78 / text_width(rank or " ", 1))
        corner = text(rank, -31, -48, 28) if len(rank) < 3 else ""
        return _blank(_IVORY) + lettering(corner, text(rank, 0, 3, size), fill=ink)
    size = min(46, 48 / text_width(rank or " ", 1))
    face = lettering(text(rank, -23, -42, size)) + _suit(suit, -25, -4, 0.8)
    if rank in _HATS:
        hat = {"fill": "#f0b429", "stroke": ink, "stroke_width": "2", "stroke_linejoin": "round"}
        face += tag("path", d=_HATS[rank], transform=moved(20, -42), **hat)
    return _blank(_IVORY) + tag("g", face, _suit(suit, 14, 33, 1.45), fill=ink)


def card_back(art: Art | None) -> str:
    if art:
        return _blank(_IVORY) + art.within(CARD.real - 4, CARD.imag - 4, _NAVY)
    panel = tag("rect", x=-41, y=-60, width=82, height=120, rx=5, fill=_NAVY)
    lozenges = "M0-52L34 0L0 52L-34 0ZM0-30L20 0L0 30L-20 0ZM0-9L6 0L0 9L-6 0Z"
    return (
        _blank(_IVORY) + panel + tag("path", d=lozenges, fill="none", stroke="#cfe", stroke_width=3)
    )


def die(look: Look, pips: str) -> str:
    """A die with up to nine pips, or else with its text."""
    side = {"x": -41, "y": -41, "width": 82, "height": 82, "rx": 17}
    body = (
        tag("rect", **side, fill="#1c0d00", opacity=0.4, transform="translate(2 5)")
        + tag("rect", **side, fill=look.paint)
        + tag("rect", **side, fill=paint("dome"), opacity=0.55)
        + tag("rect", **side, fill="none", stroke=look.shaded(0.55), stroke_width=1.5)
    )
    if pips not in [*"123456789"]:
        size = min(52, 66 / text_width(pips or " ", 1))
        return body + lettering(text(pips, 0, 0, size), fill=look.ink)
    places = [*(*_CORNERS, *_SIDES)[: int(pips) // 2 * 2], *[0j] * (int(pips) % 2)]
    dots = (tag("circle", cx=21 * at.real, cy=21 * at.imag, r=8) for at in places)
    return body + tag("g", *dots, fill=look.shaded(0.9) if look.is_light else look.ink)


def _blank(fill: str) -> str:
    box = {"x": -48, "y": -67, "width": CARD.real, "height": CARD.imag, "rx": 9}
    shadow = tag("rect", **box, opacity=0.3, transform="translate(-1.5 2.5)")
    return shadow + tag("rect", **box, fill=fill, stroke="#6f6654", stroke_width=1.4)


def _suit(suit: str, x: float, y: float, scale: float) -> str:
    if suit not in _SUITS:
        return lettering(text(suit, x, y, 38 * scale))
    parts = (tag("path", d=f"M{part}") for part in _SUITS[suit].split("M")[1:])
    return tag("g", *parts, transform=f"{moved(x, y)} scale({scale})")
