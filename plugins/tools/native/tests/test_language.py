"""The Python that compiles, each piece against the interpreter; and the Python that does not."""

import inspect
import math
import random
from array import array
from enum import Enum

import pytest
from attrs import evolve, frozen

import pegbox
from pegbox import PASS, PLACE, Cells, Chance, Move, Moves, Outcome, each, grid, nth, replaced
from pegbox.search import fingerprint, pick
from pegbox_native import machine

SQUARES = tuple(number * number for number in range(100))
ROWS = ((1, 2, 3), (4,), ())
PRICES = {1: 10, 2: 20}
PRICES_BY_NAME = {"": 0, "pear": 2}
BOARD = grid(8, diagonals=True)
FORWARD = (("up", "up-left"), ("down", "down-right"))
NUMBERS = [(7, 3), (-7, 3), (7, -3), (0, 1), (63, 2), (12, 12)]


class Mood(Enum):
    CALM, WILD = 1, 2


@frozen
class Purse:
    coins: int
    mood: Mood = Mood.CALM
    spare: int | None = None

    @property
    def total(self):
        return self.coins + (self.spare or 0)

    def spent(self, coins=1):
        return evolve(self, coins=self.coins - coins, mood=Mood.WILD)


def arithmetic(a, b):
    whole = a + b, a - b, a * b, a // b, a % b, a**2, -a, ~a, abs(a), a & b, a | b, a ^ b
    return (*whole, a >> 1, a << 3, a / b, a.bit_count(), a.bit_length(), divmod(a, b))


def logic(a, b):
    return a < b <= 3, a or b, a and b, not a, a in (0, 7), a not in range(5), b if a > 0 else 9


def mathematics(a, b):
    x = abs(a) + 0.5
    curves = math.sqrt(x), math.log(x), math.log10(x), math.exp(b), math.tanh(x), math.sin(x)
    return (*curves, x**b, 2.0**x, math.atan2(x, b), math.floor(x), math.ceil(x), round(x), int(x))


def loops(a, b):
    total = 0
    for step in (1, 2, 3, 4):
        if step == b:
            continue
        if step > a + 2:
            break
        total += step
    else:
        total += 100
    for cell in each(abs(a)):
        if cell == 2:
            continue
        if cell > 8:
            break
        total += cell
    else:
        total += 1000
    while (a := a - 5) > 0:
        total += a
    return total


def comprehensions(a, b):
    odd = sum(n for n in range(a) if n % 2)
    doubled = tuple(2 * n for n in (a, b))
    pairs = sum([x * y for x, y in zip(doubled, (3, 4), strict=True)])
    return odd, pairs, any(n > 9 for n in doubled), all(doubled), max(range(a), default=-1)


def tuples(a, b):
    row = replaced((a, b, 5), b % 3, 8)
    first, second = row[1:]
    return row[a % 3], row[-1], first, second, min(row), len(row), row == (8, b, 5)


def tables(a, b):
    return SQUARES[a], len(ROWS[b % 3]), sum(ROWS[a % 3]), PRICES[2]


def searches(a, b):
    row, digits = (a, b, 7), 0
    for digit in reversed(range(b, a, 2)):
        digits = (10 * digits + digit) % 9973
    order = (a, b) < (7, 3), (a, b) >= (7, 3), (a,) < (a, b)
    return row.index(max(row)), row.count(7), SQUARES.index(b * b), digits, *order


def directions(a, b):
    cell, reached = BOARD.cell_at(a), 0
    for way in FORWARD[b % 2]:
        reached |= BOARD.step(cell, direction=BOARD.opposite(way))
        reached |= BOARD.run(cell, way, BOARD.cells)
    return fingerprint(reached), *BOARD.place(cell)


def winners(a, b):
    return sum(Outcome(tuple(seat for seat in range(3) if (a, b, 7)[seat] > 2), "").winners)


def records(a, b):
    purse = Purse(a, spare=b if b > 2 else None).spent(coins=2)
    return purse.total, purse.mood is Mood.WILD, purse.spare is None, fingerprint(purse)


def members(a, b):
    mood = Mood(a % 2 + 1)
    return mood, Mood(mood), mood.value


def digits(a, b):
    ties = round(a / 8, 2), round(a + 0.675, 2), round(b / 20, 1), round(a + 0.5, 0)
    return (*ties, round(a / b, ndigits=5), round(a, 1), round(a * math.inf if a else 0.0, 1))


def recursion(a: int, b: int) -> int:
    return abs(a) if b == 0 else recursion(b, a % b)


