"""Memory for a step's large arrays, which serves again once the caller has dropped them.

Machine code can stay bound to it. Handing it a new array would take a tenth of a step, during which
the other threads could only wait.
"""

from collections.abc import Callable, Sequence
from sys import getrefcount
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegbox_gym.planes import Planes


class Outputs:
    """The observations and masks of some rows.

    Attributes:
        flat: the observations, with a flat row for each game.
        steps: for each thread, a function that steps its rows and writes to `flat`.
    """

    def __init__(self, rows: int, planes: Planes, actions: int) -> None:
        self._observations = np.empty((rows, *planes.shape), planes.dtype)
        self._masks = np.empty((rows, actions), np.bool_)
        self.flat, self.masks = self._observations.reshape(rows, -1), self._masks.view()
        self.steps: Sequence[Callable[[], None]] = ()
        self._own_references = self._references()

    def lent(self) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """The observations and the masks, for the caller to keep."""
        return self._observations.view(), self._masks.view()

    @property
    def is_free(self) -> bool:
        """Whether all that was `lent` is gone, with every slice and tensor that was made of it."""
        return self._references() == self._own_references

    def _references(self) -> int:
        """Whatever shares an array's memory refers to it, or to something that does."""
        return getrefcount(self._observations) + getrefcount(self._masks)
