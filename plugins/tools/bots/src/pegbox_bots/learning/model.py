"""The numbers that are learned."""

from array import array
from typing import TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from pegbox_bots.learning.encoding import WIDTH, Encoding

Floats: TypeAlias = NDArray[np.float32]

_CACHE_LINE = 64


@frozen(eq=False)
class Model:
    """Weights for an `Encoding`.

    Attributes:
        tables: each layer's entries, one layer after another.
        inputs: a row of hidden units for each input.
        heads: a row for each seat to move and output, by which the hidden units count.
    """

    tables: "array[float]"
    inputs: Floats
    heads: Floats

    @staticmethod
    def blank(encoding: Encoding) -> "Model":
        """A model whose weights are all 0."""
        tables = array("f", [0]) * (encoding.layers * encoding.entries)
        return Model(tables, aligned_rows(len(encoding.worths)), aligned_rows(encoding.heads))

    @property
    def parts(self) -> tuple[Floats, Floats, Floats]:
        """All its weights, as arrays that share its memory."""
        return np.frombuffer(self.tables, np.float32), self.inputs, self.heads

    def copy_to(self, other: "Model") -> None:
        for ours, theirs in zip(self.parts, other.parts, strict=True):
            theirs[...] = ours


def aligned_rows(count: int) -> Floats:
    """Rows of zeros that begin on a cache line, where vector units read them fastest."""
    room = np.zeros(count * WIDTH + _CACHE_LINE, np.float32)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[start : start + count * WIDTH].reshape(count, WIDTH)
