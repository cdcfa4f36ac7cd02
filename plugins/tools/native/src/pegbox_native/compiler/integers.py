"""Python's whole numbers: each gets the words that its range needs, and a check past its room.

Sums and products of one-word numbers have room for one word. All else has the board's width.
"""

from collections.abc import Callable
from functools import partial

from pegbox_native.compiler.ir import Builder
from pegbox_native.compiler.values import FALSE, TRUE, Int, Known
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import LEAST, MOST, WORD, width_of

_MOST_TERMS = 12
_WIDEST_CONSTANT = 2048
_BEYOND_ALL_ROOM = 4096  # bits, at which the range of a shift is cut off
_PREDICATES = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


def constant(number: int) -> Int:
    if number.bit_length() > _WIDEST_CONSTANT:
        raise UnsupportedError(f"a number here has more than {_WIDEST_CONSTANT} bits")
    return Int(int(number), int(number), is_bool=type(number) is bool)


def flag(ref: str) -> Int:
    return Int(0, 1, ref, is_bool=True)


def plain(number: Int) -> Int | Known:
    """The number, as a `Known` if it can be only one."""
    if number.low < number.high:
        return number
    return Known(bool(number.low) if number.is_bool else number.low)


def bits(b: Builder, number: Int, width: int) -> str:
    """The lowest `width` bits of a number."""
    if number.low == number.high:
        if width == 1:
            return "true" if number.low & 1 else "false"
        half = 1 << width - 1
        return str((number.low + half) % (2 * half) - half)
    if number.formula:
        return number.formula(width)
    return resized(b, number.ref, number.width, number.low < 0, width)


def resized(b: Builder, ref: str, width: int, is_signed: bool, wanted: int) -> str:
    if width == wanted:
        return ref
    how = "trunc" if wanted < width else "sext" if is_signed else "zext"
    return b.emit(f"{how} i{width} {ref} to i{wanted}")


def settled(number: Int) -> Int:
    """The number, checked if it may have outgrown its room."""
    return number.settle() if number.settle else number


def is_word(number: Int) -> bool:
    return number.low >= LEAST and number.high <= MOST


def is_handy(b: Builder, number: Int) -> bool:
    """Whether it fits a word or a set of cells."""
    return is_word(number) or (number.low >= 0 and not number.high >> b.room.width)


def computed(b: Builder, low: int, high: int, formula: Callable[[int], str], *uses: Int) -> Int:
    """A number with this formula. An unhandy one, such as a complement, is left for later."""
    number = Int(low, high, formula=formula, terms=1 + sum(used.terms for used in uses))
    if low < high and (is_handy(b, number) or number.terms > _MOST_TERMS):
        return Int(low, high, formula(number.width))
    return number


def bounded(b: Builder, number: Int, low: int, high: int) -> Int:
    """A number that has been shown to lie in this range."""
    low, high = max(low, number.low), min(high, number.high)
    if (low, high) == (number.low, number.high):
        return number
    return computed(b, low, max(low, high), partial(bits, b, number), number)


def within(b: Builder, number: Int, low: int, high: int, error: BaseException | None = None) -> Int:
    """The number, after raising `error` if it is outside this range."""
    number = settled(number)
    if number.low < low or number.high > high:
        outside = either(
            b, compare(b, "<", number, constant(low)), compare(b, ">", number, constant(high))
        )
        b.fail_if(bits(b, outside, 1), error or b.inexact())
    return bounded(b, number, low, high)


def compare(b: Builder, sign: str, left: Int, right: Int) -> Int:
    """`sign` is Python's: "==", "<" and so on."""
    left, right = settled(left), settled(right)
    if (answer := _foregone(sign, left, right)) is not None:
        return constant(answer.value)
    low, high = min(left.low, right.low), max(left.high, right.high)
    width = 1 if left.is_bool and right.is_bool else width_of(low, high)
    how = {"==": "eq", "!=": "ne"}.get(sign) or ("s" if low < 0 else "u") + _PREDICATES[sign]
    operands = f"{bits(b, left, width)}, {bits(b, right, width)}"
    return flag(b.emit(f"icmp {how} i{width} {operands}", width))


