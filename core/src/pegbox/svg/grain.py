"""The grain of the wood, as a see-through pattern that stretches over any board."""

from functools import cache
from itertools import pairwise
from math import sin

from pegbox.chance import Chance
from pegbox.svg.markup import IDS, tag

_SIDE = 2000
_BENDS = range(-125, _SIDE + 250, 250)
_DARK, _LIGHT = "#4a1f00", "#ffe9bd"
_SEED = 7


@cache
def grain() -> str:
    """The pattern named "grain"."""
    chance = Chance(_SEED)
    rings, y = [], -100
    while y < _SIDE + 100:
        rings.append(y := y + 26 + chance.below(64))

    def anywhere(count: int) -> list[int]:
        return [chance.below(_SIDE) for _ in range(count)]

    return tag(
        "pattern",
        tag(
            "g",
            _streaks(anywhere(9), _DARK, 130, 0.03),
            _streaks(anywhere(12), _DARK, 50, 0.03),
            # A year's growth darkens slowly, and ends at a sharp line.
            _streaks([y - 11 for y in rings], _DARK, 26, 0.035),
            _streaks([y - 2 for y in rings], _DARK, 8, 0.06),
            _streaks(anywhere(40), _DARK, 3, 0.085, stroke_dasharray="410 90 130 40 700 260"),
            _streaks(anywhere(30), _DARK, 3, 0.08, stroke_dasharray="30 50 70 24 16 90 44 130"),
            _streaks(anywhere(24), _LIGHT, 5, 0.09, stroke_dasharray="620 170 240 330"),
            fill="none",
        ),
        id=f"{IDS}grain",
        width=1,
        height=1,
        viewBox=f"0 0 {_SIDE} {_SIDE}",
        preserveAspectRatio="none",
    )


def _streaks(heights: list[int], tint: str, width: float, opacity: float, **more: str) -> str:
    path = "".join(map(_streak, heights))
    return tag("path", d=path, stroke=tint, stroke_width=width, stroke_opacity=opacity, **more)


def _streak(y: int) -> str:
    """A wavy line. Neighbours bend alike, as growth rings do."""
    stagger = y * 37 % 900  # or all dashes would begin in one column
    bends = [
        (x, round(y + 42 * sin(x / 430 + y / 310) + 13 * sin(x / 170 - y / 130) * sin(y / 270)))
        for x in _BENDS
    ]
    curves = (f"{x} {y} {(x + x2) // 2} {(y + y2) // 2}" for (x, y), (x2, y2) in pairwise(bends))
    return f"M{_BENDS[0] - stagger} {bends[0][1]}Q{' '.join(curves)}"