@pytest.mark.parametrize(
    "function",
    [
        *(arithmetic, logic, mathematics, loops, comprehensions, tuples, tables, searches),
        *(directions, winners, records, members, digits, recursion),
    ],
)
def test_machine_code_gives_what_python_gives(engine, function):
    compiled = engine.compile(function)
    for numbers in NUMBERS:
        found, expected = compiled(*numbers), function(*numbers)
        assert compiled.obstacle is None
        assert found == expected


def test_a_text_that_is_given_can_be_looked_up_and_returned(engine):
    def priced(name):
        return name or "nothing", PRICES_BY_NAME[name]

    compiled = engine.compile(priced, strict=True)
    assert (compiled("pear"), compiled("")) == (("pear", 2), ("nothing", 0))
    with pytest.raises(KeyError):
        compiled("plum")


def offers(cells, passes=2):
    yield Moves(PLACE)
    for cell in each(cells):
        if cell > 16:
            return
        yield Moves(PLACE, cell, cells ^ cell)
    for piece in range(passes):
        yield Move(PASS, piece=piece)


def picked(cells: Cells, chance):
    kept = offers(cells)
    first, second = pick(offers(cells), chance), pick(kept, chance)
    return fingerprint(first), fingerprint(second), fingerprint(pick(offers(0, 0), chance))


def test_pick_draws_as_in_python_however_it_gets_its_groups(engine):
    compiled, ours, theirs = engine.compile(picked), Chance(1), Chance(1)
    assert [compiled(n, ours) for n in range(64)] == [picked(n, theirs) for n in range(64)]
    assert compiled.obstacle is None


@pytest.mark.parametrize("size", [8, 13])
@pytest.mark.parametrize("deposits", {False, machine.has_fast_deposit()})
def test_nth_finds_every_cell_on_any_processor(counting, monkeypatch, size, deposits):
    def find(cells: Cells, index: int) -> Cells:
        return nth(cells, index)

    monkeypatch.setattr(machine, "has_fast_deposit", lambda: deposits)
    wide = counting(("grid(8, 1)", f"grid({size})"))()
    compiled, chooser = pegbox.engine(wide).compile(find, strict=True), random.Random(1)
    for cells in (0, grid(size).cells, *(chooser.getrandbits(size * size) for _ in range(5))):
        for index in range(-1, size * size + 2):
            assert compiled(cells, index) == nth(cells, index)


def fill(numbers, shares, index):
    numbers[index] += 5
    shares[0] = numbers[-1] / len(numbers)
    if index == 1:
        raise ValueError("not the second")
    return 10 // index


def test_arrays_are_shared_and_errors_come_back(engine):
    compiled, numbers, shares = engine.compile(fill), array("q", [1, 2, 4]), array("d", [0])
    assert (compiled(numbers, shares, 2), numbers[2], shares[0]) == (5, 9, 3.0)
    for index, error in [(0, ZeroDivisionError), (1, ValueError), (3, IndexError)]:
        with pytest.raises(error):
            compiled(numbers, shares, index)
    assert compiled.obstacle is None


def makes_a_list(a):
    found = [a]  # here
    return len(found)


def reads_a_dict(a):
    return PRICES[a]  # here


def catches(a):
    try:  # here
        return 1 // a
    except ZeroDivisionError:
        return 0


def rolls_its_own_dice(a):
    return random.randrange(a)  # here


def sorts(a):
    return sorted((a, 2))[0]  # here


def unpacks_the_rest(a):
    _, *rest = a, 2, 3  # here
    return len(rest)


def grows_a_tuple(a):
    row = (1,)
    for number in range(a):
        row = (*row, number)  # here
    return len(row)


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (makes_a_list, "machine code cannot make a list"),
        (reads_a_dict, "it looks into a dict while the game runs"),
        (catches, "`try` has no machine code"),
        (rolls_its_own_dice, "`random` reaches outside the game"),
        (sorts, "`sorted` has no machine code"),
        (unpacks_the_rest, "`*rest` makes a list"),
        (grows_a_tuple, "tuples of different lengths"),
    ],
)
def test_other_code_runs_in_python_and_its_line_is_named(engine, function, reason):
    compiled = engine.compile(function)
    assert compiled(1) == function(1)
    lines, first = inspect.getsourcelines(function)
    assert reason in compiled.obstacle.reason
    assert compiled.obstacle.file == __file__
    assert lines[compiled.obstacle.line - first].endswith("# here\n")


def test_an_argument_that_machine_code_cannot_hold_runs_in_python(engine):
    compiled = engine.compile(logic)
    assert compiled(1 << 70, 2) == logic(1 << 70, 2)
    assert "wider than the board's 64 bits" in compiled.obstacle.reason
    assert (compiled(1, b=2), compiled.obstacle) == (logic(1, 2), None)
