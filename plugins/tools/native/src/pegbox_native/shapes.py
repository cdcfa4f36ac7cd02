"""What is known about a value before it is computed, and so which machine words hold it."""

from collections.abc import Iterable
from enum import Enum, Flag
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from pegbox import Rules
from pegbox.packing import code_of

WORD = 64
LEAST, MOST = -(1 << 63), (1 << 63) - 1
LONGEST_TUPLE = 64


class Whole(NamedTuple):
    """A whole number from `low` to `high`. It takes as many words as that needs."""

    low: int
    high: int
    is_bool: bool = False


class Real(NamedTuple):
    """A float."""

    bits: int = WORD


class Text(NamedTuple):
    """A `str` or a member of an enum, as its `code_of`. Without `choices` it is any text."""

    family: type
    choices: tuple[Any, ...] | None


class Parts(NamedTuple):
    """Something made of other values. Its `maker` is its class, or else describes it."""

    maker: Any
    parts: tuple["Shape", ...]


class Either(NamedTuple):
    """One of several unlike shapes, such as None or a number. A first word says which."""

    variants: tuple["Shape", ...]


class Unknown(NamedTuple):
    """A value that may be passed on. Looking at it is refused for this `reason`."""

    reason: str


class Fixed:
    """One Python object, which takes no word."""

    __slots__ = ("_key", "value")

    def __init__(self, value: Any) -> None:
        self.value = value
        self._key = (type(value), repr(value)) if type(value) in (float, str, range) else id(value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fixed) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


Shape: TypeAlias = Whole | Real | Text | Parts | Either | Unknown | Fixed

BOOL, INT, REAL, NONE = Whole(0, 1, True), Whole(LEAST, MOST), Real(), Fixed(None)
DUELLIST = Whole(0, 1)
ANY_TEXT = Text(str, None)


def width_of(low: int, high: int) -> int:
    """The bits, in whole words, for the numbers from `low` to `high`; with a sign if one is due."""
    bits = high.bit_length() if low >= 0 else max(~low, high).bit_length() + 1
    return WORD if bits <= WORD else -(-bits // WORD) * WORD


@lru_cache(maxsize=4096)
def types_of(shape: Shape) -> tuple[str, ...]:
    """The LLVM types of the scalars that hold a shape."""
    match shape:
        case Whole(low, high, is_bool):
            return () if low == high else ("i1" if is_bool else f"i{width_of(low, high)}",)
        case Real():
            return ("double",)
        case Text():
            return ("i64",)
        case Parts(_, parts):
            return tuple(kind for part in parts for kind in types_of(part))
        case Either(variants):
            return ("i64", *(kind for variant in variants for kind in types_of(variant)))
    return ()


def size_of_type(kind: str) -> int:
    """The bytes that a scalar takes in memory."""
    return 8 if kind in ("i1", "double") else int(kind[1:]) // 8


def size_of(shape: Shape) -> int:
    return sum(map(size_of_type, types_of(shape)))


def is_text(value: object) -> bool:
    """Whether a value can be held as a code. Flags cannot, as they combine."""
    if isinstance(value, Enum):
        return not isinstance(value, Flag)
    return type(value) is str


def text_among(family: type, choices: Iterable[Any]) -> Text:
    return Text(family, tuple(sorted(set(choices), key=code_of)))


class Room(NamedTuple):
    """How far numbers may grow in a game, whose board's last cell is bit number `bits` - 1."""

    bits: int
    seats: int

    @staticmethod
    def of(rules: Rules[Any]) -> "Room":
        return Room(rules.board.cells.bit_length(), len(rules.seats))

    def is_a_duellist(self, field: str, low: int, high: int) -> bool:
        """Whether a field is one of two seats. Knowing that spares all the code for dice."""
        return field == "seat" and self.seats <= 2 and 0 <= low <= high <= 1

    @property
    def width(self) -> int:
        """The bits in a set of cells."""
        return width_of(0, (1 << self.bits) - 1)

    def above(self, high: int) -> int:
        """The first of a few round limits that reaches `high`, or else the last of them."""
        if high <= MOST:
            return MOST
        return (1 << (self.bits if high.bit_length() <= self.bits else self.width)) - 1

    def around(self, low: int, high: int) -> Whole:
        """A round range for a number that changes, so that few such ranges ever come up."""
        return Whole(0 if low >= 0 else ~self.above(~low), self.above(high))
