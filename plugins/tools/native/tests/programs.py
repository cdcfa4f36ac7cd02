"""Seeded random programs in the Python that compiles, and a comparison of both engines on them.

Run it for a long series: python programs.py --programs 20000
"""

import argparse
import copy
import importlib.util
import math
import os
import random
import sys
import tempfile
from array import array
from collections import Counter
from pathlib import Path

from attrs import frozen

import pegbox

SIDES = (8, 11, 19)  # boards of one, two and six words
CALLS = 8
HEAD = """
import math
from enum import Enum, IntEnum
from attrs import evolve, field, frozen
from pegbox import Cells, Outcome, each, grid, nth, replaced
from pegbox.search import fingerprint, scramble

BOARD = grid({side}, diagonals=True)
SQUARES = tuple(n * n - 40 for n in range(70))
ROWS = ((1, 2, 3), (-4,), (), (2**62, 7))
SHARES = (0.5, 2, -1.25, 0)
Mood = Enum("Mood", "CALM WILD SLY")
Rank = IntEnum("Rank", "LOW HIGH")

@frozen
class Mark:
    cells: int
    count: int = 0
    note: int = field(default=0, eq=False)

    @property
    def worth(self):
        return self.cells.bit_count() - self.count

def halves(number, most=3):
    for _ in range(most):
        if not number:
            return
        yield number
        number //= 2

def flanked(square, mine, theirs):
    found = 0
    for direction in BOARD.directions:
        run = BOARD.run(square, direction, theirs)
        if BOARD.step(run, direction) & ~theirs & mine:
            found |= run
    return found

def steps(left: int, right: int) -> int:
    return left if right <= 0 else 1 + steps(left ^ right, right // 3)
"""
PARAMETERS = "a: int, b: int, c: Cells, d: Cells, x: float, text: str, row, small, reals"
VARIABLES = {"int": "ab", "cells": "cd", "float": "x", "text": ["text"], "tuple": ["row"]}

