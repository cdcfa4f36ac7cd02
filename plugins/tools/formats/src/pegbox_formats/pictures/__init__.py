"""A position as SVG or PNG, and a whole game as an animated GIF, as a spectator sees them.

Pillow and resvg are slow to import, so the modules that need them are imported on demand.
"""

from collections.abc import Iterable
from typing import Any

from pegbox import Match, RecordError
from pegbox.formats import Format, Written
from pegbox_formats.export import only_match

MOST_FRAMES = 1000

_STILL_WIDTH = 800


def write_svg(matches: Iterable[Match[Any]]) -> Written:
    """The last position."""
    return Written(only_match(matches, "svg").view(None).scene().svg().encode())


def write_png(matches: Iterable[Match[Any]]) -> Written:
    """The last position."""
    from pegbox_formats.pictures.raster import rasteriser

    drawing = only_match(matches, "png").view(None).scene().svg()
    with rasteriser() as to_png:
        return Written(to_png(drawing, _STILL_WIDTH))


def write_gif(matches: Iterable[Match[Any]]) -> Written:
    """The start, and a frame for each step."""
    from pegbox_formats.pictures.animation import animate

    return Written(animate(_short_enough(only_match(matches, "gif"))))


def gif_seconds(match: Match[Any]) -> float:
    """About how long `write_gif` will take."""
    from pegbox_formats.pictures.animation import estimate_seconds

    return estimate_seconds(_short_enough(match))


def _short_enough(match: Match[Any]) -> Match[Any]:
    if (steps := len(match.history)) > MOST_FRAMES:
        raise RecordError(
            f"the game has {steps:,} steps, and the limit for gif is {MOST_FRAMES:,}; "
            "stop earlier with --step NUMBER"
        )
    return match


FORMATS = (
    Format(name="svg", suffixes=(".svg",), write=write_svg),
    Format(name="png", suffixes=(".png",), write=write_png),
    Format(name="gif", suffixes=(".gif",), write=write_gif, seconds=gif_seconds),
)
