"""A position as SVG or PNG, and a whole game as an animated GIF, as a spectator sees them."""

import io
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pegbox import Match, RecordError
from pegbox.formats import Format, Written
from pegbox_formats.export import only_match

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

MOST_FRAMES = 1000

_STILL_WIDTH, _FRAME_WIDTH = 800, 480
_FRAME_MILLISECONDS, _LAST_FRAME_MILLISECONDS = 700, 4000


def write_svg(matches: Iterable[Match[Any]]) -> Written:
    """The last position."""
    return Written(only_match(matches, "svg").view(None).scene().svg().encode())


def write_png(matches: Iterable[Match[Any]]) -> Written:
    """The last position."""
    (picture,) = _pngs([only_match(matches, "png").view(None).scene().svg()], _STILL_WIDTH)
    return Written(picture)


def write_gif(matches: Iterable[Match[Any]]) -> Written:
    """The start, and a frame for each step."""
    match = only_match(matches, "gif")
    steps = len(match.history)
    if steps > MOST_FRAMES:
        raise RecordError(
            f"the game has {steps:,} steps, and the limit for gif is {MOST_FRAMES:,}; "
            "stop earlier with --step NUMBER"
        )
    frames = _frames([match.view(None, step).scene().svg() for step in range(steps + 1)])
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
                font_files=[str(path)],
                font_family=font.getname()[0],
                sans_serif_family=font.getname()[0],
            )
            for drawing in drawings
        ]


def _frames(drawings: list[str]) -> Iterator["Picture"]:
    """Frames of one size and one palette, so that the board neither jumps nor flickers."""
    from PIL import Image

    from pegbox_formats.layers import layered

    layers = layered(drawings)
    distinct = list(dict.fromkeys(layer for pair in layers for layer in pair))
    pngs = dict(zip(distinct, _pngs(distinct, _FRAME_WIDTH), strict=True))
    height = max(Image.open(io.BytesIO(png)).height for png in pngs.values())

    def frame(pair: tuple[str, str]) -> "Picture":
        backdrop, top = (Image.open(io.BytesIO(pngs[layer])).convert("RGBA") for layer in pair)
        whole = Image.new("RGBA", (_FRAME_WIDTH, height), backdrop.getpixel((1, 1)))
        whole.alpha_composite(backdrop)
        whole.alpha_composite(top)
        return whole.convert("RGB")

    samples = [*layers[:: len(layers) // 4 + 1], layers[-1]]
    sheet = Image.new("RGB", (_FRAME_WIDTH, height * len(samples)))
    for index, pair in enumerate(samples):
        sheet.paste(frame(pair), (0, height * index))
    # Wood takes nearly all of an even share, so some colours are kept for small, vivid marks.
    parts = sheet.quantize(216), sheet.quantize(40, Image.Quantize.MAXCOVERAGE)
    palette = Image.new("P", (1, 1))
    palette.putpalette([value for part in parts for value in part.getpalette() or []][:768])
    for pair in layers:
        yield frame(pair).quantize(palette=palette, dither=Image.Dither.NONE)


FORMATS = (
    Format(name="svg", suffixes=(".svg",), write=write_svg),
    Format(name="png", suffixes=(".png",), write=write_png),
    Format(name="gif", suffixes=(".gif",), write=write_gif),
)
