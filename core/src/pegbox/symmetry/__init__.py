"""The ways to turn or mirror a game's board that its rules cannot tell from the original."""

from pegbox.symmetry.group import symmetries
from pegbox.symmetry.permutation import Symmetry

__all__ = ["Symmetry", "symmetries"]
