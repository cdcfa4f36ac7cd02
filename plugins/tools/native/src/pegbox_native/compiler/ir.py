"""Writing LLVM's assembly text: a module, its functions and their blocks."""

import re
import struct
from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from itertools import count
from typing import Any, NoReturn

from attrs import define, evolve, field

from pegbox import CompileError
from pegbox_native.compiler.readings import Readings
from pegbox_native.refusal import Place, blame
from pegbox_native.shapes import Room

_RARELY, UNPREDICTABLE = "!prof !0", "!unpredictable !1"
# The widest vectors slow some processors down.
_ATTRIBUTES = 'attributes #0 = {nounwind "min-legal-vector-width"="0" "prefer-vector-width"="256"}'
_TYPE = re.compile(r"^(?:<.*?>|\S+)")
_METADATA = ('!0 = !{!"branch_weights", i32 1, i32 100000}', "!1 = !{}", _ATTRIBUTES)
_TOO_LARGE = "a number outgrows its machine word; mask it at once, or annotate it as Cells"


class DeadEndError(Exception):
    """The code that is being compiled never gets further: it has jumped, returned or raised."""


class Module:
    """What all functions of one program share.

    Attributes:
        errors: what each status above 0 stands for.
        parameter_names: the options that are passed in at run time, and are no constants.
        has_met_a_parameter: whether that has made any difference so far.
        stores_texts: whether a text that it is given may be left in an array.
    """

    def __init__(self, room: Room, has_deposit: bool, parameter_names: Set[str]) -> None:
        self.room, self.has_deposit, self.parameter_names = room, has_deposit, parameter_names
        self.errors: list[BaseException] = []
        self.tables: dict[int, tuple[object, Any]] = {}  # by the id of the first, kept alive
        self.has_met_a_parameter = self.stores_texts = False
        self.readings = Readings()
        self._statuses: dict[object, int] = {}
        self._globals = dict.fromkeys(_METADATA)
        self._constants: dict[bytes, str] = {}

    def status_for(self, error: BaseException) -> int:
        key = type(error), repr(error.args)
        if key not in self._statuses:
            self.errors.append(error)
            self._statuses[key] = len(self.errors)
        return self._statuses[key]

    def add(self, text: str) -> None:
        """Add a declaration or a definition, unless it is there."""
        self._globals[text] = None

    def constant(self, data: bytes) -> str:
        """The address of these bytes."""
        if data not in self._constants:
            name = self._constants[data] = f"@table{len(self._constants)}"
            spelled = f"\\{data.hex(' ')}".replace(" ", "\\") if data else ""
            self.add(f'{name} = private constant [{len(data)} x i8] c"{spelled}", align 16')
        return self._constants[data]

    def text(self, functions: Sequence[str]) -> str:
        return "\n".join([*self._globals, *functions])


@define(eq=False)
class Stretch:
    """Blocks in a row, which only failing leaves early. Every way in leads through `before`."""

    before: "Stretch | None" = None
    depth: int = 0

    def next(self) -> "Stretch":
        return Stretch(self, self.depth + 1)

    def shared_with(self, other: "Stretch") -> "Stretch":
        """The last stretch that every way to either leads through."""
        one = self
        while one is not other:
            if one.depth < other.depth:
                one, other = other, one
            one = one.before or other
        return one


@define(eq=False)
class Block:
    """Instructions without a jump among them. One that has its `end` can still gain others."""

    label: str
    stretch: Stretch
    phis: list[str] = field(factory=list)
    lines: list[str] = field(factory=list)
    end: str = "unreachable"
    is_dropped: bool = False


