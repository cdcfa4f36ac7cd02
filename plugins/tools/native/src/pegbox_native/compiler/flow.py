"""Branches and loops: what the variables hold where paths meet."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, partial, reduce
from typing import Any, NoReturn, TypeAlias

from attrs import define

from pegbox.packing import code_of
from pegbox_native.compiler.integers import bits, compare, constant
from pegbox_native.compiler.ir import Block, Builder, DeadEndError, Module, Stretch
from pegbox_native.compiler.structure import (
    assembled,
    join,
    joint_shape,
    kept,
    scalars,
    shape_of,
    widened,
)
from pegbox_native.compiler.values import (
    NOTHING,
    Choice,
    Compound,
    Consumer,
    Int,
    Known,
    Opaque,
    Stream,
    Symbol,
    Value,
    Variable,
)
from pegbox_native.refusal import TOO_MANY_KINDS, Place, UnsupportedError
from pegbox_native.shapes import Shape, Unknown, types_of
from pegbox_native.substitutes import InexactError

UNBOUND = Known(object())
_MOST_PASSES = 16
_MOST_TEXTS = 64
_MOST_WEIGHT = 400_000


class Meeting:
    """A variable that differs between paths. Its phis are written only if it is ever read."""

    def __init__(self, meet: Callable[[], Value]) -> None:
        self._meet = meet

    @cached_property
    def value(self) -> Value:
        return self._meet()


Variables: TypeAlias = dict[Any, dict[str, Value | Meeting]]
"""For each frame, its variables. The inner dictionaries are shared, and never changed."""
Action: TypeAlias = Callable[[], Value | None]


@define(eq=False)
class Path:
    """A way through the code that has still to be led on, and the value that it carries."""

    block: Block
    variables: Variables
    value: Value


Fork: TypeAlias = tuple[list[Path], list[Path]]
"""The paths on which a condition holds, and those on which it does not."""


class Flow(Builder):
    """Writes one function, and follows the variables of all that is unfolded in it.

    Attributes:
        frame: the innermost function that is being compiled.
        loop: the innermost loop of machine code.
        memory_uses: how often an array has been read or written.
    """

    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.variables: Variables = {}
        self.frame: Any = None
        self.loop: object = None
        self.memory_uses = 0
        self._loop_shapes: dict[Hashable, Shape] = {}

    def call(self, function: Any, *arguments: Value, **keywords: Value) -> Value:
        """Compile a call of a Python object."""
        raise NotImplementedError

    def parameter(self, owner: object, name: str) -> Value | None:
        """An attribute of a constant, if it is one that is passed in at run time."""
        raise NotImplementedError

    def trail(self) -> list[Place]:
        places, frame = [], self.frame
        while frame:
            places.append((frame.file, frame.line))
            frame = frame.caller
        return places

    def read(self, frame: object, name: str) -> Value:
        found = self.variables[frame].get(name, UNBOUND)
        return found.value if isinstance(found, Meeting) else found

    def write(self, frame: object, name: str, value: Value) -> None:
        self.variables[frame] = {**self.variables[frame], name: value}

    def stream(self, feed: Callable[[Consumer], None], items: Value | None = None) -> Stream:
        """A new stream. It stands among the variables until some path has looped over it."""
        self.variables[stream := Stream(feed, self.loop, items)] = {}
        return stream

    def use_up(self, stream: Stream) -> None:
        if self.variables.pop(stream, None) is None or stream.loop is not self.loop:
            raise UnsupportedError("machine code can loop over a generator only once")

    def path(self, value: Value | None = None) -> Path:
        """Where the code has got to."""
        carried = kept(value) if value else NOTHING
        return Path(self.block, self.variables, carried)

    def leave(self, paths: list[Path], value: Value | None = None) -> NoReturn:
        """Jump to wherever `paths` will meet."""
        paths.append(self.path(value))
        raise DeadEndError

    def attempt(self, action: Action) -> Path | None:
        """Where `action` leads, unless it jumps away."""
        if self.weight > _MOST_WEIGHT:
            raise UnsupportedError("its machine code would be too long")
        frame, loop = self.frame, self.loop
        try:
            return self.path(action())
        except DeadEndError:
            self.frame, self.loop = frame, loop
            return None

    def tentatively(self, action: Callable[[], Value], instead: Value) -> Value:
        """What `action` gives, or `instead` and no code at all if it is refused."""
        before, frame, loop, first = self.path(), self.frame, self.loop, len(self.blocks)
        self.variables = dict(before.variables)
        self.jump_to_new_block()
        try:
            return action()
        except UnsupportedError:
            self.drop_blocks(first)
            self.block, self.variables = before.block, before.variables
            self.frame, self.loop = frame, loop
            return instead

    def meet(self, paths: Iterable[Path | None]) -> Value:
        """Go on where these paths meet, with the value that they carry."""
        ways = [path for path in paths if path and not path.block.is_dropped]
        if not ways:
            raise DeadEndError
        if len(ways) == 1:
            self.block, self.variables = ways[0].block, ways[0].variables
            return ways[0].value
        stretch = reduce(Stretch.shared_with, (way.block.stretch for way in ways))
        self.block = self.new_block(stretch.next())
        for way in ways:
            way.block.end = f"br label %{self.block.label}"
        joined = partial(self._joined, self.block, [way.block for way in ways])
        self.variables = {
            frame: _met([way.variables[frame] for way in ways], joined)
            for frame in ways[0].variables
            if all(frame in way.variables for way in ways)
        }
        return joined([way.value for way in ways])

    def _joined(
        self, block: Block, sources: list[Block], given: Sequence[Value | Meeting]
    ) -> Value:
        values = [value.value if isinstance(value, Meeting) else value for value in given]
        first = values[0]
        if all(value is first for value in values):
            return first
        alike = [v for v in values if isinstance(v, Compound) and _are_alike(v, first)]
        if len(alike) == len(values):  # part by part, as most parts stay what they are
            columns = zip(*(value.parts for value in alike), strict=True)
            parts = tuple(self._joined(block, sources, column) for column in columns)
            return Compound(alike[0].maker, parts, block)
        shape, rows = joint_shape(values), []
        for source, value in zip(sources, values, strict=True):
            with self.inside(source):
                rows.append(scalars(self, value, shape))
        refs = []
        for kind, *column in zip(types_of(shape), *rows, strict=True):
            refs.append(column[0] if len(set(column)) == 1 else self.name())
            if len(set(column)) > 1:
                block.phis.append(_phi(refs[-1], kind, column, sources))
        with self.inside(block):
            return assembled(self, shape, iter(refs))

    def fork(self, condition: Int) -> Fork:
        if condition.low == condition.high:
            return ([self.path()], []) if condition.low else ([], [self.path()])
        test, stretch = bits(self, condition, 1), self.block.stretch
        yes, no = self.new_block(stretch.next()), self.new_block(stretch.next())
        self.block.end = f"br i1 {test}, label %{yes.label}, label %{no.label}"
        return [Path(yes, dict(self.variables), NOTHING)], [Path(no, self.variables, NOTHING)]

    def follow(self, paths: list[Path], action: Action) -> Path | None:
        """Where `action` leads from the meeting of `paths`."""
        if not paths:
            return None
        self.meet(paths)
        return self.attempt(action)

    def choose(self, fork: Fork, then: Action, otherwise: Action) -> Value:
        return self.meet([self.follow(fork[0], then), self.follow(fork[1], otherwise)])

    def branch(self, condition: Int, then: Action, otherwise: Action) -> Value:
        return self.choose(self.fork(condition), then, otherwise)

    def throw(self, error: BaseException) -> NoReturn:
        self.fail(self.inexact(str(error)) if isinstance(error, InexactError) else error)

    def split(self, value: Value, action: Callable[[Value], Value | None]) -> Value:
        """Compile `action` for each kind of value that `value` may be."""
        if isinstance(value, Choice):
            return self._cases(value.tag, list(enumerate(value.variants)), action)
        return action(value) or NOTHING

    def split_all(self, values: Sequence[Value], action: Callable[..., Value | None]) -> Value:
        """Compile `action(*values)` for each mix of the kinds that they may be."""
        if not values:
            return action() or NOTHING
        return self.split(values[0], lambda one: self.split_all(values[1:], partial(action, one)))

    def spell_out(self, text: Symbol, action: Callable[[Any], Value | None]) -> Value:
        """Compile `action` for each of the few texts or members that `text` may be."""
        choices = text.shape.choices
        if choices is None or len(choices) > _MOST_TEXTS:
            raise UnsupportedError("machine code can only compare a text that it was given")
        cases = [(code_of(choice), choice) for choice in choices]
        return self._cases(Int(0, 1 << 63, text.ref), cases, action)

    def _cases(
        self, key: Int, cases: Sequence[tuple[int, Any]], action: Callable[[Any], Value | None]
    ) -> Value:
        (number, value), *others = cases
        if not others:
            return action(value) or NOTHING
        is_this = compare(self, "==", key, constant(number))
        return self.branch(
            is_this, partial(action, value), partial(self._cases, key, others, action)
        )

    def repeat(self, site: Hashable, carried: Sequence[Variable], one_round: Action) -> NoReturn:
        """A loop, which only a jump leaves.

        A round is compiled again until the shapes of the `carried` variables stop growing. They
        are remembered, so that the loops inside it do not begin afresh each time.
        """
        entry, outer = self.path(), self.loop
        keys = [(site, getattr(frame, "site", None), name) for frame, name in carried]
        firsts = [self.read(*variable) for variable in carried]
        shapes = [self._grown(key, None, first) for key, first in zip(keys, firsts, strict=True)]
        for _ in range(_MOST_PASSES):
            first_block, weight = len(self.blocks), self.weight
            self.block, self.variables = entry.block, dict(entry.variables)
            self.jump_to_new_block()
            given, before = self._all_scalars(firsts, shapes), self.block
            head = self.loop = self.jump_to_new_block()
            names = [self.name() for _ in given]
            refs = iter(names)
            for variable, shape in zip(carried, shapes, strict=True):
                self.write(*variable, assembled(self, shape, refs))
            if self.attempt(one_round) is None:
                lasts, grown = None, shapes
            else:
                lasts = [self.read(*variable) for variable in carried]
                grown = list(map(self._grown, keys, shapes, lasts))
            self.loop = outer
            if grown == shapes:
                self._close(head, names, shapes, (given, before), lasts)
            self.drop_blocks(first_block)
            shapes, self.weight = grown, weight
        raise UnsupportedError(f"a variable of this loop holds {TOO_MANY_KINDS}")

    def _grown(self, key: Hashable, shape: Shape | None, value: Value) -> Shape:
        before = shape or self._loop_shapes.get(key)
        grown = widened(join(before, shape_of(value)) if before else shape_of(value), self.room)
        if isinstance(grown, Unknown) and TOO_MANY_KINDS in grown.reason:
            raise UnsupportedError(f"`{key[2]}` holds {TOO_MANY_KINDS}")  # type: ignore[index]
        self._loop_shapes[key] = grown
        return grown

    def _all_scalars(self, values: Sequence[Value], shapes: Sequence[Shape]) -> list[str]:
        pairs = zip(values, shapes, strict=True)
        return [ref for value, shape in pairs for ref in scalars(self, value, shape)]

    def _close(
        self,
        head: Block,
        names: list[str],
        shapes: Sequence[Shape],
        entering: tuple[list[str], Block],
        lasts: Sequence[Value] | None,
    ) -> NoReturn:
        rows, sources = [entering[0]], [entering[1]]

        def go_round() -> None:
            rows.append(self._all_scalars(lasts or (), shapes))
            sources.append(self.block)
            self.block.end = f"br label %{head.label}"

        if lasts is not None:
            self.attempt(go_round)
        kinds = [kind for shape in shapes for kind in types_of(shape)]
        for name, kind, *column in zip(names, kinds, *rows, strict=True):
            head.phis.append(_phi(name, kind, column, sources))
        raise DeadEndError


def _are_alike(value: Compound, other: Value) -> bool:
    is_made_alike = isinstance(other, Compound) and value.maker == other.maker
    return is_made_alike and len(value.parts) == len(other.parts)  # type: ignore[union-attr]


def _phi(name: str, kind: str, refs: Sequence[str], sources: Sequence[Block]) -> str:
    pairs = zip(refs, sources, strict=True)
    return f"{name} = phi {kind} " + ", ".join(f"[{ref}, %{block.label}]" for ref, block in pairs)


def _met(
    frames: Sequence[dict[str, Value | Meeting]],
    joined: Callable[[Sequence[Value | Meeting]], Value],
) -> dict[str, Value | Meeting]:
    if all(frame is frames[0] for frame in frames):
        return frames[0]
    met: dict[str, Value | Meeting] = {}
    for name in dict.fromkeys(name for frame in frames for name in frame):
        first, *others = values = [frame.get(name, UNBOUND) for frame in frames]
        is_same = all(other is first for other in others)
        met[name] = first if is_same else Meeting(partial(joined, values))
    return met


def forgotten(name: str) -> Opaque:
    """What a variable holds that was not expected to be read before it is assigned again."""
    return Opaque(f"`{name}` is read where an earlier round of a loop may have left it")
