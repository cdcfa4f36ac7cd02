"""What the core's own helpers mean, where their Python does not suit machine code."""

from collections.abc import Callable
from functools import partial
from typing import Any

import attrs

import pegbox
from pegbox import Outcome
from pegbox.search import fingerprint
from pegbox_native.compiler import bits, records
from pegbox_native.compiler.builtins import for_each_variant
from pegbox_native.compiler.constants import fold
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import plain, settled
from pegbox_native.compiler.sequences import items_of, replaced, tuple_of
from pegbox_native.compiler.structure import opened
from pegbox_native.compiler.values import (
    NOTHING,
    Choice,
    Compound,
    Float,
    Int,
    Known,
    Opaque,
    Stream,
    Symbol,
    Value,
    class_of,
    in_words,
    is_record,
)
from pegbox_native.refusal import UnsupportedError
from pegbox_native.substitutes import numbers, outcomes, sequences

_SCORES_OF_ANY_LENGTH = Opaque("the number of scores in this outcome is not known when compiling")


def _nth(c: Flow, cells: Value, index: Value) -> Value | None:
    wide, wanted = opened(cells), opened(index)
    if isinstance(wide, Int) and isinstance(wanted, Int) and wide.low >= 0:
        return plain(bits.nth(c, settled(wide), settled(wanted)))
    return None


def _fingerprint(c: Flow, value: Value) -> Value:
    match value:
        case Known(known):
            return fold(c, fingerprint, known)
        case Int():
            number = settled(value)
            limbs = -(-max(~number.low, number.high).bit_length() // 32)
            return c.call(numbers.whole_fingerprint, number, Known(limbs))
        case Float():
            return c.call(numbers.float_fingerprint, value)
        case Symbol(ref) if value.shape.family is str:
            return Int(0, 0xFFFFFFFF, c.emit(f"and i64 {ref}, {0xFFFFFFFF}"))
        case Symbol():
            return c.spell_out(value, lambda member: Known(fingerprint(member)))
        case Compound() if class_of(value) in (tuple, list):
            return c.call(numbers.joint_fingerprint, value)
        case Compound(_, parts) if is_record(value):
            marks = tuple_of(c, (c.call(fingerprint, part) for part in parts))
            return c.call(numbers.joined_marks, marks)
    raise UnsupportedError(f"machine code cannot take the fingerprint of {in_words(value)}")


def _outcome(c: Flow, winners: Value, reason: Value, scores: Value = NOTHING) -> Value:
    return Compound(Outcome, (c.call(outcomes.winners_of, winners), reason, _tidied(c, scores)))


def _outcome_by_score(c: Flow, scores: Value, reason: Value) -> Value:
    if isinstance(scores, Stream):
        scores = c.call(sequences.collected, scores)
    return Compound(Outcome, (c.call(outcomes.leaders_of, scores), reason, _tidied(c, scores)))


def _tidied(c: Flow, scores: Value) -> Value:
    if isinstance(scores, Choice):
        return c.split(scores, partial(_tidied, c))
    if isinstance(scores, Opaque) or class_of(scores) is type(None):
        return scores
    if (items := items_of(c, scores)) is None:
        return _SCORES_OF_ANY_LENGTH
    return tuple_of(c, (c.call(outcomes.tidied, item) for item in items))


MEANINGS: dict[Any, Callable[..., Value | None]] = {
    attrs.evolve: records.evolve,
    fingerprint: for_each_variant(_fingerprint),
    pegbox.nth: _nth,
    pegbox.replaced: replaced,
    Outcome: _outcome,
    Outcome.by_score: _outcome_by_score,
}
"""One that gives None leaves the call to the function's own source."""