class Builder:
    """Writes one function. It returns a status first: 0, or the number of an error."""

    def __init__(self, module: Module) -> None:
        self.module, self.room = module, module.room
        self.blocks: list[Block] = []
        self.weight = 0  # of all that has been written, in instructions on one word
        self.every_error: BaseException | None = None  # while set, it stands for any other
        self._numbers = count()
        self._done: dict[str, tuple[str, Stretch]] = {}
        self._is_adding_late = False
        self.block = self.new_block(Stretch())

    def trail(self) -> list[Place]:
        """The lines that are being compiled, the innermost first."""
        raise NotImplementedError

    def name(self) -> str:
        return f"%v{next(self._numbers)}"

    def _earlier(self, work: str) -> str | None:
        """The result of some work, if it is done on every way to here."""
        if self._is_adding_late or (done := self._done.get(work)) is None:
            return None
        return done[0] if done[1].shared_with(self.block.stretch) is done[1] else None

    def emit(self, instruction: str, bits: int = 64) -> str:
        """The result of an instruction that depends on its operands alone. It is not repeated."""
        if name := self._earlier(instruction):
            return name
        name = self.emit_anew(instruction, bits)
        if not self._is_adding_late:
            self._done[instruction] = name, self.block.stretch
        return name

    def emit_anew(self, instruction: str, bits: int = 64) -> str:
        name = f"%v{next(self._numbers)}"
        self.block.lines.append(f"{name} = {instruction}")
        self.weight += bits // 64 or 1
        return name

    def do(self, instruction: str) -> None:
        self.block.lines.append(instruction)
        self.weight += 1

    def intrinsic(self, name: str, result: str, *arguments: str) -> str:
        """Call one of LLVM's own functions. Each argument comes with its type."""
        kinds = ", ".join(_TYPE.findall(argument)[0] for argument in arguments)
        self.module.add(f"declare {result} @llvm.{name}({kinds})")
        return self.emit(f"call {result} @llvm.{name}({', '.join(arguments)})")

    def spread(self, word: str, lanes: int) -> str:
        """A vector with one word in all its lanes."""
        kind = f"<{lanes} x i64>"
        first = self.emit(f"insertelement {kind} poison, i64 {word}, i64 0")
        return self.emit(
            f"shufflevector {kind} {first}, {kind} poison, <{lanes} x i32> zeroinitializer"
        )

    def reserve(self, size: int) -> str:
        """The address of so many bytes on the stack."""
        name = self.name()
        self.blocks[0].phis.append(f"{name} = alloca [{size} x i8], align 16")
        return name

    def new_block(self, stretch: Stretch) -> Block:
        self.blocks.append(block := Block(f"b{next(self._numbers)}", stretch))
        return block

    def jump_to_new_block(self) -> Block:
        before, self.block = self.block, self.new_block(self.block.stretch.next())
        before.end = f"br label %{self.block.label}"
        return self.block

    def drop_blocks(self, first: int) -> None:
        """Take back the blocks from number `first` on."""
        for block in self.blocks[first:]:
            block.is_dropped = True
        del self.blocks[first:]

    @contextmanager
    def inside(self, block: Block) -> Iterator[None]:
        """Add to an earlier block. What is written there must not fail."""
        before = self.block, self._is_adding_late
        self.block, self._is_adding_late = block, True
        try:
            yield
        finally:
            self.block, self._is_adding_late = before

    def status_for(self, error: BaseException) -> str:
        return str(self.module.status_for(self.every_error or error))

    def fail_if(self, condition: str, error: BaseException) -> None:
        if condition == "true":
            self.fail(error)
        if condition != "false":
            self.leave_if(condition, self.status_for(error))

    def leave_if(self, condition: str, status: str) -> None:
        if self._earlier(check := f"unless {condition}"):
            return
        before = self.block
        leaving, self.block = self.new_block(before.stretch), self.new_block(before.stretch)
        self._done[check] = condition, before.stretch
        before.end = f"br i1 {condition}, label %{leaving.label}, label %{self.block.label}"
        before.end += f", {_RARELY}"
        leaving.end = f"fail {status}"

    def fail(self, error: BaseException) -> NoReturn:
        self.block.end = f"fail {self.status_for(error)}"
        raise DeadEndError

    def inexact(self, reason: str = _TOO_LARGE, trail: Sequence[Place] = ()) -> CompileError:
        """The error for a result that Python has and machine code has not."""
        return CompileError(evolve(blame(reason, trail or self.trail()), is_overflow=True))

    def text(self, head: str, result: str) -> str:
        """The whole function. `result` is its type: a status, or a structure that begins so."""
        lines = [head + " {"]
        for block in self.blocks:
            lines += [f"{block.label}:", *block.phis, *block.lines]
            if not block.end.startswith("fail "):
                lines.append(block.end)
            elif result == "i32":
                lines.append(f"ret i32 {block.end[5:]}")
            else:
                name = f"%{block.label}.result"
                lines.append(f"{name} = insertvalue {result} poison, i32 {block.end[5:]}, 0")
                lines.append(f"ret {result} {name}")
        return "\n".join([*lines, "}"])


def vector_of(numbers: Sequence[int]) -> str:
    """A constant vector of the lowest words of these numbers."""
    return f"<{', '.join(f'i64 {(number + 2**63) % 2**64 - 2**63}' for number in numbers)}>"


def float_text(number: float) -> str:
    return f"0x{struct.pack('>d', number).hex().upper()}"
