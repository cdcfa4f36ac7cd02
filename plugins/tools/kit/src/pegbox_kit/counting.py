"""Counting sequences of steps, to compare with a published table."""

from typing import Any

import pegbox
from pegbox import Match, Rules


def perft(start: Rules[Any] | Match[Any], depth: int, *, turns: bool = False) -> list[int]:
    """How many sequences of 1, 2, ... `depth` steps there are, from the start or a match.

    With `turns`, the steps that one seat makes in a row count as one. Returns one count for
    each length. Raises `OptionError` for a `depth` above 200.
    """
    rules, state = (start.rules, start.state) if isinstance(start, Match) else (start, None)
    engine = pegbox.engine(rules)
    return [engine.perft(steps, state, turns=turns) for steps in range(1, depth + 1)]
