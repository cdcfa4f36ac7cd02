"""Reading a set-up, such as "black=a1,b2 white=c3 turn=white"."""

import re

from pegbox.cells import Cells
from pegbox.errors import NotFoundError, OptionError
from pegbox.rules import Rules, State
from pegbox.text import fold, quoted, unknown
from pegbox.turns import Seat

_LONGEST = 100_000


def arranged(rules: Rules[State], setup: str) -> State:
    """The state that `setup` describes. Raises `OptionError`."""
    if len(setup) > _LONGEST:
        raise OptionError(f"a set-up may have at most {_LONGEST:,} characters")
    pieces: dict[str, Cells] = {fold(colour): 0 for colour in rules.colours}
    known = "|".join(map(re.escape, pieces))  # these may hold spaces, as "player 1" does
    stray, *parts = re.split(rf"(?<![^\s,;])({known}|[^\s,;=]+)\s*=", fold(setup))
    if stray or not parts:
        example = f"{rules.colours[0]}={rules.board.name(rules.board.cell_at(0))} turn=0"
        raise OptionError(f"a set-up reads like {example!r}, not {quoted(setup)}")

    seat = 0
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        if key == "turn":
            seat = _seat(rules, value.strip(" \t\r\n,;"))
            continue
        if key not in pieces:
            raise OptionError(unknown("colour", key, [*pieces, "turn"]))
        try:
            cells = rules.board.named(value.replace(";", " "))
        except NotFoundError as error:
            raise OptionError(str(error)) from None
        if twice := cells & sum(pieces.values()) & ~pieces[key]:
            raise OptionError(f"the set-up puts two pieces on {rules.board.names(twice)[0]}")
        pieces[key] |= cells
    return rules.arrange(tuple(pieces.values()), seat)


def _seat(rules: Rules[State], text: str) -> Seat:
    seats = {fold(name): seat for seat, name in enumerate(rules.seats)}
    seats |= {str(seat): seat for seat in range(len(rules.seats))}
    if text not in seats:
        raise OptionError(unknown("seat", text, seats))
    return seats[text]
