"""Painting the frames of a game from parts, each of which is rasterised only once.

A scene's document holds its definitions and its paper. Then, for each side of the board, come a
group with the wood and a `use` for each piece or mark, and a group with the caption.
"""

import io
import math
import re
from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeAlias
from xml.etree.ElementTree import Element, fromstring, tostring

from PIL import Image

from pegbox_formats.pictures.raster import ToPng

WIDTH = 480

_NAMESPACE = "http://www.w3.org/2000/svg"
_OWN_IDS = re.compile(r"pegbox-[0-9a-f]{8}-")  # each document has others, to share a page
_VIEW_BOX = re.compile(r'viewBox="0 0 (\d+) (\d+)"')
_TRANSLATION = re.compile(r"translate\(([^ ]+) ([^)]+)\)")
_MOST_BACKDROPS = 8  # a game may change its wood with every move
_USUAL_REACH = 64  # of a piece with its shadow, from the middle of its cell

_Box: TypeAlias = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class _Stamp(NamedTuple):
    picture: Image.Image
    corner: tuple[int, int]


def height_of(drawing: str) -> int:
    """The height in pixels of a scene's document."""
    width, height = map(int, _VIEW_BOX.findall(drawing, 0, 1000)[0])
    return math.ceil(height * WIDTH / width)


class Painter:
    """Paints scenes' documents at one size, and keeps their parts for the next."""

    def __init__(self, to_png: ToPng, height: int) -> None:
        self._to_png, self._size = to_png, (WIDTH, height)
        self._backdrops: dict[Hashable, Image.Image] = {}
        self._stamps: dict[Hashable, _Stamp] = {}

    def paint(self, drawing: str) -> Image.Image:
        """The picture of a scene's document, with more paper below if it is not high enough."""
        document = _Document(drawing)
        key = (document.scale, *map(_content, document.woods))
        if key not in self._backdrops:
            if len(self._backdrops) == _MOST_BACKDROPS:
                self._backdrops.clear()
            self._backdrops[key] = self._backdrop(document)
        frame = self._backdrops[key].copy()
        for picture, corner in (*self._pinned(document), *self._captions(document)):
            frame.paste(picture, corner, picture)
        return frame

    def _backdrop(self, document: "_Document") -> Image.Image:
        backdrop = Image.new("RGB", self._size, document.paper)
        wood = self._draw(document, [*document.patterns, *document.woods], (0, 0, *self._size))
        backdrop.paste(wood, mask=wood)
        return backdrop

    def _pinned(self, document: "_Document") -> Iterable[_Stamp]:
        contents = {name: hash(_content(*art)) for name, art in document.arts.items()}
        for name, placing in document.pins:
            key = (document.scale, contents[name], placing)
            if key not in self._stamps:
                pin = Element("g", transform=placing)
                pin.extend(document.arts[name])
                self._stamps[key] = self._around(document, pin)
            yield self._stamps[key]

    def _around(self, document: "_Document", pin: Element) -> _Stamp:
        """Drawing costs by the pixel, so the box starts small and grows where the art is cut."""
        x, y = document.place_of(pin)
        reach = math.ceil(_USUAL_REACH * document.scale)
        left, top, right, bottom = x - reach, y - reach, x + reach, y + reach
        while True:
            picture = self._draw(document, [pin], (left, top, right, bottom))
            inked = picture.getbbox() or (1, 1, 1, 1)
            is_cut = (
                inked[0] == 0,
                inked[1] == 0,
                inked[2] == picture.width,
                inked[3] == picture.height,
            )
            reach *= 2
            if not any(is_cut) or reach > 4 * max(self._size):
                return _Stamp(picture, (left, top))
            left, top = left - reach * is_cut[0], top - reach * is_cut[1]
            right, bottom = right + reach * is_cut[2], bottom + reach * is_cut[3]

    def _captions(self, document: "_Document") -> Iterable[_Stamp]:
        """Line by line, as text is slow to draw and a move changes little of it."""
        for line in (line for caption in document.captions for line in _lines(caption)):
            key = (document.scale, _content(line))
            if key not in self._stamps:
                top = min(document.place_of(line)[1], self._size[1] - 1)
                picture = self._draw(document, [line], (0, top, *self._size))
                inked = picture.getbbox() or (0, 0, 1, 1)
                self._stamps[key] = _Stamp(picture.crop(inked), (inked[0], top + inked[1]))
            yield self._stamps[key]

    def _draw(self, document: "_Document", parts: list[Element], box: _Box) -> Image.Image:
        left, top, width, height = box[0], box[1], box[2] - box[0], box[3] - box[1]
        view = " ".join(str(pixels / document.scale) for pixels in (left, top, width, height))
        size = {"viewBox": view, "width": str(width), "height": str(height)}
        root = Element("svg", document.attributes | size, xmlns=_NAMESPACE)
        root.extend([*document.gradients, *parts])
        png = self._to_png(tostring(root, "unicode"), width)
        return Image.open(io.BytesIO(png)).convert("RGBA")


class _Document:
    """A scene's document, taken apart.

    Attributes:
        scale: the pixels for one of its units.
        pins: the id of an art and its transform, for each piece or mark from the lowest up.
    """

    def __init__(self, drawing: str) -> None:
        root = fromstring(_OWN_IDS.sub("", drawing).replace(f' xmlns="{_NAMESPACE}"', "", 1))
        self.attributes = root.attrib
        self.scale = WIDTH / float(root.attrib["viewBox"].split()[2])
        self.paper = root.findall("rect")[0].attrib["fill"]
        self.patterns = root.findall("defs/pattern")
        self.gradients = [part for part in root.findall("defs/*") if part.tag.endswith("Gradient")]
        self.arts = {f"#{art.attrib['id']}": art for art in root.findall("defs/g")}
        groups = root.findall("g")
        self.woods, self.captions = groups[::2], groups[1::2]
        self.pins: list[tuple[str, str]] = []
        for side in self.woods:
            for use in side.findall("use"):
                placing = f"{side.attrib['transform']} {use.attrib['transform']}"
                self.pins.append((use.attrib["href"], placing))
            side[:] = [part for part in side if part.tag != "use"]

    def place_of(self, part: Element) -> tuple[int, int]:
        """The pixel to which a part's transform moves it."""
        steps = _TRANSLATION.findall(part.attrib["transform"])
        x, y = (sum(map(float, along)) * self.scale for along in zip(*steps, strict=True))
        return int(x), int(y)


def _lines(group: Element) -> Iterable[Element]:
    """The parts of a group that have at most one text, each in a copy of the groups round it."""
    if len(group.findall(".//text")) < 2:
        yield group
        return
    for line in (line for part in group for line in _lines(part)):
        around = Element(group.tag, group.attrib)
        around.append(line)
        yield around


def _content(*parts: Element) -> Hashable:
    """What tells parts from others. Writing them out would take many times as long."""
    return tuple(
        (inner.tag, len(inner), inner.text, *inner.items())
        for part in parts
        for inner in part.iter()
    )
