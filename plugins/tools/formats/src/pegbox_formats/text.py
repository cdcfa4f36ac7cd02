"""Text from a file, made safe to show."""

import re

_COLOUR_CODE = "\x1b\\[[0-9;]{0,20}m"
_CONTROLS = re.compile(
    f"{_COLOUR_CODE}|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def plain(text: str) -> str:
    """The text without characters that would steer a terminal. Line breaks stay."""
    return _CONTROLS.sub("", text).strip()


def one_line(text: str) -> str:
    """The text as one plain line."""
    return " ".join(plain(text).split())