def _foregone(sign: str, left: Int, right: Int) -> Known | None:
    if sign in (">", ">="):
        left, right = right, left
    if sign in ("<", ">"):
        return TRUE if left.high < right.low else FALSE if left.low >= right.high else None
    if sign in ("<=", ">="):
        return TRUE if left.high <= right.low else FALSE if left.low > right.high else None
    if left.high < right.low or right.high < left.low:
        return Known(sign == "!=")
    return Known(sign == "==") if left.low == left.high == right.low == right.high else None


def both(b: Builder, left: Int, right: Int) -> Int:
    return bitwise(b, "and", left, right)


def either(b: Builder, left: Int, right: Int) -> Int:
    return bitwise(b, "or", left, right)


def negated(b: Builder, condition: Int) -> Int:
    return bitwise(b, "xor", condition, constant(True))


def _operation(b: Builder, name: str, left: Int, right: Int) -> Callable[[int], str]:
    def formula(width: int) -> str:
        return b.emit(f"{name} i{width} {bits(b, left, width)}, {bits(b, right, width)}", width)

    return formula


def _result(
    b: Builder,
    low: int,
    high: int,
    formula: Callable[[int], str],
    again: Callable[..., Int],
    *operands: Int,
) -> Int:
    """The result of an operation. To settle it, it is done `again` on settled operands."""
    if any(operand.settle for operand in operands):
        return Int(
            low, high, formula=formula, settle=lambda: settled(again(*map(settled, operands)))
        )
    if width_of(low, high) <= 2 * b.room.width + WORD:
        return computed(b, low, high, formula, *operands)
    most, error = (1 << b.room.width) - 1, b.inexact()
    settle = partial(within, b, Int(low, high, formula=formula), ~most, most, error)
    return Int(low, high, formula=formula, settle=settle)


def bitwise(b: Builder, name: str, left: Int, right: Int) -> Int:
    """`name` is "and", "or" or "xor"."""
    is_bool = left.is_bool and right.is_bool
    neutral = 0 if name != "and" else 1 if is_bool else -1
    for fixed, other in ((left, right), (right, left)):
        if fixed.low == fixed.high == neutral and other.is_bool == is_bool:
            return other
    if is_bool:
        if name == "or" and 1 in (left.low, right.low):
            return constant(True)
        if name == "and" and 0 in (left.high, right.high):
            return constant(False)
        if left.low == left.high and right.low == right.high:
            return constant(left.low != right.low)
        return flag(_operation(b, name, left, right)(1))
    formula = _operation(b, name, left, right)
    masks = [n.high for n in (left, right) if n.low >= 0 and not n.settle]
    if name == "and" and masks:
        return computed(b, 0, min(masks), formula, left, right)
    most = (1 << max(~left.low, left.high, ~right.low, right.high).bit_length()) - 1
    signs = left.low < 0, right.low < 0
    low = ~most if (all(signs) if name == "and" else any(signs)) else 0
    return _result(b, low, most, formula, partial(bitwise, b, name), left, right)


def inverted(b: Builder, number: Int) -> Int:
    formula = _operation(b, "xor", number, constant(-1))
    return _result(b, ~number.high, ~number.low, formula, partial(inverted, b), number)


def arithmetic(b: Builder, name: str, left: Int, right: Int) -> Int:
    """`name` is "add", "sub" or "mul"."""
    if name == "add":
        ends = [left.low + right.low, left.high + right.high]
    elif name == "sub":
        ends = [left.low - right.high, left.high - right.low]
    else:
        ends = [x * y for x in (left.low, left.high) for y in (right.low, right.high)]
    low, high, formula = min(ends), max(ends), _operation(b, name, left, right)
    are_words = is_word(left) and is_word(right) and not (left.settle or right.settle)
    if not are_words or low == high:
        return _result(b, low, high, formula, partial(arithmetic, b, name), left, right)
    if low >= LEAST and high <= MOST:
        return Int(low, high, _operation(b, f"{name} nsw", left, right)(WORD))
    trail = b.trail()

    def settle() -> Int:
        words = (f"i64 {bits(b, operand, WORD)}" for operand in (left, right))
        pair = b.intrinsic(f"s{name}.with.overflow.i64", "{i64, i1}", *words)
        b.fail_if(b.emit(f"extractvalue {{i64, i1}} {pair}, 1"), b.inexact(trail=trail))
        least, most = min(max(low, LEAST), MOST), max(min(high, MOST), LEAST)
        return Int(least, most, b.emit(f"extractvalue {{i64, i1}} {pair}, 0"))

    return Int(low, high, formula=formula, settle=settle)


