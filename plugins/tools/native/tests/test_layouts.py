"""A layout's rows mean the same to Python and to machine code."""

from array import array
from enum import Enum
from typing import Literal

import pytest
from attrs import evolve, frozen

import pegbox
from pegbox import PLACE, Cells, Counts, Layout, Moves, Outcome, RulesError
from pegbox.packing import code_of, text_with
from pegbox.search import each_move

NO_FISH = Counts()


class Tide(Enum):
    EBB, FLOOD, SLACK = range(3)


@frozen(cache_hash=True)
class Boat:
    place: Cells
    is_moored: bool = False


@frozen
class State:
    taken: Cells = 0
    seat: int = 0
    debt: int = -1
    depth: float = 0.5
    tide: Tide = Tide.EBB
    phase: Literal["out", "home", "never"] = "out"
    boat: Boat | None = None
    roll: tuple[int, ...] = ()
    catch: Counts = NO_FISH
    result: Outcome | None = None


@frozen
class Harbour(pegbox.Rules[State]):
    """No game to speak of: its state holds one of everything."""

    board, seats = pegbox.grid(9), ("red", "blue")

    def start(self, chance):
        return State()

    def moves(self, state):
        if state.result is None:
            yield Moves(PLACE, targets=self.board.cells & ~state.taken)

    def play(self, state, move):
        count = state.taken.bit_count()
        return State(
            state.taken | move.target,
            1 - state.seat,
            state.debt * 2,
            state.depth * -1.5,
            Tide.FLOOD if count % 2 else Tide.EBB,
            "home" if count % 3 else "out",
            None if count % 2 else Boat(move.target, count > 2),
            (count, -count) if count % 3 else (),
            state.catch.plus(move.target, 77),
            Outcome.win(state.seat, "home and dry") if count == 6 else None,
        )

    def outcome(self, state):
        return state.result


RULES = Harbour()
LAYOUT = Layout(RULES)


@pytest.fixture(scope="module")
def native():
    found = pegbox.engine(RULES)
    assert found.name == "native", found.obstacle
    return found


def advance(rules, layout, rows, row):
    state = layout.read(rows, row)
    for move in each_move(rules, state):
        if move.target.bit_length() > 60 + row:
            layout.write(rows, row + 1, rules.play(state, move))
            return


def leaves(layout, rows, row):
    state = layout.read(rows, row)
    return tuple(field.of(state) for field in layout.fields)


def test_both_engines_write_the_same_words_and_find_the_same_leaves(native):
    ours, theirs = (array("q", [-1]) * (8 * LAYOUT.size) for _ in range(2))
    step = native.compile(advance, RULES, LAYOUT, strict=True)
    look = native.compile(leaves, LAYOUT, strict=True)
    for rows in (ours, theirs):
        LAYOUT.write(rows, 0, State())
    for row in range(7):
        step(ours, row)
        advance(RULES, LAYOUT, theirs, row)
        assert look(ours, row + 1) == leaves(LAYOUT, theirs, row + 1)
    assert ours == theirs
    last = native.compile(Layout.read, LAYOUT, strict=True)(ours, 7)
    assert last == LAYOUT.read(ours, 7)
    assert hash(last) == hash(LAYOUT.read(ours, 7))
    assert last.result == Outcome.win(0, "home and dry")


def test_fields_name_each_leaf():
    kinds = {field.name: field.kind for field in LAYOUT.fields}
    assert list(kinds.items())[:9] == [
        *{"taken": "cells", "seat": "number", "debt": "number", "depth": "float"}.items(),
        *{"tide": "choice", "phase": "text", "boat": "choice", "boat.place": "cells"}.items(),
        ("boat.is_moored", "flag"),
    ]
    assert len(kinds) == len(LAYOUT.fields)
    assert (kinds["roll[1]"], kinds["catch"]) == ("number", "counts")


def test_what_is_annotated_fits_though_no_game_showed_it():
    state = State(tide=Tide.SLACK, phase="never", roll=(5,), result=Outcome.draw("fog"))
    rows = array("q", [0]) * LAYOUT.size
    LAYOUT.write(rows, 0, state)
    assert LAYOUT.read(rows, 0) == state


def test_a_text_is_kept_only_if_machine_code_stores_it(native):
    def echo(text):
        return text

    assert native.compile(echo, strict=True)("in passing") == "in passing"
    with pytest.raises(KeyError):
        text_with(code_of("in passing", keep=False))
    rows = array("q", [0]) * LAYOUT.size
    native.compile(Layout.write, LAYOUT, strict=True)(rows, 0, State(phase="adrift"))
    assert LAYOUT.read(rows, 0).phase == "adrift"


def put(layout, rows, row, seat):
    layout.write(rows, row, evolve(State(taken=5), seat=seat))


@pytest.mark.parametrize("is_compiled", [False, True])
def test_a_refused_write_changes_nothing(native, is_compiled):
    numpy = pytest.importorskip("numpy")
    write = (native if is_compiled else pegbox.Engine(RULES)).compile(put, LAYOUT, strict=True)
    rows = numpy.zeros((2, LAYOUT.size), numpy.int64)
    for row in (-1, 2, 1 << 62):
        with pytest.raises(IndexError, match="no such row"):
            write(rows, row, 0)
    with pytest.raises(RulesError, match="`seat` does not fit"):
        write(rows, 0, 2)
    with pytest.raises(TypeError, match="int64"):
        write(rows.view(numpy.float64), 0, 0)
    assert not rows.any()
    write(rows, 1, 1)
    assert LAYOUT.read(rows, 1) == State(taken=5, seat=1)
    assert not rows[0].any()


def test_examples_widen_a_layout():
    state = State(seat=pegbox.CHANCE, roll=(1, 2, 3))
    layout = Layout(RULES, [state])
    rows = array("q", [0]) * layout.size
    layout.write(rows, 0, state)
    assert layout.read(rows, 0) == state


@pytest.mark.parametrize(("roll", "fault"), [([1], "class list"), ((0,) * 65, "over 64")])
def test_what_cannot_be_packed_is_named(roll, fault):
    with pytest.raises(RulesError, match=f"harbour cannot be packed: `roll` is .*{fault}"):
        Layout(RULES, [State(roll=roll)])
