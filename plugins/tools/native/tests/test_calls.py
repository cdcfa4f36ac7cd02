"""The quick ways to call machine code give what the plain way gives."""

import sys
from array import array

import numpy as np
import pytest

import pegbox


def add_up(factor, numbers, count, total):
    total[0] = sum(numbers[index] for index in range(count)) * factor
    return total[0] - 1


def clear(numbers):
    numbers[0] = 0


def test_a_bound_call_sees_what_its_buffers_hold_now(engine):
    numbers, total = array("q", [1, 2]), array("q", [0])
    call = engine.bind(engine.compile(add_up, 2, strict=True), numbers, 2, total)
    assert call() == 5
    numbers[0] = 8
    assert (call(), total[0]) == (19, 20)
    with pytest.raises(BufferError):
        numbers.append(3)


def test_a_bound_call_takes_its_last_arguments_afresh(engine):
    call = engine.bind(engine.compile(add_up, 2, strict=True), array("q", [1, 2]))
    for count, total in [(2, array("q", [0])), (1, array("q", [0])), (2, array("d", [0]))]:
        assert call(count, total) + 1 == total[0] == count * (count + 1)
        total.append(0)  # it is not held
    with pytest.raises(TypeError):
        call(2)


def test_a_row_is_cleared_whole(engine):
    def cleared(rows, row):
        rows[row][:] = 0

    rows = np.ones((3, 2, 5), np.int16)
    engine.compile(cleared, strict=True)(rows, 1)
    assert rows.sum(axis=(1, 2)).tolist() == [10, 0, 10]


def test_a_bound_call_goes_on_in_python_after_an_overflow(engine):
    def doubled(numbers):
        return numbers[0] * 2

    own, numbers = pegbox.engine(engine.rules), array("q", [1])
    call = own.bind(own.compile(doubled), numbers)
    assert call() == 2
    numbers[0] = 1 << 62
    assert own.retrying(call) == 1 << 63


def test_a_shortcut_takes_any_arguments_and_holds_on_to_none(engine):
    compiled, numbers, total = engine.compile(add_up, 2), array("q", [1, 2]), array("q", [0])
    quick = engine.shortcut(compiled, numbers, 0, total)
    assert type(quick) is type(len)
    references = sys.getrefcount(numbers)
    assert [quick(numbers, count, total) for count in (-1, 1, 2)] == [-1, 1, 5]
    assert quick(numbers, 2, array("b", [0])) == quick(array("b", [1, 2]), 2, total) == 5
    with pytest.raises(IndexError):
        quick(numbers, 3, total)
    for wrong in [(numbers, 1.5, total), (numbers, 1), (numbers, 1, None)]:
        with pytest.raises(TypeError):
            quick(*wrong)
    del wrong
    numbers.append(3)
    assert sys.getrefcount(numbers) == references


def test_a_shortcut_may_give_nothing(engine):
    numbers = array("q", [1])
    assert engine.shortcut(engine.compile(clear), numbers)(numbers) is None
    assert numbers[0] == 0


def squares(count, room):
    for index in range(min(count, len(room))):
        room[index] = index * index
    return count


@pytest.mark.parametrize("count", [0, 3, 400, 401, 5000])
def test_a_shortcut_lists_any_number_of_items(engine, count):
    for each in (engine, pegbox.Engine(engine.rules)):
        listing = each.shortcut(each.compile(squares), 0, lists=True)
        assert listing(count) == [index * index for index in range(count)]


def test_other_functions_have_no_shortcut(engine):
    compiled = engine.compile(clear)
    assert engine.shortcut(compiled, array("d", [1])) is compiled