# Each {kind} is filled with an expression of that kind.
FORMS = {
    "int": [
        *(f"({{int}} {sign} {{int}})" for sign in ("+", "-", "*", "//", "%", "&", "|", "^")),
        *(f"({{cells}} {sign} {{int}})" for sign in ("+", "-", "//", "%", "&", "^")),
        "({int} << {count})", "({int} >> {count})", "({int} >> {int})", "(-{int})", "(~{int})",
        "({int} * {int} & {constant})", "({int} * {int} + {int} >> {count})", "abs({int})",
        "(({cells} >> {count} & 1) - ({cells} >> {count} & 1))", "({int} % 2**{count})",
        "{cells}.bit_count()", "{cells}.bit_length()", "({int}).bit_count()",
        "({int}).bit_length()", "({bool} + {bool})", "(-{bool})", "int({float})", "round({float})",
        "math.floor({float})", "min({int}, {int})", "max({int}, {int}, {cells})",
        "({int} if {bool} else {int})", "({int} or {int})", "({int} and {cells})",
        "({maybe} or {int})", "({maybe} + 1)", "{tuple}[{index}]", "len({tuple})", "sum({tuple})",
        "max({tuple})", "{tuple}.count({int})", "{tuple}.index({int})", "SQUARES[{index}]",
        "ROWS[{index}][{index}]", "sum(ROWS[{index}])", "small[{index}]", "divmod({int}, {int})[1]",
        "sum({int} for n in range({index}) if n != {index})", "sum(halves({int}))",
        "min(halves({int}), default={int})", "{mark}.worth", "{mark}.note", "{mood}.value",
        "fingerprint({any})", "scramble({int} * 31 + {int})", "steps({int}, {index})",
        "len(range({index}, {index}, {index}))", "math.gcd({int}, {int})", "len({outcome}.winners)",
        "((Rank.LOW if {bool} else Rank.HIGH) + {int})", "{outcome}.winners[{index}]",
    ],
    "cells": [
        *(f"({{cells}} {sign} {{cells}})" for sign in ("&", "|", "^", "& ~", "+", "-")),
        "({cells} & -{cells})", "({cells} << {count} & {cells})", "({cells} >> {count})",
        "(1 << {count})", "({cells} & 1 << {count})", "({cells} & ~(1 << {count}))", "(~{cells})",
        "({cells} * {cells} & BOARD.cells)", "({cells} if {bool} else {cells})",
        "nth({cells}, {index})", "BOARD.step({cells}, {way})", "BOARD.touching({cells})",
        "flanked({cells}, {cells}, {cells})", "BOARD.run({cells}, {way}, {cells})",
        "BOARD.cell_at({index})", "BOARD.run({cells}, 'left', {cells})", "{mark}.cells",
    ],
    "float": [
        *(f"({{float}} {sign} {{number}})" for sign in ("+", "-", "*", "/", "//", "%")),
        "({int} / {int})", "({int} * {float})", "({index} ** {index})", "({float} ** {index})",
        "(abs({float}) ** {float})", "float({int})", "(-{float})", "max({number}, {float})",
        "({int} if {bool} else {float})", "SHARES[{index}]", "reals[{index}]",
        "sum(({float}, {number}, {float}))", "math.atan2({float}, {number})",
        *(f"math.{name}({{number}})" for name in ("sqrt", "exp", "log", "tanh", "cos")),
    ],
    "bool": [
        *(f"({{number}} {sign} {{number}})" for sign in ("<", "<=", "==", "!=", ">")),
        "({cells} < {int})", "({cells} == {cells})", "({int} <= {int} < {cells})", "(not {any})",
        "({bool} and {bool})", "({bool} or {bool})", "({bool} ^ {bool})", "({any} == {any})",
        "({tuple} < {tuple})", "({tuple} != {tuple})", "({mark} == {mark})", "({text} == {text})",
        "({int} in {tuple})", "({int} not in range({index}, {index}))", "({maybe} is None)",
        "({text} in ('red', 'plumless'))", "({mood} is {mood})", "({way}.upper() == 'UP')",
        "any(n > {int} for n in {tuple})", "all([{int} // n for n in {tuple}])",
        "BOARD.has_line({cells}, 4)", "BOARD.has_line({cells} | {cells}, 7)",
        "({index} in {outcome}.winners)", "({outcome}.winners == {tuple})",
    ],
    "tuple": [
        "({int}, {int})", "({int}, {cells}, {int})", "{tuple}[1:]", "({tuple} + ({int},))",
        "replaced({tuple}, {index}, {int})", "({tuple} if {bool} else {tuple})", "{tuple}[::-1]",
        "tuple(n ^ {int} for n in row)", "tuple(m - n for m, n in zip(row, (1, {int})))",
        "({int}, 0, {int}, 1, -2, {int})", "tuple(halves({int}, 2))",
    ],
    "text": ["({text} if {bool} else {text})", "{way}", "({text} or 'none')"],
    "way": ["('up' if {bool} else 'down-left')", "('left', 'right')[{bool}]"],
    "mood": ["(Mood.CALM if {bool} else {mood})", "(Mood.SLY, Mood.WILD)[{index}]"],
    "maybe": ["({int} if {bool} else None)"],
    "mark": ["Mark({cells}, {int}, {int})", "evolve({mark}, note={int})", "Mark({int})"],
    "outcome": [
        "Outcome.by_score(({number}, {int}, {int}), 'points')", "Outcome.win({int} % 3, 'luck')",
        "Outcome((0,) if {bool} else (), f'{{a}} left', ({float}, {int}))",
    ],
    "count": ["({int} % 400 - 2)", "({int} & 63)"],
    "index": ["({int} % 8 - 3)", "({int} & 1)", "({int} % 3 - 1)"],
    "number": ["{int}", "{float}"],
    "any": ["{int}", "{cells}", "{float}", "{tuple}", "{text}", "{maybe}", "{mark}", "{mood}"],
}  # fmt: skip
STATEMENTS = [
    "a = {int}", "b += {int}", "a, b = {int}, {int}", "a, b = {tuple}", "c = {cells}",
    "d &= {cells}", "x = {float}", "text = {text}", "small[{index}] = {number}",
    "small[{index}] += {int}", "reals[{index}] = {number}", "assert {bool} or {bool} or {bool}",
    "if a < b:\n    a, c = b, d", "if {bool}:\n    return {number}",
    "if {bool}:\n    late = {int}\nif {bool}:\n    b = late",
]  # fmt: skip
LOOPS = [
    "for b in range({index}):", "for a in range({index}, {index}, {index}):", "for a in {tuple}:",
    "for d in each(c & {cells} & 0x8000000000010003):", "for b in halves({int}):",
    "for a, b in enumerate(reversed({tuple})):", "for b in [a + n for n in range({index})]:",
]  # fmt: skip


