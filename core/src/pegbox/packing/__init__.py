"""States as rows of machine words. These names are for engines; others need only `Layout`."""

from pegbox.packing.annotations import annotations_of
from pegbox.packing.codes import code_of, text_with

__all__ = ["annotations_of", "code_of", "text_with"]
