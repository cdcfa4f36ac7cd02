"""A loop over directions as vector instructions, with one direction in each lane.

On a board of one word, it serves a loop that only steps, runs, combines sets and gathers them:

    for direction in board.directions:
        run = board.run(square, direction, theirs)
        if board.step(run, direction) & mine:
            found |= run
"""

import ast
from collections.abc import Sequence
from functools import partial

from pegbox import Board
from pegbox_native.compiler.expressions import Expressions
from pegbox_native.compiler.integers import bits, bitwise, computed, resized
from pegbox_native.compiler.ir import vector_of
from pegbox_native.compiler.liveness import free_names, stored_names
from pegbox_native.compiler.structure import opened
from pegbox_native.compiler.values import TRUE, Int, Known, Value
from pegbox_native.refusal import UnsupportedError
from pegbox_native.shapes import WORD
from pegbox_native.substitutes.boards import SHORT_ROW, longest_row, one_shift

_FEWEST = 4
_OPERATIONS = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_NO_LANES = "this loop cannot take its directions side by side"


def run_side_by_side(frame: Expressions, loop: ast.For, values: Value) -> bool:
    """Compile the loop, if it is of this kind."""
    directions = values.value if isinstance(values, Known) else None
    if frame.c.room.width > WORD or loop.orelse or not isinstance(loop.target, ast.Name):
        return False
    if not isinstance(directions, tuple) or len(directions) < _FEWEST:
        return False
    if not all(type(direction) is str for direction in directions):
        return False
    gathering = stored_names(*(n.target for n in ast.walk(loop) if isinstance(n, ast.AugAssign)))
    if (
        not gathering
        or loop.target.id in gathering
        or set(frame.definition.loops[loop].carried) != gathering
    ):
        return False

    def attempt() -> Value:
        _Lanes(frame, loop, directions, gathering).block(loop.body, None)
        return TRUE

    return frame.c.tentatively(attempt, Known(False)) is TRUE