def edges(side):
    """Whole numbers at the borders of words and of the board."""
    powers = (0, 1, 7, 8, 31, 32, 53, 62, 63, 64, side * side - 1, side * side)
    return sorted({sign * (2**n + step) for n in powers for step in (-1, 0, 1) for sign in (1, -1)})


class Writer:
    def __init__(self, seed, side):
        self.choose, self.side = random.Random(seed), side

    def __getitem__(self, kind):
        choose, self.depth = self.choose, self.depth - 1
        leaves = self.leaves(kind)
        is_leaf = leaves and (self.depth < 0 or choose.random() < 0.25 or kind not in FORMS)
        written = choose.choice(leaves) if is_leaf else choose.choice(FORMS[kind]).format_map(self)
        self.depth += 1
        return written

    def leaves(self, kind):
        choose = self.choose
        small, edge = f"({choose.randint(-3, 9)})", choose.choice(edges(self.side))
        constants = {
            "int": [small, f"({max(min(edge, 2**63 - 1), -(2**63))})"],
            "constant": [str(abs(edge))],
            "cells": [f"({abs(edge) % 2 ** (self.side**2)})"],
            "float": [f"({choose.choice((0.0, -0.0, 0.5, -2.5, 1e18, 1e308))})"],
            "bool": ["True", "(a < b)", "(c > d)", "(b == 0)"],
            "text": ["'red'", "'buckeroo'", "''"],
            "way": ["'up'"],
            "mood": ["Mood.WILD"],
            "mark": ["Mark(c)", "Mark(3, 1, 2)"],
            "count": [str(choose.choice((0, 1, 40, 63, 64, 70, 127, 128, 383)))],
            "index": [small, "0", "1", "(-1)"],
        }
        return [*VARIABLES.get(kind, ())] * 2 + constants.get(kind, [])

    def fill(self, form, depth=2):
        self.depth = depth
        return form.format_map(self)

    def block(self, count, nesting=0, in_loop=False):
        choose, lines = self.choose, []
        for _ in range(count):
            roll = choose.random() if nesting < 2 else 1
            if roll < 0.3:
                head = choose.choice(LOOPS if roll < 0.2 else ["if {bool}:"])
                lines += [self.fill(head, 1), *self.inner(nesting, in_loop or roll < 0.2)]
                lines += ["else:", *self.inner(nesting, in_loop)] if choose.random() < 0.3 else []
            elif roll < 0.35:
                lines += [f"left{nesting} = 3", f"while (left{nesting} := left{nesting} - 1) >= 0:"]
                lines += self.inner(nesting, True)
            elif in_loop and choose.random() < 0.25:
                lines += [self.fill("if {bool}:", 1), "    " + choose.choice(("break", "continue"))]
            else:
                lines += self.fill(choose.choice(STATEMENTS)).splitlines()
        return lines

    def inner(self, nesting, in_loop):
        return [
            "    " + line for line in self.block(self.choose.randint(1, 2), nesting + 1, in_loop)
        ]

    def program(self, name):
        result = self.choose.choice(
            ["{tuple}", "{maybe}", "{mark}", "{bool}", "{outcome}.scores", "{int}", "{cells}"]
        )
        lines = [
            *self.block(self.choose.randint(0, 3)),
            self.fill(f"return {result}, a, b, c, d, x", 3),
        ]
        return "\n    ".join([f"def {name}({PARAMETERS}):", *lines])

    def arguments(self):
        choose, cells = self.choose, self.side**2
        words = [number for number in edges(self.side) if -(2**63) <= number < 2**63]

        def whole():
            return choose.choice(words) if choose.random() < 0.3 else choose.randint(-4, 70)

        def some_cells():
            return choose.choice(
                (0, 1 << choose.randrange(cells), 2**cells - 1, choose.getrandbits(cells))
            )

        real = choose.choice(
            (0.0, 1.5, -0.75, 3.0, 2.0**53, 1e300, math.inf, math.nan, choose.random())
        )
        text = choose.choice(("red", "plumless", "up", ""))
        buffers = array("b", [3, -128, 127, 0]), array("f", [0.1, -2, 0])
        return (
            whole(),
            whole(),
            some_cells(),
            some_cells(),
            real,
            text,
            (whole(), 5, whole()),
            *buffers,
        )


