"""The board's verbs that have quicker forms than their source."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pegbox import Board
from pegbox_native.compiler.binding import bind
from pegbox_native.compiler.bits import words_of
from pegbox_native.compiler.flow import Flow
from pegbox_native.compiler.integers import bitwise, constant, flag, plain, shift_left, shift_right
from pegbox_native.compiler.ir import vector_of
from pegbox_native.compiler.sequences import tuple_of
from pegbox_native.compiler.values import Int, Known, Value
from pegbox_native.shapes import WORD
from pegbox_native.substitutes import boards


def _in_a_direction(
    verb: Callable[..., Any],
    known: Callable[..., Value | None],
    c: Flow,
    *given: Value,
    **named: Value,
) -> Value | None:
    """A verb with a `direction`. Once that is a constant, `known` compiles it."""
    bound = bind(c, verb, given, named)
    board, *arguments = bound.values()
    place = list(bound).index("direction") - 1
    if isinstance(arguments[place], Known):
        return known(c, board, *arguments)
    before, after = tuple_of(c, arguments[:place]), tuple_of(c, arguments[place + 1 :])
    return c.call(boards.some_way, Known(verb), board, before, arguments[place], after)


def _step(c: Flow, board: Known, cells: Value, direction: Known) -> Value | None:
    """What the source comes to. It is spelled out because rules take thousands of steps."""
    if not isinstance(cells, Int) or direction.value not in board.value.directions:
        return None
    if not (shift := boards.one_shift(board.value, direction.value)):
        return None
    arrivals, left, right = shift
    leaving = bitwise(c, "and", cells, constant(arrivals << right >> left))
    return plain(shift_right(c, shift_left(c, leaving, constant(left)), constant(right)))


def _has_line(c: Flow, *given: Value, **named: Value) -> Value | None:
    """With one direction in each lane of a vector, and one vector for each word."""
    match list(bind(c, Board.has_line, given, named).values()):
        case Known(board), Int() as cells, Known(int(length)), Known(False):
            lines = boards.even_lines(board, length)
        case _:
            return None
    if len(lines) < 2 or any(stride >= WORD for strides, _ in lines for stride in strides):
        return None
    count, kind = len(lines), f"<{len(lines)} x i64>"
    on_board = bitwise(c, "and", cells, constant(board.cells))
    words = [c.spread(word, count) for word in words_of(c, on_board)]
    for strides in zip(*(strides for strides, _ in lines), strict=True):
        down, up = vector_of(strides), vector_of([WORD - stride for stride in strides])
        for number, word in enumerate(words):
            moved = c.emit(f"lshr {kind} {word}, {down}")
            for above in words[number + 1 : number + 2]:
                moved = c.emit(f"or {kind} {moved}, {c.emit(f'shl {kind} {above}, {up}')}")
            words[number] = c.emit(f"and {kind} {word}, {moved}")
    found = "zeroinitializer"
    for number, word in enumerate(words):
        starts = vector_of([starts >> WORD * number for _, starts in lines])
        found = c.emit(f"or {kind} {found}, {c.emit(f'and {kind} {word}, {starts}')}")
    union = c.intrinsic(f"vector.reduce.or.v{count}i64", "i64", f"{kind} {found}")
    return flag(c.emit(f"icmp ne i64 {union}, 0"))


MEANINGS: dict[Any, Callable[..., Value | None]] = {
    Board.has_line: _has_line,
    Board.opposite: partial(_in_a_direction, Board.opposite, lambda *_: None),
    Board.place: lambda c, *given, **named: c.call(boards.place, *given, **named),
    Board.run: partial(_in_a_direction, Board.run, lambda c, *given: c.call(boards.run, *given)),
    Board.step: partial(_in_a_direction, Board.step, _step),
}
