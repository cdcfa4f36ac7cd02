"""An author's SVG, written anew from the parts that can only draw.

Nothing is copied through. The text is parsed, and elements, attributes and values that are on the
lists here are written out again, so no script, handler, style sheet or outside reference is left.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2s
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from pegbox.errors import RulesError
from pegbox.svg.markup import IDS, escaped, tag
from pegbox.text import quoted

MOST_CHARACTERS = 200_000
MOST_ELEMENTS = 3000
DEEPEST = 30

_NAMESPACE = "http://www.w3.org/2000/svg "
_SHAPES = "path rect circle ellipse line polyline polygon"
_PAINTS = {"linearGradient", "radialGradient", "pattern", "clipPath", "mask"}
_ELEMENTS = {*f"svg g defs stop text tspan {_SHAPES}".split(), *_PAINTS}
_STYLE_NAMES = """
    color display visibility opacity fill fill-opacity fill-rule clip-path clip-rule mask
    stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin stroke-miterlimit
    stroke-dasharray stroke-dashoffset paint-order stop-color stop-opacity
    font-family font-size font-style font-weight text-anchor dominant-baseline
"""
_GEOMETRY = """
    d points x y dx dy x1 y1 x2 y2 cx cy r rx ry fx fy width height offset transform viewBox
    preserveAspectRatio spreadMethod gradientUnits gradientTransform patternUnits
    patternContentUnits patternTransform clipPathUnits maskUnits maskContentUnits
"""
_STYLES = {*_STYLE_NAMES.split()}
_ATTRIBUTES = {*_STYLES, *_GEOMETRY.split()}
_CALL = r"(?:rgba?|hsla?|matrix|translate|scale|rotate|skew[XY])\s*+\([\w\s.,%+-]*+\)"
_PLAIN = re.compile(rf"(?:{_CALL}|[\w\s#.,%'+-])*+", re.ASCII)
_REFERENCE = re.compile(r"""url\(["']?#([^"')]+)["']?\)""")
_RULE = re.compile(r"([^{}]*+)\{([^{}]*+)\}|[^{}]++")
_NUMBER = re.compile(r"-?[0-9]{0,9}\.?[0-9]{1,20}")
_LENGTH = re.compile(rf"({_NUMBER.pattern})(?:px)?")


class Art(NamedTuple):
    """An author's drawing that is safe to show."""

    markup: str
    view_box: str

    def within(self, width: float, height: float, tint: str, *, stretched: bool = False) -> str:
        """The drawing, cut to a box round (0, 0). `tint` is its `currentColor`."""
        # A gradient may hold the tint, so each tint needs ids of its own.
        markup = self.markup.replace(IDS, f"{IDS}{tint.lstrip('#')}-")
        fit = {"preserveAspectRatio": "none"} if stretched else {}
        box = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
        return tag("svg", markup, **box, viewBox=self.view_box, color=tint, **fit)


@lru_cache(maxsize=512)
def inert(name: str, text: str) -> Art:
    """The part of an SVG document that only draws.

    Raises `RulesError` if it is too large, is no SVG, has no size, or leaves nothing to draw.
    """
    try:
        if len(text) > MOST_CHARACTERS:
            raise ValueError(f"it has more than {MOST_CHARACTERS:,} characters")
        root = _parsed(text)
        view_box = _view_box(root)
        root.tag = "g"
        root.attrib = {key: value for key, value in root.items() if key not in _GEOMETRY.split()}
        markup = _Writer(root, blake2s(text.encode(), digest_size=4).hexdigest()).element(root, 0)
        if not re.search(f"<(text|{_SHAPES.replace(' ', '|')})[ >]", markup):
            raise ValueError("it has no shape or text, and images are left out")
    except (ValueError, expat.ExpatError) as error:
        raise RulesError(f"the art {quoted(name)} cannot be used: {error}") from None
    return Art(markup, view_box)


def _parsed(text: str) -> Element:
    def refuse(*_: object) -> None:
        raise ValueError("it declares entities or attributes; save it as plain SVG")

    builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator=" ")
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse
    parser.StartElementHandler = lambda name, more: builder.start(
        name.removeprefix(_NAMESPACE), more
    )
    parser.EndElementHandler = lambda name: builder.end(name.removeprefix(_NAMESPACE))
    parser.CharacterDataHandler = builder.data
    parser.Parse(text.lstrip("\ufeff \t\r\n"), True)
    root = builder.close()
    if root.tag != "svg":
        raise ValueError("it does not begin with <svg>")
    return root


