"""Writing SVG elements."""

import re
from collections.abc import Iterable
from html import escape
from unicodedata import east_asian_width

from pegbox.board import Place

IDS = "\0"
"""Stands for the document's own prefix in each id. No escaped text can hold it."""

INK = "#43290f"
CREAM = "#fffaf0"
CLOTH = "#1d6b45"
_SERIF = "'Iowan Old Style', Palatino, 'Liberation Serif', 'Times New Roman', serif, sans-serif"
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def tag(name: str, /, *children: str, **attributes: str | float) -> str:
    """An element. Whatever comes from a scene must pass through `escaped` first."""
    written = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def escaped(words: str) -> str:
    return escape(_NOT_XML.sub("\N{REPLACEMENT CHARACTER}", words))


def named(name: str) -> dict[str, str]:
    """The attribute by which style sheets and tests find an element."""
    return {"class": name}


def moved(x: float, y: float) -> str:
    return f"translate({_number(x)} {_number(y)})"


def paint(name: str) -> str:
    """A reference to a gradient or a pattern of this document."""
    return f"url(#{IDS}{name})"


def gradient(kind: str, name: str, *stops: tuple[float, str, float], **shape: str | float) -> str:
    """A "linear" or "radial" gradient through stops of (offset, colour, opacity)."""
    tags = (tag("stop", offset=at, stop_color=tint, stop_opacity=part) for at, tint, part in stops)
    return tag(f"{kind}Gradient", *tags, id=f"{IDS}{name}", **shape)


def polyline(places: Iterable[Place]) -> str:
    """Path data that joins places."""
    return "M" + "L".join(f"{_number(x)} {_number(y)}" for x, y in places)


def text(words: str, x: float, y: float, size: float, /, **attributes: str | float) -> str:
    """A line of text whose middle is at height `y`."""
    # Renderers disagree about `dominant-baseline`, so the baseline is placed by hand.
    return tag("text", escaped(words), x=x, y=y + 0.35 * size, font_size=size, **attributes)


def lettering(*texts: str, **attributes: str | float) -> str:
    """Centred texts, in the letters that are cut into wood."""
    letters = {"font_family": _SERIF, "font_weight": "700", "text_anchor": "middle"}
    return tag("g", *texts, **letters, **attributes) if texts else ""


def text_width(words: str, size: float) -> float:
    """About how wide a text is. The reader's font is unknown, so this errs on the wide side."""
    return size * sum(1.0 if east_asian_width(letter) in "WF" else 0.55 for letter in words)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
