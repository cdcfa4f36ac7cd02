"""The trays of cards, dice and pieces: how each is filled and named. `seating` says where."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from pegbox.pieces import Tray
from pegbox.scene import Scene
from pegbox.svg.cards import CARD, card_back
from pegbox.svg.inert import Art
from pegbox.svg.layout import CELL, Layout
from pegbox.svg.markup import CLOTH, CREAM, lettering, moved, tag, text, text_width
from pegbox.svg.outline import Point
from pegbox.svg.pieces import badge
from pegbox.svg.piles import stacked
from pegbox.svg.seating import Room, rooms_for

_NAME = 32  # the height of a tray's name
_RAISED = 16
_NARROWEST, _LOWEST = 0.48, 0.62  # the part of a covered card that stays in sight


class Item(NamedTuple):
    """Art at a place in the picture."""

    art: str
    place: Point
    scale: float


class LaidTray(NamedTuple):
    """`fittings` are its cloth, its name and what lies face down. `pieces` are in its order."""

    fittings: list[Item]
    pieces: list[Item]

    @property
    def items(self) -> list[Item]:
        return self.fittings + self.pieces


def lay_trays(
    scene: Scene, layout: Layout, colours: tuple[str, ...], art: Mapping[str, Art]
) -> tuple[list[LaidTray], list[Point]]:
    """Each of the scene's trays, and the corners of the room that they take."""
    rooms = rooms_for(scene, layout) if scene.trays else []
    pairs = zip(scene.trays, rooms, strict=True)
    laid = [_lay(tray, room, scene, colours, art) for tray, room in pairs]
    return laid, [room.middle + way * room.size / 2 for room in rooms for way in (-1, 1)]


def tray_words(tray: Tray, scene: Scene) -> str:
    """What a screen reader says before a tray's pieces."""
    state = f"{tray.hidden} face down" if tray.hidden else "" if tray.pieces else "empty"
    return ", ".join(filter(None, (_name(tray, scene, in_full=True), state)))


def _name(tray: Tray, scene: Scene, in_full: bool = False) -> str:
    seat = "" if tray.seat is None else dict(enumerate(scene.seats)).get(tray.seat, "")
    label = tray.label if in_full or tray.label not in ("hand", "dice") else ""
    name = ": ".join(filter(None, (seat, label)))
    return name[:1].upper() + name[1:]


def _lay(
    tray: Tray, room: Room, scene: Scene, colours: tuple[str, ...], art: Mapping[str, Art]
) -> LaidTray:
    zoom, middle, size = room.zoom, room.middle, room.size / room.zoom
    fittings = []
    if room.has_cloth:
        box = {"x": -size.real / 2, "y": -size.imag / 2, "width": size.real, "height": size.imag}
        cloth = tag("rect", **box, rx=16, fill=CLOTH, stroke="#6c3c1d", stroke_width=5)
        fittings.append(Item(cloth, middle, zoom))
        size -= 16 + 16j
    name = _name(tray, scene) if room.is_named else ""
    name_place = middle - (size.imag - _NAME) / 2 * zoom * 1j
    if name:
        middle, size = middle + _NAME / 2 * zoom * 1j, size - _NAME * 1j

    has_cards = bool(tray.hidden) or any(piece.shape == "card" for piece in tray.pieces)
    # What lies face down is a fan if it is alone, and else one more card, with a number.
    places, scale = _grid(len(tray.pieces) + bool(tray.hidden), size, has_cards, room.largest)
    if tray.hidden:
        spread = 0 if tray.pieces else size.real / scale - CARD.real
        fan = _fan(tray.hidden, spread, art.get("back"))
        fittings.append(Item(fan, middle + places.pop(0) * zoom, scale * zoom))
    pieces = [
        Item(
            stacked(piece, colours, art.get(piece.art), False),
            middle + (place - _RAISED * 1j * piece.marked) * zoom,
            scale * zoom,
        )
        for piece, place in zip(tray.pieces, places, strict=True)
    ]
    if name:
        letters = text(name, 0, 0, min(28, size.real / text_width(name, 1)))
        height = scale * (CARD.imag if has_cards else CELL) / 2 + _NAME * 0.7
        tops = [item.place.imag for item in (fittings[-1:] if tray.hidden else []) + pieces]
        lowest = min(tops) - height * zoom if tops else middle.imag
        place = complex(name_place.real, max(name_place.imag, lowest))
        fittings.append(Item(lettering(letters, fill=CREAM), place, zoom))
    return LaidTray(fittings, pieces)


def _grid(count: int, size: Point, are_cards: bool, largest: float) -> tuple[list[Point], float]:
    """Places round 0 and a scale, in the number of rows that leaves a finger most of each piece."""
    one = CARD + 6 + 6j if are_cards else CELL + CELL * 1j
    narrowest, lowest = (_NARROWEST, _LOWEST) if are_cards else (1, 1)

    def fitted(rows: int) -> tuple[float, int, float, float, float]:
        columns = ceil(count / rows)
        across, down = (
            one.real * (1 + narrowest * (columns - 1)),
            one.imag * (1 + lowest * (rows - 1)),
        )
        scale = max(min(largest, size.real / across, size.imag / down), 0.01)
        width, height = one.real * scale, one.imag * scale
        dx = min(width, (size.real - width) / (columns - 1)) if columns > 1 else width
        dy = min(height, (size.imag - height) / (rows - 1)) if rows > 1 else height
        return round(min(dx, dy) * 0.9**rows, 3), columns, scale, dx, dy

    if not count:
        return [], 1
    _, columns, scale, dx, dy = max(map(fitted, range(1, min(count, 12) + 1)))
    rows, places = ceil(count / columns), []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        places.append(complex((column - (in_row - 1) / 2) * dx, (row - (rows - 1) / 2) * dy))
    return places, scale


def _fan(count: int, spread: float, own: Art | None) -> str:
    """Cards face down. More than the eye can count bear their number."""
    drawn = min(count, 7) if spread else 1
    step = min(34, max(spread, 0) / max(drawn - 1, 1))
    places = [(index - (drawn - 1) / 2) * step for index in range(drawn)]
    backs = "".join(tag("g", card_back(own), transform=moved(x, 0)) for x in places)
    number = tag("g", badge(count), transform=f"{moved(places[-1], 0)} scale(1.45)")
    return backs + (number if count > min(drawn, 3) else "")
