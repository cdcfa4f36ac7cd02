"""From SVG to PNG."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import resvg_py
from PIL import ImageFont

from pegbox import RecordError

ToPng: TypeAlias = Callable[[str, int], bytes]


@contextmanager
def rasteriser() -> Iterator[ToPng]:
    """A function that draws an SVG document at a width in pixels."""
    # Pillow carries a font of its own, so coordinates show on a machine that has none.
    font = ImageFont.load_default(size=10)
    if not isinstance(font, ImageFont.FreeTypeFont):
        raise RecordError("pictures need a Pillow that was built with FreeType")
    family = font.getname()[0]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "font.ttf")
        path.write_bytes(font.font_bytes)
        yield lambda drawing, width: resvg_py.svg_to_bytes(
            drawing,
            width=width,
            font_files=[str(path)],
            font_family=family,
            sans_serif_family=family,
        )
