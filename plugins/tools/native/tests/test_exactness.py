"""Machine code gives Python's value, raises Python's error, or says clearly that it cannot."""

import ctypes
import gc
import importlib.util
import inspect
import logging
import random
import time
from array import array
from enum import Enum, IntFlag, StrEnum
from pathlib import Path

import numpy as np
import pytest
from attrs import field, frozen

import pegbox
from pegbox import Cells, CompileError, Outcome, RulesError

_spec = importlib.util.spec_from_file_location("programs", Path(__file__).with_name("programs.py"))
programs = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(programs)


@pytest.fixture(scope="module")
def wide(counting):
    """An engine whose sets of cells take two words."""
    return pegbox.engine(counting(("grid(8, 1)", "grid(9)"))())


def result(function, *arguments):
    try:
        return function(*arguments)
    except CompileError:
        raise
    except Exception as error:
        return type(error)


def test_random_programs_give_the_same_in_both_engines(tmp_path):
    counts, faults = programs.compare(range(150), tmp_path)
    assert faults == []
    assert counts["programs compiled"] == 150
    assert counts["same value"] > 5 * counts["gave up"]


ODD = frozenset({1, 3})


class Colour(StrEnum):
    RED, BLUE = "red", "blue"


class Rank(int, Enum):
    LOW, HIGH = 1, 2


class Right(IntFlag):
    SHORT, LONG = 1, 2


def ranked(a):
    return a == Rank.HIGH, a in (Rank.LOW, Rank.HIGH), a == Right.LONG, a != Right.LONG


@frozen
class Marked:
    cells: int
    last: int = field(eq=False)


@frozen
class Hour:
    number: int

    def __eq__(self, other):
        return (self.number - other.number) % 12 == 0 if isinstance(other, Hour) else NotImplemented

    def __hash__(self):
        return self.number % 12

    def __lt__(self, other):
        return self.number < other.number

    def __add__(self, other):
        return Hour(self.number + other) if isinstance(other, float) else NotImplemented

    def __iter__(self):
        yield self.number // 12
        yield self.number % 12


@frozen
class Delay:
    hours: int

    def __radd__(self, hour):
        return hour.number + self.hours


def declined(a, b):
    hour = Hour(a) if a else None
    return hour == Hour(b), Hour(b) == hour, Hour(b) != hour, Hour(a) > Hour(b), Hour(a) + Delay(b)


def iterated(a, b):
    half, rest = Hour(a)
    return half, rest, *Hour(b), sum(x * y for x, y, _ in zip(Hour(a), ODD, range(b), strict=False))


def lead(mine: Cells, theirs: Cells, index: int):
    return (mine >> index & 1) - (theirs >> index & 1)


def holds(cells: Cells, index: int):
    return (cells & 1 << index).bit_count()


def shifted(a, b):
    return a << b


def masked_product(a, b):
    return a * b & 2**61 - 1, (a * b + 1) % 2**32, a * b >> 64


def power(a, b):
    return a**b


def same_text(one, other):
    return one == other


def same_cells(a, b):
    return Marked(a, b) == Marked(a, b + 1)


def unpacked(a):
    three = (a, a + 1, a + 2)
    x, y = three
    return x + y


def stored(values, a):
    values[0] = a
    return values[0]


def picked(values, index):
    return values[index]


def ending(won, points):
    outcome = Outcome((0,) if won else (), f"{points} points", (points, 2.0))
    return outcome.winners, outcome.scores


def endless(depth: int) -> int:
    return endless(depth + 1)