def _view_box(root: Element) -> str:
    sides = (_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height"))
    given = root.get("viewBox") or "0 0 " + " ".join(side[1] for side in sides if side)
    numbers = re.findall(r"[^\s,]+", given)
    are_numbers = all(_NUMBER.fullmatch(number) for number in numbers)
    if len(numbers) != 4 or not are_numbers or min(map(float, numbers[2:])) <= 0:
        raise ValueError('it needs a size, such as viewBox="0 0 100 100"')
    return " ".join(numbers)


class _Writer:
    def __init__(self, root: Element, prefix: str) -> None:
        self._by_id = {part.attrib["id"]: part for part in root.iter() if "id" in part.attrib}
        paints = (name for name, part in self._by_id.items() if part.tag in _PAINTS)
        self._ids = {name: f"{IDS}{prefix}-{number}" for number, name in enumerate(paints)}
        self._rules: dict[str, dict[str, str]] = {}
        for sheet in root.iter("style"):
            for selectors, body in _RULE.findall(sheet.text or ""):
                styles = _declared(body)
                for selector in selectors.split(","):
                    self._rules.setdefault(selector.strip(), {}).update(styles)
        self._elements = self._characters = 0

    def element(self, part: Element, depth: int) -> str:
        self._elements += 1
        self._characters += len(part.text or "") + len(part.tail or "")
        self._characters += sum(map(len, part.attrib.values()))
        if depth > DEEPEST:
            raise ValueError(f"it is nested more than {DEEPEST} deep, or uses itself")
        if self._elements > MOST_ELEMENTS or self._characters > MOST_CHARACTERS:
            raise ValueError(f"it is too large, or has more than {MOST_ELEMENTS:,} elements")
        if part.tag == "use":
            return self._copy(part, depth)
        name = "g" if part.tag in ("a", "switch") else part.tag
        if name not in _ELEMENTS:
            return ""
        return tag(name, *self._contents(part, depth), **self._attributes(part))

    def _contents(self, part: Element, depth: int) -> Iterator[str]:
        has_words = part.tag in ("text", "tspan")
        yield escaped(part.text or "") if has_words else ""
        for child in part:
            yield self.element(child, depth + 1)
            yield escaped(child.tail or "") if has_words else ""

    def _copy(self, use: Element, depth: int) -> str:
        """What a `use` stands for, written out, so that the limits count every copy."""
        if (original := self._by_id.get(_linked(use))) is None:
            return ""
        given = self._attributes(use)
        x, y = given.pop("x", "0"), given.pop("y", "0")
        size = {side: given.pop(side) for side in ("width", "height") if side in given}
        if original.tag == "symbol":
            symbol, original = original, Element("svg", original.attrib | size)
            original.extend(symbol)
        return tag("g", tag("g", self.element(original, depth + 1), transform=_at(x, y)), **given)

    def _attributes(self, part: Element) -> dict[str, str]:
        given = dict(part.attrib)
        classes = (f".{name}" for name in part.get("class", "").split())
        for selector in (part.tag, *classes, f"#{part.get('id')}"):
            given |= self._rules.get(selector, {})
        kept = {}
        for name, value in (given | _declared(part.get("style", ""))).items():
            self._characters += 0 if value is part.get(name) else len(value)
            if name not in _ATTRIBUTES:
                continue
            if (found := _REFERENCE.fullmatch(value)) and found[1] in self._ids:
                kept[name] = f"url(#{self._ids[found[1]]})"
            elif _PLAIN.fullmatch(value):
                kept[name] = " ".join(value.split())
        if part.tag in _PAINTS and (own := self._ids.get(part.get("id", ""))):
            kept["id"] = own
        if part.tag.endswith("Gradient") and _linked(part) in self._ids:
            kept["href"] = f"#{self._ids[_linked(part)]}"
        return kept


def _at(x: str, y: str) -> str:
    return f"translate({x.removesuffix('px')} {y.removesuffix('px')})"


def _linked(part: Element) -> str:
    """The id within the document that an element links to, or ""."""
    link = part.get("href") or part.get("http://www.w3.org/1999/xlink href", "")
    return link[1:] if link.startswith("#") else ""


def _declared(style: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in style.split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if name.strip() in _STYLES}
