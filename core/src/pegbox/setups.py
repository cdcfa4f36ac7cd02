"""Reading a set-up, such as "black=a1,b2 white=c3 turn=white" or "seed=a:4,b:2 dice=6,5"."""

import inspect
import re
from contextlib import suppress
from typing import Any

from pegbox.cells import Cells
from pegbox.chance import Chance
from pegbox.counts import Counts, occupied
from pegbox.errors import NotFoundError, OptionError
from pegbox.own_notation import OwnNotation
from pegbox.rules import Rules, State
from pegbox.text import fold, quoted, unknown
from pegbox.turns import Seat

_LONGEST = 100_000


def arranged(rules: Rules[State], setup: str) -> State:
    """The state that `setup` describes. Raises `OptionError`."""
    if len(setup) > _LONGEST:
        raise OptionError(f"a set-up may have at most {_LONGEST:,} characters")
    own: State | None = rules.read_setup(setup.strip()) if isinstance(rules, OwnNotation) else None
    if own is not None:
        return own
    lists = {fold(colour): "" for colour in rules.colours}
    known = "|".join(map(re.escape, lists))  # these may hold spaces, as "player 1" does
    stray, *parts = re.split(rf"(?<![^\s,;])({known}|[^\s,;=]+)\s*=", fold(setup))
    if stray or not parts:
        firsts = rules.board.names(rules.board.cells)[:1]
        example = "".join(f"{rules.colours[0]}={name} " for name in firsts) + "turn=0"
        raise OptionError(f"a set-up reads like {example!r}, not {quoted(setup)}")

    seat, more = 0, {}
    others = ["turn", *["dice"] * ("dice" in inspect.signature(rules.arrange).parameters)]
    for key, text in zip(parts[::2], parts[1::2], strict=True):
        value = text.replace(";", " ")
        if key == "turn":
            seat = _seat(rules, value.strip(" \t\r\n,"))
        elif key in lists:
            lists[key] += f" {value}"
        elif key in others:
            more[key] = _dice(value)
        else:
            raise OptionError(unknown("colour", key, [*lists, *others]))
    return rules.arrange(_pieces(rules, list(lists.values())), seat, **more)


def _pieces(rules: Rules[State], lists: list[str]) -> tuple[Cells | Counts, ...]:
    """Each colour in the form that `rules.pieces` gives it. Only stacks may share a cell."""
    board, counted = rules.board, set()
    with suppress(AttributeError):  # a game that is never drawn needs no `pieces`
        at_start = rules.pieces(rules.start(Chance()), None)
        counted = {index for index, entry in enumerate(at_start) if isinstance(entry, Counts)}
    pieces: list[Any] = []
    singles = taken = 0
    for index, names in enumerate(lists):
        try:
            pieces.append(board.counted(names) if index in counted else board.named(names))
        except NotFoundError as error:
            raise OptionError(str(error)) from None
        cells = occupied(pieces[-1])
        if twice := cells & (singles if index in counted else taken):
            raise OptionError(f"the set-up puts two pieces on {board.names(twice)[0]}")
        singles, taken = singles if index in counted else singles | cells, taken | cells
    return tuple(pieces)


def _dice(text: str) -> tuple[int, ...]:
    numbers = text.replace(",", " ").split()
    if not all(re.fullmatch("[1-9][0-9]?", number) for number in numbers):
        raise OptionError(f"dice read like 'dice=6,5', not {quoted(text.strip())}")
    return tuple(map(int, numbers))


def _seat(rules: Rules[State], text: str) -> Seat:
    seats = {fold(name): seat for seat, name in enumerate(rules.seats)}
    seats |= {str(seat): seat for seat in range(len(rules.seats))}
    if text not in seats:
        raise OptionError(unknown("seat", text, seats))
    return seats[text]
