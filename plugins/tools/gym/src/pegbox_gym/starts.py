"""What a game begins from: a seed, and perhaps a set-up."""

import operator
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from pegbox import OptionError, Rules, arranged

Start: TypeAlias = tuple[Any, ...]
"""The state of a set-up, or nothing if there is none."""

_SEED_BYTES = 6  # as in a match


def checked_seed(seed: Any) -> int:
    """A seed as a match takes it, or a fresh one for None. Raises `OptionError`."""
    if seed is None:
        return int.from_bytes(os.urandom(_SEED_BYTES))
    try:
        if (number := operator.index(seed)).bit_length() <= 64:
            return number
    except TypeError:
        pass
    raise OptionError("the seed must be a whole number of at most 64 bits")


def row_seeds(seed: Any, count: int) -> list[int]:
    """`seed` and the numbers after it, or the seeds that it lists. Raises `OptionError`."""
    try:
        if np.ndim(seed) == 0:
            first = checked_seed(seed)
            return [*range(first, first + count)]
        if len(seed) == count:
            return [*map(checked_seed, seed)]
    except (TypeError, ValueError):  # NumPy refuses lists of several depths
        pass
    raise OptionError(f"the seed must be a whole number, or one for each of the {count} rows")


def setup_among(options: object) -> str | None:
    """The set-up in the options of a `reset`, if any. Raises `OptionError`."""
    if options is None:
        return None
    if isinstance(options, Mapping) and isinstance(setup := options.get("setup"), str | None):
        return setup
    raise OptionError('options must be a dict, such as {"setup": "black=a1 turn=white"}')


def start_of(rules: Rules[Any], setup: str | None) -> Start:
    """Raises `OptionError` for a wrong set-up."""
    return (arranged(rules, setup),) if setup and setup.strip() else ()
