"""The picture of a scene: whole for files and notebooks, and in parts for a page."""

from pegbox.svg.document import draw, icon
from pegbox.svg.page import parts

__all__ = ["draw", "icon", "parts"]
