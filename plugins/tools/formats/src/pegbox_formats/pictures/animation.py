"""A whole game as a GIF."""

import io
import time
from typing import Any

from PIL import Image

from pegbox import Match
from pegbox_formats.pictures.painter import WIDTH, Painter, height_of
from pegbox_formats.pictures.raster import rasteriser

_FRAME_MILLISECONDS, _LAST_FRAME_MILLISECONDS = 700, 4000
_FRAMES_TIMED = 12


def animate(match: Match[Any]) -> bytes:
    """Frames of one size and one palette, so that the board neither jumps nor flickers."""
    drawings = [_drawing(match, step) for step in range(len(match.history) + 1)]
    with rasteriser() as to_png:
        painter = Painter(to_png, max(map(height_of, drawings)))
        samples = [*drawings[:: len(drawings) // 4 + 1], drawings[-1]]
        return _gif(painter, drawings, _palette([painter.paint(sample) for sample in samples]))


def estimate_seconds(match: Match[Any]) -> float:
    """How long `animate` will take on this machine as busy as it is, judging by a few frames."""
    steps = len(match.history)
    if steps < 4 * _FRAMES_TIMED:
        return 0.0
    start, middle = time.monotonic(), steps // 2
    with rasteriser() as to_png:
        first = _drawing(match, middle)
        painter = Painter(to_png, height_of(first))
        palette = _palette([painter.paint(first)])
        prepared = time.monotonic()
        _gif(painter, [_drawing(match, middle + n + 1) for n in range(_FRAMES_TIMED)], palette)
    return 2 * (prepared - start) + (time.monotonic() - prepared) * steps / _FRAMES_TIMED


def _drawing(match: Match[Any], step: int) -> str:
    return match.view(None, step).scene().svg()


def _palette(samples: list[Image.Image]) -> Image.Image:
    width, height = WIDTH // 2, samples[0].height // 2
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample.resize((width, height), Image.Resampling.NEAREST), (0, height * index))
    # Wood takes nearly all of an even share, so some colours are kept for small, vivid marks.
    parts = sheet.quantize(215), sheet.quantize(40, Image.Quantize.MAXCOVERAGE)
    palette = Image.new("P", (1, 1))
    palette.putpalette([value for part in parts for value in part.getpalette() or []][: 3 * 255])
    return palette


def _gif(painter: Painter, drawings: list[str], palette: Image.Image) -> bytes:
    frames = (
        painter.paint(drawing).quantize(palette=palette, dither=Image.Dither.NONE)
        for drawing in drawings
    )
    durations = [_FRAME_MILLISECONDS] * (len(drawings) - 1) + [_LAST_FRAME_MILLISECONDS]
    file = io.BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
    return file.getvalue()