class _Lanes:
    def __init__(
        self, frame: Expressions, loop: ast.For, directions: Sequence[str], gathering: set[str]
    ) -> None:
        self._frame, self._c, self._directions = frame, frame.c, directions
        self._gathering, self._changing = gathering, stored_names(loop)
        self._direction = ast.unparse(loop.target)
        self._type = f"<{len(directions)} x i64>"
        self._variables: dict[str, str] = {}

    def block(self, statements: Sequence[ast.stmt], condition: str | None) -> None:
        for node in statements:
            match node:
                case ast.Assign([ast.Name(name)], value) if (
                    not condition and name != self._direction
                ):
                    if name in self._gathering:
                        raise UnsupportedError(_NO_LANES)
                    self._variables[name] = self._vector(value)
                case ast.AugAssign(ast.Name(name), ast.BitOr(), value):
                    self._gather(name, self._vector(value), condition)
                case ast.If(test, body, []) if not condition:
                    self.block(body, self._do("icmp ne", self._vector(test), "zeroinitializer"))
                case _:
                    raise UnsupportedError(_NO_LANES)

    def _gather(self, name: str, vector: str, condition: str | None) -> None:
        c, kind = self._c, self._type
        if condition:
            flags = kind.replace("i64", "i1")
            vector = c.emit(f"select {flags} {condition}, {kind} {vector}, {kind} zeroinitializer")
        union = c.intrinsic(
            f"vector.reduce.or.v{len(self._directions)}i64", "i64", f"{kind} {vector}"
        )
        cells = computed(c, 0, (1 << c.room.bits) - 1, partial(resized, c, union, WORD, False))
        c.write(self._frame, name, bitwise(c, "or", self._set(ast.Name(name, ast.Load())), cells))

    def _do(self, operation: str, left: str, right: str) -> str:
        return self._c.emit(f"{operation} {self._type} {left}, {right}")

    def _plain(self, node: ast.expr) -> Value:
        """A variable, or an attribute of one. Reading it once is as good as in every round."""
        root = node
        while isinstance(root, ast.Attribute):
            root = root.value
        if not isinstance(root, ast.Name):
            raise UnsupportedError(_NO_LANES)
        blocks, value = len(self._c.blocks), self._frame.value(node)
        if len(self._c.blocks) > blocks:  # it may raise, or do more
            raise UnsupportedError(_NO_LANES)
        return value

    def _set(self, node: ast.expr) -> Int:
        cells = opened(self._plain(node))
        if not isinstance(cells, Int) or cells.is_bool or cells.settle:
            raise UnsupportedError(_NO_LANES)
        return cells

    def _vector(self, node: ast.expr, *, is_masked: bool = False) -> str:
        """The lanes of a set of cells. One that `is_masked` by another may have any other bits."""
        match node:
            case ast.Name(name) if name in self._variables:
                return self._variables[name]
            case ast.BinOp(left, ast.BitAnd(), right):
                on_board = self._vector(left, is_masked=is_masked)
                return self._do("and", on_board, self._vector(right, is_masked=True))
            case ast.BinOp(left, op, right) if type(op) in _OPERATIONS:
                sides = (self._vector(side, is_masked=is_masked) for side in (left, right))
                return self._do(_OPERATIONS[type(op)], *sides)
            case ast.UnaryOp(ast.Invert(), operand) if is_masked:
                ones = vector_of([-1] * len(self._directions))
                return self._do("xor", self._vector(operand, is_masked=True), ones)
            case ast.Call(ast.Attribute(owner, verb), [cells, ast.Name(way), *over], []):
                if way == self._direction and len(over) == {"step": 0, "run": 1}.get(verb):
                    return self._verb(owner, cells, over)
            case _ if free_names(node).isdisjoint(self._changing):
                return self._spread(self._set(node), is_masked)
        raise UnsupportedError(_NO_LANES)

    def _spread(self, cells: Int, is_masked: bool) -> str:
        if not is_masked and (cells.low < 0 or cells.high >> self._c.room.bits):
            raise UnsupportedError(_NO_LANES)
        return self._c.spread(bits(self._c, cells, WORD), len(self._directions))

    def _verb(self, owner: ast.expr, cells: ast.expr, over: Sequence[ast.expr]) -> str:
        """`step`, or `run` as `substitutes.boards.run` does it."""
        known = self._plain(owner) if free_names(owner).isdisjoint(self._changing) else None
        board = known.value if isinstance(known, Known) else None
        if type(board) is not Board or not set(self._directions) <= set(board.directions):
            raise UnsupportedError(_NO_LANES)
        shifts = [shift for way in self._directions if (shift := one_shift(board, way))]
        longest = max(longest_row(board, way) for way in self._directions)
        if (
            len(shifts) < len(self._directions)
            or longest > SHORT_ROW
            or board.cells >> self._c.room.bits
        ):
            raise UnsupportedError(_NO_LANES)

        def moved(vector: str, steps: int, onto: str) -> str:
            # A rotation, which is a shift either way. What it brings round is not `onto`.
            places = vector_of([steps * (left - right) % WORD for _, left, right in shifts])
            operands = (f"{self._type} {operand}" for operand in (vector, vector, places))
            turned = self._c.intrinsic(f"fshl.v{len(shifts)}i64", self._type, *operands)
            return self._do("and", turned, onto)

        onto = vector_of([arrivals for arrivals, _, _ in shifts])
        if not over:
            return moved(self._vector(cells, is_masked=True), 1, onto)
        onto = self._do("and", self._vector(over[0], is_masked=True), onto)
        found = moved(self._vector(cells, is_masked=True), 1, onto)
        found, pairs = self._do("or", found, moved(found, 1, onto)), moved(onto, 1, onto)
        for _ in range((longest - 2) // 2):
            found = self._do("or", found, moved(found, 2, pairs))
        return found
