"""A position as SVG or PNG, and a whole game as an animated GIF, as a spectator sees them."""

import io
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pegbox import Match, RecordError
from pegbox.formats import Format, Written
from pegbox_formats.export import only

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_FRAMES = 1000

_STILL_WIDTH, _FRAME_WIDTH = 800, 480
_FRAME_MILLISECONDS, _LAST_FRAME_MILLISECONDS = 700, 4000
_PAPER = "white"


def write_svg(matches: Iterable[Match[Any]]) -> Written:
    """The last position."""
    return Written(only(matches, "svg").view(None).scene().svg().encode())


def write_png(matches: Iterable[Match[Any]]) -> Written:
    """The last position."""
    (picture,) = _pngs([only(matches, "png").view(None).scene().svg()], _STILL_WIDTH)
    return Written(picture)


def write_gif(matches: Iterable[Match[Any]]) -> Written:
    """The start, and a frame for each step."""
    match = only(matches, "gif")
    steps = len(match.history)
    if steps > MOST_FRAMES:
        raise RecordError(
            f"the game has {steps:,} steps, and the limit for gif is {MOST_FRAMES:,}; "
            "stop earlier with --step NUMBER"
        )
    drawings = (match.view(None, step).scene().svg() for step in range(steps + 1))
    frames = _frames(_pngs(drawings, _FRAME_WIDTH))
    file = io.BytesIO()
    durations = [_FRAME_MILLISECONDS] * steps + [_LAST_FRAME_MILLISECONDS]
    next(frames).save(
        file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0, optimize=False
    )
    return Written(file.getvalue())


def _pngs(drawings: Iterable[str], width: int) -> list[bytes]:
    import resvg_py
    from PIL import ImageFont

    # Pillow carries a font of its own, so coordinates show on a machine that has none.
    font = ImageFont.load_default(size=10)
    if not isinstance(font, ImageFont.FreeTypeFont):
        raise RecordError("pictures need a Pillow that was built with FreeType")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "font.ttf")
        path.write_bytes(font.font_bytes)
        return [
            resvg_py.svg_to_bytes(
                drawing,
                width=width,
                background=_PAPER,
                font_files=[str(path)],
                font_family=font.getname()[0],
                sans_serif_family=font.getname()[0],
            )
            for drawing in drawings
        ]


def _frames(pngs: list[bytes]) -> Iterator["Image"]:
    """Frames of one size and one palette, so that the board neither jumps nor flickers."""
    from PIL import Image

    height = max(Image.open(io.BytesIO(png)).height for png in pngs)
    samples = [*pngs[:: len(pngs) // 4 + 1], pngs[-1]]
    sheet = Image.new("RGB", (_FRAME_WIDTH, height * len(samples)), _PAPER)
    for index, png in enumerate(samples):
        sheet.paste(Image.open(io.BytesIO(png)), (0, height * index))
    palette = sheet.quantize(method=Image.Quantize.FASTOCTREE)
    for png in pngs:
        picture = Image.open(io.BytesIO(png)).convert("RGB")
        frame = Image.new("RGB", (_FRAME_WIDTH, height), picture.getpixel((_FRAME_WIDTH // 2, 0)))
        frame.paste(picture)
        yield frame.quantize(palette=palette, dither=Image.Dither.NONE)


FORMATS = (
    Format(name="svg", suffixes=(".svg",), write=write_svg),
    Format(name="png", suffixes=(".png",), write=write_png),
    Format(name="gif", suffixes=(".gif",), write=write_gif),
)