def _shift_count(b: Builder, count: Int) -> Int:
    count = settled(count)
    return within(b, count, 0, max(count.high, 0), ValueError("negative shift count"))


def at_most(b: Builder, number: Int, most: int) -> Int:
    """`min(number, most)`, for a settled number that is not negative."""
    if number.high <= most or number.low >= most:
        return number if number.high <= most else constant(most)
    width = max(number.width, width_of(0, most))
    operands = f"i{width} {bits(b, number, width)}", f"i{width} {most}"
    least = b.intrinsic(f"umin.i{width}", f"i{width}", *operands)
    return computed(b, number.low, most, partial(resized, b, least, width, False))


def shift_left(b: Builder, number: Int, count: Int) -> Int:
    count = _shift_count(b, count)
    if count.high == 0 and not number.is_bool:
        return number

    def formula(width: int) -> str:
        if count.low >= width:
            return bits(b, constant(0), width)
        shifted = _operation(b, "shl", number, count)(width)
        if count.high < width:
            return shifted
        is_inside = bits(b, compare(b, "<", count, constant(width)), 1)
        return b.emit(f"select i1 {is_inside}, i{width} {shifted}, i{width} 0", width)

    counts = (min(end, _BEYOND_ALL_ROOM) for end in (count.low, count.high))
    ends = [end << places for places in counts for end in (number.low, number.high)]
    if count.high <= b.room.width or min(ends) == max(ends) == 0:
        again = partial(shift_left, b, count=count)
        return _result(b, min(ends), max(ends), formula, again, number)
    error, width = b.inexact(), b.room.width

    def settle() -> Int:
        given = settled(number)
        longest = width - 1 if given.low > 0 else width
        is_far = compare(b, ">", count, constant(longest))
        b.fail_if(bits(b, both(b, is_far, compare(b, "!=", given, constant(0))), 1), error)
        shifted = shift_left(b, given, at_most(b, count, longest))
        return within(b, shifted, -1 << width, (1 << width) - 1, error)

    return Int(min(ends), max(ends), formula=formula, settle=settle)


def shift_right(b: Builder, number: Int, count: Int) -> Int:
    count = _shift_count(b, count)
    if count.high == 0 and not number.is_bool:
        return number
    if number.width > 2 * b.room.width + WORD:
        number = settled(number)
    width, is_signed = max(number.width, WORD), number.low < 0
    if is_signed or count.high < width:
        how, places = "ashr" if is_signed else "lshr", at_most(b, count, width - 1)
        shifted = _operation(b, how, number, places)(width)
    else:
        is_inside = bits(b, compare(b, "<", count, constant(width)), 1)
        shifted = _operation(b, "lshr", number, count)(width)
        shifted = b.emit(f"select i1 {is_inside}, i{width} {shifted}, i{width} 0", width)
    counts = (min(end, width) for end in (count.low, count.high))
    ends = [end >> places for places in counts for end in (number.low, number.high)]
    result = computed(b, min(ends), max(ends), partial(resized, b, shifted, width, is_signed))
    if not number.settle or is_word(result):
        return result
    again = partial(shift_right, b, count=count)
    return _result(b, result.low, result.high, partial(bits, b, result), again, number)


def magnitude(b: Builder, number: Int) -> Int:
    """`abs`, which needs no check, as a word without a sign holds every one."""
    number = settled(number)
    if number.low >= 0:
        return computed(b, number.low, number.high, partial(bits, b, number), number)
    width = number.width
    ref = b.intrinsic(
        f"abs.i{width}", f"i{width}", f"i{width} {bits(b, number, width)}", "i1 false"
    )
    low, high = max(-number.high, 0), max(-number.low, number.high)
    return computed(b, low, high, partial(resized, b, ref, width, False))