@frozen
class Empty(pegbox.Rules):
    """Only its board matters."""

    board: pegbox.Board
    seats = ("one",)

    def start(self, chance):
        return pegbox.Position()

    def moves(self, state):
        yield pegbox.Moves(pegbox.PLACE, targets=state.mine)

    def play(self, state, move):
        return state

    def outcome(self, state):
        return pegbox.Outcome.draw("there is nothing to play")


def plain(value):
    """A value for comparing: floats by their digits, and True as 1."""
    if isinstance(value, tuple | array):
        return [plain(part) for part in value]
    return repr(value) if isinstance(value, float) else value


def result(function, arguments):
    """What a call gives or raises, and what it leaves in the arrays."""
    arguments = copy.deepcopy(arguments)
    try:
        found = plain(function(*arguments))
    except pegbox.CompileError:
        raise
    except Exception as error:
        found = type(error)
    return found, plain(arguments[-2:])


def compare(seeds, folder):
    """Counts of how the calls of these programs ended, and a report on each that went wrong."""
    counts, faults = Counter(), []
    for side in SIDES:
        engine = pegbox.engine(Empty(pegbox.grid(side, diagonals=True)))
        assert engine.name == "native", engine.obstacle
        writers = {seed: Writer(seed, side) for seed in seeds if SIDES[seed % len(SIDES)] == side}
        texts = {seed: writer.program(f"program_{seed}") for seed, writer in writers.items()}
        module = load(folder / f"programs_{side}_{seeds[0]}.py", HEAD.format(side=side), texts)
        for seed, writer in writers.items():
            function = getattr(module, f"program_{seed}")
            compiled = engine.compile(function, strict=True)
            if fault := first_fault(function, compiled, writer, counts):
                faults.append(f"{texts[seed]}\non a board of {side}: {fault}")
    return counts, faults


def load(path, head, texts):
    path.write_text("\n\n".join([head, *texts.values()]) + "\n")
    spec = importlib.util.spec_from_file_location(path.stem, path)
    sys.modules[path.stem] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def first_fault(function, compiled, writer, counts):
    for _ in range(CALLS):
        arguments = writer.arguments()
        try:
            found = result(compiled, arguments)
        except pegbox.CompileError as error:
            counts["gave up" if error.obstacle.is_overflow else "refused"] += 1
            if not error.obstacle.is_overflow:
                return f"refused: {error}"
            continue
        if found != (expected := result(function, arguments)):
            return f"{arguments}\nPython:       {expected}\nmachine code: {found}"
        counts["same error" if isinstance(found[0], type) else "same value"] += 1
    counts["programs compiled"] += 1
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=20_000)
    parser.add_argument("--first", type=int, default=0, help="the first program's seed")
    given, total, wrong = parser.parse_args(), Counter(), 0
    os.environ["PEGBOX_CACHE"] = os.devnull
    seeds = range(given.first, given.first + given.programs)
    with tempfile.TemporaryDirectory() as folder:
        for start in range(0, len(seeds), 150):
            counts, faults = compare(seeds[start : start + 150], Path(folder))
            total, wrong = total + counts, wrong + len(faults)
            print(*faults, f"{dict(total)}, {wrong} differences", sep="\n\n", flush=True)
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
