"""What the nodes of one engine share: the code that steps them, and how they keep a state."""

from array import array
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from attrs import frozen

from pegbox.chance import Chance, deals
from pegbox.errors import RulesError
from pegbox.nodes import stepping
from pegbox.nodes.words import blank
from pegbox.packing.layout import Layout, Unpacked

if TYPE_CHECKING:
    from pegbox.engines import Engine


@frozen
class Stepper:
    """One way to run nodes.

    Attributes:
        perform: that of `stepping`, from its argument `row` on.
        perform_listing: the same without `listed`, whose items it gives.
    """

    engine: "Engine[Any]"
    perform: Callable[..., int]
    perform_listing: Callable[..., list[int]]
    layout: Any
    blank_row: Any

    def row_of(self, state: Any) -> Any:
        """A new row that holds a state. Raises `RulesError` if it does not fit."""
        self.layout.write(row := self.blank_row[:], 0, state)
        return row


class Steppers:
    """An engine's steppers: one in Python, and one in machine code as soon as there is any.

    Attributes:
        words: those of a game that has not begun.
    """

    def __init__(self, engine: "Engine[Any]") -> None:
        self._engine, rules = engine, engine.rules
        self._constants = rules, stepping.cell_indices(rules)
        perform = partial(stepping.perform, *self._constants, Unpacked())
        listing = engine.shortcut(perform, lists=True)
        self.in_python = Stepper(engine, perform, listing, Unpacked(), [None])
        self.words = blank(rules)
        self._deals = deals(rules.start)
        self._first: tuple[Stepper, Any] | None = None
        self._pending: tuple[Callable[..., int], Layout[Any]] | None = None
        self._chosen: Stepper | None = None

    def holding(self, state: Any) -> tuple[Stepper, Any]:
        """The fastest stepper that can hold a state, and a row with it."""
        try:
            return (stepper := self._fastest()), stepper.row_of(state)
        except RulesError:
            return self.in_python, [state]

    def at_the_start(self, seed: int) -> tuple[Stepper, Any]:
        """The same for a game's first state."""
        if self._deals or not self._first or self._first[0] is not self._fastest():
            self._first = first = self.holding(self._engine.rules.start(Chance(seed)))
        else:
            first = self._first
        return first[0], first[1][:]

    def _fastest(self) -> Stepper:
        if self._engine.name == "python" or isinstance(self.words, list):
            return self.in_python
        self._chosen = self._chosen or self._compiled()
        return self._chosen or self.in_python

    def _compiled(self) -> Stepper | None:
        """None while a compiler is at work in the background."""
        engine = self._engine
        if self._pending is None:
            try:
                layout = Layout(engine.rules)
            except RulesError:
                return self.in_python
            self._pending = engine.compile(stepping.perform, *self._constants, layout), layout
        compiled, layout = self._pending
        row = array("q", [0]) * layout.size
        perform = engine.shortcut(compiled, row, self.words, 0, 0, self.words)
        if perform is not compiled:
            listing = engine.shortcut(compiled, row, self.words, 0, 0, lists=True)
            return Stepper(engine, perform, listing, layout, row)
        return self.in_python if engine.obstacle_of(compiled) else None
