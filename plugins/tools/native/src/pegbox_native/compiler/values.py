"""What an expression stands for while it is compiled."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

import attrs
from attrs import define, frozen

from pegbox_native.buffers import Buffer
from pegbox_native.refusal import UnsupportedError, with_article
from pegbox_native.shapes import Text, width_of
from pegbox_native.substitutes.outcomes import Winners


@define(eq=False)
class Known:
    """A Python object that is the same on every run."""

    value: Any


@define(eq=False)
class Int:
    """A whole number from `low` to `high`.

    Attributes:
        ref: the register that holds it, if it has been computed.
        formula: else, what computes its lowest so many bits. They are exact even where the whole
            number would be too large, so a number that is masked at once needs no check.
        settle: for a number that may have outgrown its room, what computes it with a check.
        terms: how many operations the formula takes.
    """

    low: int
    high: int
    ref: str = ""
    is_bool: bool = False
    formula: Callable[[int], str] | None = None
    settle: Callable[[], "Int"] | None = None
    terms: int = 0

    @property
    def width(self) -> int:
        return 1 if self.is_bool else width_of(self.low, self.high)


@define(eq=False)
class Float:
    ref: str


@define(eq=False)
class Vector:
    """A new array of float32s, or of bools if it `is_mask`, that arithmetic on slices has made."""

    ref: str
    length: int
    is_mask: bool = False


@define(eq=False)
class Symbol:
    """A text or a member of an enum, as its code."""

    ref: str
    shape: Text


@define(eq=False)
class Compound:
    """A tuple, an attrs object, a range, a buffer, a row of a table or one of NumPy's numbers.

    Attributes:
        home: for a tuple, the block from whose end on all its parts exist.
        copy: for a tuple, its parts in memory, once a varying index has needed them there.
    """

    maker: Any
    parts: tuple["Value", ...]
    home: Any = None
    copy: Any = None


@define(eq=False)
class Choice:
    """The one of `variants` that `tag` points at."""

    tag: Int
    variants: tuple["Value", ...]


@define(eq=False)
class Opaque:
    """A value that may be passed on. Looking at it is refused for this `reason`."""

    reason: str


Variable: TypeAlias = tuple[Any, str]
"""A frame, and a name in it."""


class Consumer(Protocol):
    """The body of a `for` loop."""

    carried: Sequence[Variable]
    """What it changes for its next round, or for the code after it."""

    wants_unrolling: bool

    def take(self, item: "Value") -> None:
        """Compile one round."""


@define(eq=False)
class Stream:
    """A generator or another iterator. It is compiled where it is looped over, and only once.

    Attributes:
        feed: hands each item to a consumer.
        loop: the loop in which it was made.
        items: the sequence that it merely walks along, if it does.
    """

    feed: Callable[[Consumer], None]
    loop: object
    items: "Value | None" = None


@frozen(eq=False)
class Table:
    """Constants in memory. A row of it is where its items start, and how many they are."""

    name: str
    shape: Any
    owner: type


Value: TypeAlias = Known | Int | Float | Vector | Symbol | Compound | Choice | Opaque | Stream

NOTHING, TRUE, FALSE = Known(None), Known(True), Known(False)
SOME_TEXT = Opaque("machine code cannot look at a text that is put together while the game runs")


def class_of(value: Value) -> type:
    """The class that Python would find. A bool that has met an int has become one."""
    match value:
        case Known(known):
            return type(known)
        case Int():
            return bool if value.is_bool else int
        case Float():
            return float
        case Vector():
            raise UnsupportedError(
                "machine code can only store a new array, add it up, or go on reckoning with it"
            )
        case Symbol():
            return value.shape.family
        case Compound(Buffer() | Table() as maker):
            return maker.owner
        case Compound(maker):
            return tuple if maker is Winners else maker
        case Opaque(reason):
            raise UnsupportedError(reason)
    raise UnsupportedError("machine code can only loop over a generator, once")


def in_words(value: Value) -> str:
    return with_article(class_of(value).__name__)


def is_record(value: Value) -> bool:
    """Whether it is an attrs object whose fields vary."""
    return isinstance(value, Compound) and isinstance(value.maker, type) and attrs.has(value.maker)
