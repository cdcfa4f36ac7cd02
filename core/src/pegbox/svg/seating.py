"""Where the trays lie: round a cloth as people sit at a table, or above and below a board."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from pegbox.pieces import Tray
from pegbox.scene import Scene
from pegbox.svg.layout import CELL, TABLE, Layout
from pegbox.svg.outline import Point

_IN_A_ROW = 7  # so many pieces across are each as wide as a finger on a small phone
_APART = 14
_FOR_A_TRICK = 112 + 150j


class Room(NamedTuple):
    """A tray's part of the picture.

    Attributes:
        zoom: how much larger than usual all in it is, beside a large board.
        largest: the greatest scale for its pieces, beyond that.
    """

    middle: Point
    size: Point
    largest: float = 1
    zoom: float = 1
    is_named: bool = True
    has_cloth: bool = False


def rooms_for(scene: Scene, layout: Layout) -> list[Room]:
    """A room for each tray. The viewer's are nearest, and a spectator sits behind seat 0."""
    seats, near = max(len(scene.seats), 1), scene.viewer or 0
    chairs = [None if tray.seat is None else (tray.seat - near) % seats for tray in scene.trays]
    rooms = dict(
        _round_cloth(scene, chairs, seats) if not scene.cells else _by_board(scene, chairs, layout)
    )
    return [rooms[index] for index in range(len(chairs))]


def _box(left: float, top: float, right: float, bottom: float, largest: float = 1) -> Room:
    middle = complex(left + right, top + bottom) / 2 + 20 + 20j  # within the frame
    return Room(middle, complex(right - left, bottom - top), largest)


def _chair(chair: int, seats: int) -> tuple[Room, Point]:
    """The room for a seat's trays, clockwise from the viewer, and the place for what it plays."""
    if chair == 0:
        return _box(8, 436, 732, 692, 1.3), 370 + 366j
    if seats in (3, 4) and chair in (1, seats - 1):
        left = 8 if chair == 1 else 572
        return _box(left, 140, left + 160, 420, 0.75), (255 if chair == 1 else 485) + 290j
    if seats <= 4:
        return _box(180, 6, 560, 146 if seats == 2 else 132, 0.85), 370 + 214j
    width = 724 / (seats - 1)
    start = 8 + width * (chair - 1)
    return _box(start + 4, 6, start + width - 4, 132, 0.75), start + width / 2 + 214j


def _round_cloth(scene: Scene, chairs: list[int | None], seats: int) -> Iterator[tuple[int, Room]]:
    groups: dict[Room, list[int]] = {}
    has_seats = any(chair is not None for chair in chairs)
    has_trick = any(tray.in_middle and tray.seat is not None for tray in scene.trays)
    for index, (tray, chair) in enumerate(zip(scene.trays, chairs, strict=True)):
        if chair is not None:
            room, played = _chair(chair, seats)
            if tray.in_middle:
                room = Room(played + 20 + 20j, _FOR_A_TRICK, is_named=False)
        elif has_trick:  # the middle is taken
            room = _box(8, 6, 172, 136, 0.7) if seats <= 4 else _box(8, 296, 290, 430, 0.7)
        elif has_seats:
            room = _box(176, 156, 564, 424, 1.2) if seats in (3, 4) else _box(8, 156, 732, 424, 1.3)
        else:
            room = _box(20, 20, TABLE.real - 20, TABLE.imag - 20, 2)
        groups.setdefault(room, []).append(index)
    for room, indexes in groups.items():
        yield from _shared(room, indexes, scene, room.size.imag > 0.9 * room.size.real)


def _by_board(scene: Scene, chairs: list[int | None], layout: Layout) -> Iterator[tuple[int, Room]]:
    """In bands: the other seats' above the board; the table's and then the viewer's below it."""
    width = max(layout.size.real, 5 * CELL)
    zoom, bands = width / TABLE.real, dict[str, list[int]](far=[], table=[], near=[])
    for index, (tray, chair) in enumerate(zip(scene.trays, chairs, strict=True)):
        bands["table" if chair is None or tray.in_middle else "far" if chair else "near"].append(
            index
        )
    dice = [i for i in bands["table"] if _holds_dice(scene.trays[i])][:1]
    if dice and (clearing := _clearing(layout)):
        bands["table"].remove(dice[0])
        yield dice[0], clearing
    bottom = layout.size.imag
    for band, indexes in bands.items():
        if not indexes:
            continue
        trays = [scene.trays[index] for index in indexes]
        has_cards = any(t.hidden or any(p.shape == "card" for p in t.pieces) for t in trays)
        rows = min(ceil(sum(len(tray.pieces) for tray in trays) / _IN_A_ROW), 2) or 1
        height = 130 if band == "far" else 100 + 44 * has_cards + 90 * (rows - 1) + 40
        height -= 34 * all(_holds_dice(tray) and tray.seat is None for tray in trays)
        top = -(height + _APART) * zoom if band == "far" else bottom + _APART * zoom
        size = complex(width, height * zoom)
        room = Room(
            complex(layout.size.real / 2, top + size.imag / 2), size, 1, zoom, has_cloth=True
        )
        bottom = max(bottom, top + size.imag)
        yield from _shared(room, indexes, scene, False)


def _holds_dice(tray: Tray) -> bool:
    return not tray.hidden and all(piece.shape == "die" for piece in tray.pieces)


def _clearing(layout: Layout) -> Room | None:
    """Bare wood to throw dice on, right of the middle, as between backgammon's points."""
    size = complex(0.32 * layout.size.real, 1.1 * CELL)
    middle = complex(0.72 * layout.size.real, layout.size.imag / 2)
    for cell in layout.places:
        start, end = (point - middle for point in layout.ends(cell))
        is_spike = cell in layout.forms and layout.forms[cell].shape == "spike"
        reach = size / 2 + complex(CELL / 2, -5 if is_spike else CELL / 2)
        is_across = (
            min(start.real, end.real) < reach.real and max(start.real, end.real) > -reach.real
        )
        if (
            is_across
            and min(start.imag, end.imag) < reach.imag
            and max(start.imag, end.imag) > -reach.imag
        ):
            return None
    is_open = any(form.shape == "spike" for form in layout.forms.values())
    return Room(middle, size + 30j, 1.4, is_named=False) if is_open else None


def _shared(
    room: Room, indexes: list[int], scene: Scene, is_upright: bool
) -> Iterator[tuple[int, Room]]:
    """A part of the room for each tray, by how much it shows."""
    weights = [2 + len(scene.trays[index].pieces) for index in indexes]
    whole, along = (room.size.imag, 1j) if is_upright else (room.size.real, 1 + 0j)
    start = -whole / 2
    for index, weight in zip(indexes, weights, strict=True):
        share = whole * weight / sum(weights)
        size = room.size + (share - whole - (8 * room.zoom if indexes[1:] else 0)) * along
        yield index, room._replace(middle=room.middle + (start + share / 2) * along, size=size)
        start += share
