"""States as rows of machine words. These names are for engines; others need only `Layout`."""

from pegbox.packing.annotations import annotations_of
from pegbox.packing.codes import code_of, text_with
from pegbox.packing.layout import Unpacked
from pegbox.packing.records import record_of

__all__ = ["Unpacked", "annotations_of", "code_of", "record_of", "text_with"]
