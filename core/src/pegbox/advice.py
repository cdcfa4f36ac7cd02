"""What a game tells bots beyond its rules."""

import linecache
import re
from collections.abc import Callable, Iterable, Sequence
from inspect import isfunction
from types import CodeType
from typing import Any, Generic, TypeAlias

from pegbox.cells import Cells
from pegbox.chance import Chance
from pegbox.moves import Move, Moves
from pegbox.rules import State
from pegbox.text import nearest
from pegbox.turns import Seat
from pegbox.view import View

Forecast: TypeAlias = Callable[[State], list[list[float]] | None]
"""Plays quick games from a state, and gives for each seat and cell the share of them in which the
seat `held` the cell at the end. It gives None if there was no time for a game."""

_LIKENESS = 0.7  # from which a name counts as a slip for another


class Advice(Generic[State]):
    """A game's advice for bots. Subclass it, and write any of these as methods.

    Bots get it from `Game.advice_for`, which fills in None for each that is not written. A search
    then asks `if advice.score is not None`, which compiles.
    """

    score: Callable[[State, Seat], float] | None
    """`score(state, seat)`: how well the seat stands, where 0 is level and 100 a clear lead."""

    urgent: Callable[[State], Iterable[Move | Moves]] | None
    """`urgent(state)`: legal moves, such as wins and forced blocks, that rule out all others."""

    candidates: Callable[[State], Iterable[Move | Moves]] | None
    """`candidates(state)`: the legal moves that are worth a look. With none, all are."""

    prior: Callable[[State, Move], float] | None
    """`prior(state, move)`: a number that is higher for a move to try sooner."""

    rollout: Callable[[State, Chance], Move] | None
    """`rollout(state, chance)`: the next move of a quick game to the end, or `NO_MOVE` to stop."""

    judge: Callable[[State, State, Seat], float] | None
    """`judge(start, end, seat)`: what a rollout is worth to the seat, from 0 to 1."""

    held: Callable[[State, Seat], Cells] | None
    """`held(state, seat)`: the cells that the seat holds at the end of a rollout."""

    turns_left: Callable[[State], int] | None
    """`turns_left(state)`: at most how many turns remain, so that an ending is played exactly."""

    shortlist: (
        Callable[[View[State], Sequence[State], Forecast[State]], Iterable[Move | Moves]] | None
    )
    """`shortlist(view, worlds, forecast)`: the moves to choose among, given imagined `worlds`."""

    forcing: Callable[[State], Iterable[Move | Moves]] | None
    """`forcing(state)`: legal moves, such as captures, to search on before a score is trusted."""

    def near_misses(self) -> list[str]:
        """A message for each method that nothing calls, and that is nearly named like one above."""
        kind = type(self._written if isinstance(self, FilledAdvice) else self)
        members = {name: value for base in kind.__mro__ for name, value in vars(base).items()}
        codes = {name: value.__code__ for name, value in members.items() if isfunction(value)}
        unwritten = [name for name in METHODS if getattr(self, name, None) is None]
        return [
            f"bots never call {kind.__name__}.{name} (did you mean {meant}?)"
            for name in codes
            if name not in METHODS and not name.startswith("_")
            if (meant := nearest(name, unwritten, _LIKENESS))
            if not any(_uses(code, name) for code in codes.values())
        ]


METHODS = tuple(Advice.__annotations__)
# In a class that does not subclass `Advice`, a name that is added after these may be a helper's.
_METHODS_OF_ANY_CLASS = METHODS[: METHODS.index("shortlist") + 1]


class FilledAdvice(Advice[Any]):
    """The methods of any object that gives advice, with None for those that it lacks."""

    def __init__(self, written: object) -> None:
        self._written = written
        known = METHODS if isinstance(written, Advice) else _METHODS_OF_ANY_CLASS
        for name in METHODS:
            setattr(self, name, getattr(written, name, None) if name in known else None)


def _uses(code: CodeType, name: str) -> bool:
    """Whether a function, or anything else in its file, asks for an attribute of this name."""
    source = "".join(linecache.getlines(code.co_filename))
    return name in code.co_names or re.search(rf"\.{name}\b", source) is not None
