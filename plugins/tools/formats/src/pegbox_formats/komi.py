"""Komi as servers write it."""

import math

from pegbox.text import quoted

_MOST_IN_PLAY = 30  # nobody gives more but as a handicap
_MOST_ALLOWED = 1000  # by Go's option


def from_fox(text: str, is_chinese: bool) -> str:
    """Fox counts hundredths: of a point, or under Chinese rules of a stone, which is two points.

    Its files mix both under either rules. But only stones come in quarters, more than 4 of them
    would be too many, and 50 is half a point everywhere.
    """
    value = _number(text)
    if value is None or value % 25:
        return text
    is_in_stones = value % 50 != 0 or (is_chinese and 50 < abs(value) <= 400)
    return f"{value / (50 if is_in_stones else 100):g}"


def checked(text: str) -> tuple[float, list[str]]:
    """The komi to play with, and a note if it is absurd."""
    value = _number(text or "0")
    if value is None or abs(value) > _MOST_ALLOWED:
        return 0, [f"{quoted(text)} cannot be the komi, so 0 was taken; the option komi sets it"]
    if abs(value) > _MOST_IN_PLAY:
        return value, [f"a komi of {value:g} is unlikely; the option komi sets another"]
    return value, []


def _number(text: str) -> float | None:
    try:
        value = float(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