def long_ping(depth, mark):
    for turn in range(12):
        mark = (mark * 31 + turn ^ mark >> 3 ^ mark // 7 ^ mark % 11) & 0xFFFF
    return pong(depth - 1, mark) * 3 % 1001 if depth else mark


def pong(depth, mark):
    return long_ping(depth, mark)


def endless_the_second_time(depth):
    return long_ping(depth & 1, depth) + long_ping(depth, depth > 0)


def is_even(number):
    return number == 0 or is_odd(number - 1)


def is_odd(number):
    return number != 0 and is_even(number - 1)


@pytest.mark.parametrize(
    ("function", "arguments", "expected"),
    [
        (lead, (0, 8, 3), -1),
        (holds, (2**81 - 1, 63), 1),
        (holds, (2**81 - 1, 500), 0),
        (shifted, (1, 70), 2**70),
        (shifted, (1, -1), ValueError),
        (masked_product, (2**40, 2**40 + 1), (2**40, 1, 2**16)),
        (power, (2, -1), 0.5),
        (power, (0, -1), ZeroDivisionError),
        (same_text, ("plumless", "buckeroo"), False),  # they have one CRC
        (same_text, (Colour.RED, "red"), True),
        (ranked, (2,), (True, True, True, False)),
        (same_cells, (1, 2), True),
        (unpacked, (1,), ValueError),
        (stored, (array("b", [0]), 300), OverflowError),
        (stored, (array("b", [0]), 1.5), TypeError),
        (stored, (array("f", [0]), 0.1), array("f", [0.1])[0]),
        (stored, (bytearray(1), -1), ValueError),
        (stored, (b"a", 1), TypeError),
        (picked, (array("b", [0]), 0.0), TypeError),
        (ending, (True, 1.5), ((0,), (1.5, 2))),
        (ending, (False, 3), ((), (3, 2))),
        (endless, (0,), RecursionError),
        (endless_the_second_time, (-1,), RecursionError),
        (is_even, (31,), False),
        (declined, (0, 12), (False, False, True, False, 12)),
        (declined, (13, 1), (True, True, False, True, 14)),
        (iterated, (14, 5), (1, 2, 0, 5, 7)),
    ],
)
def test_what_is_exact_stays_compiled(wide, function, arguments, expected):
    assert result(function, *arguments) == expected
    assert result(wide.compile(function, strict=True), *arguments) == expected


def product(a, b):
    return a * b  # here


def doubled(a, b):
    for _ in range(b):
        a += a  # here
    return a


def far_cell(a, b):
    found = a << b  # here
    return found + 1


@pytest.mark.parametrize(
    ("function", "arguments"), [(product, (2**40, 2**40)), (doubled, (1, 63)), (far_cell, (1, 128))]
)
def test_a_number_that_outgrows_its_word_names_its_line(wide, function, arguments):
    compiled, (lines, first) = wide.compile(function), inspect.getsourcelines(function)
    with pytest.raises(RulesError, match="outgrows its machine word") as raised:
        compiled(*arguments)
    obstacle = raised.value.obstacle
    assert (obstacle.file, obstacle.is_overflow) == (__file__, True)
    assert lines[obstacle.line - first].endswith("# here\n")
    assert (compiled(1, 2), wide.obstacle_of(compiled)) == (function(1, 2), None)


def built_text(a):
    return f"{a}" == f"{a + 1}"


def shouted(text):
    return text.upper() == "RED"


def roll():
    return random.random()


def rolled_elsewhere(a):
    return a + (roll() < 2)


def twice_through(a):
    numbers = (n for n in range(a))
    return sum(numbers), sum(numbers)


@pytest.mark.parametrize(
    ("function", "argument"),
    [(built_text, 1), (shouted, "red"), (rolled_elsewhere, 1), (twice_through, 3)],
)
def test_what_cannot_be_exact_is_refused_and_logged_once(engine, caplog, function, argument):
    with pytest.raises(CompileError, match=r"test_exactness\.py, line \d+"):
        engine.compile(function, strict=True)(argument)
    assert caplog.messages == []
    assert [engine.compile(function)(argument) for _ in range(2)] == [function(argument)] * 2
    ((name, level, message),) = caplog.record_tuples
    assert (name, level) == ("pegbox", logging.WARNING)
    assert message.startswith(f"{function.__name__} runs in Python")
    assert "To compile it" in message


def crowd():
    return len([[] for _ in range(5000)])


def beyond_the_crowd(a):
    return a + crowd()


def test_what_the_garbage_collector_calls_is_no_part_of_a_constant(engine):
    gc.callbacks.append(lambda *_: time.perf_counter())
    try:
        assert engine.compile(beyond_the_crowd, strict=True)(1) == 5001
    finally:
        gc.callbacks.pop()


def total(values):
    values[-1] = 7
    return sum(value for value in values) + len(values)


@pytest.mark.parametrize(
    "make",
    [
        *(lambda kind=kind: np.array([1, 2, 3], kind) for kind in ("i1", "u2", "i8", "f4", "f8")),
        lambda: bytearray([1, 2, 3]),
        lambda: memoryview(array("i", [1, 2, 3])),
        lambda: (ctypes.c_int16 * 3)(1, 2, 3),
    ],
)
def test_any_contiguous_buffer_is_used_in_place(engine, make):
    values = make()
    assert (engine.compile(total, strict=True)(values), values[2]) == (13, 7)


def transposed_sum(grid, out):
    for row in range(grid.shape[0]):
        for column in range(len(grid[row])):
            out[column, row] = grid[row][column] * 0.1
    return grid[0, 1] + grid[1, 0]


def test_numpys_numbers_round_and_overflow_as_numpys(engine):
    compiled, grid = engine.compile(transposed_sum, strict=True), np.arange(6, dtype="f4") / 7
    ours, theirs = np.zeros((3, 2)), np.zeros((3, 2))
    found = compiled(grid.reshape(2, 3), ours)
    assert (found, type(found)) == (transposed_sum(grid.reshape(2, 3), theirs), np.float32)
    assert ours.tolist() == theirs.tolist()
    with pytest.raises(CompileError, match="NumPy gives an odd result"):
        compiled(np.full((2, 3), 100, "i1"), ours)


def test_a_buffer_with_gaps_runs_in_python(engine):
    compiled = engine.compile(total)
    assert compiled(np.arange(6)[::2]) == 12
    assert "pass a copy" in engine.obstacle_of(compiled).reason


@pytest.mark.parametrize("spoiled", ["_mark_outcome", "_mark_advice"])
def test_the_first_use_compares_outcomes_and_advice(counting, monkeypatch, tmp_path, spoiled):
    from pegbox_native import build

    class Hints(pegbox.Advice):
        def score(self, state, seat):
            return state.mine

    def ask(advice, state):
        return advice.score(state, 0)

    def idle(*_):
        pass

    real = build.build
    monkeypatch.setenv("PEGBOX_CACHE", str(tmp_path))
    monkeypatch.setattr(
        build,
        "build",
        lambda f, *job, **how: real(idle if f.__name__ == spoiled else f, *job, **how),
    )
    rules = counting()()
    compiled = pegbox.engine(rules).compile(
        ask, pegbox.Game(type(rules), advice=lambda rules: Hints()).advice_for(rules)
    )
    assert compiled(pegbox.Position(5)) == 5
    about = "the winners" if spoiled == "_mark_outcome" else "the advice's `score`"
    assert f"disagree about {about}" in compiled.obstacle.reason
