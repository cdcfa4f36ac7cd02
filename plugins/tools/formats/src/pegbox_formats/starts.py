"""The options and the set-up with which a record's match begins."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import pegbox
from pegbox import Game, Match, OptionError, RecordError, Rules, Seat
from pegbox_formats.record import BLACK, GO, OTHELLO, WHITE, Record


def starting_match(record: Record, overrides: Mapping[str, object]) -> Match[Any]:
    """The match before the record's first move. `overrides` beat the options that it implies."""
    rules = _rules(record, overrides)
    if record.game == OTHELLO and not record.stones and _fills_the_centre(record, rules):
        rules = _rules(record, {"opening": "free", **overrides})
    first = _first_seat(record)

    match = Match(rules, seed=0)
    if first in (None, match.turn) and (not record.stones or record.stones == stones_of(match)):
        return match
    first = first or BLACK
    if record.game == GO and record.stones and "handicap" not in overrides:
        fixed = _with_fixed_handicap(record, overrides)
        if fixed and fixed.turn == first:
            return fixed
    stones = record.stones or stones_of(match)
    lists = (
        f"{colour}={','.join(cells)}"
        for seat, colour in enumerate(rules.colours)
        if (cells := [cell for cell in stones if stones[cell] == seat])
    )
    try:
        return Match(rules, seed=0, setup=" ".join([*lists, f"turn={first}"]))
    except OptionError as error:
        raise RecordError(f"the set-up before move 1: {error}") from None


def stones_of(match: Match[Any]) -> dict[str, Seat]:
    """The seat of each stone on the board now."""
    rules = match.rules
    by_seat = enumerate(rules.pieces(match.state, None))
    return {name: seat for seat, cells in by_seat for name in rules.board.names(cells)}


def _rules(record: Record, overrides: Mapping[str, object]) -> Rules[Any]:
    game = pegbox.game(record.game)
    options = {**record.options, **overrides}
    try:
        return _loaded(game, tuple((name, str(value)) for name, value in options.items()))
    except OptionError:
        sizes = next(option for option in game.options if option.name == "size")
        size = options.get("size")
        if "size" in overrides or not isinstance(size, int) or _allows(sizes, size):
            raise
        problem = f"the board is {size}x{size}, and the size in {game.title} is {sizes.allowed}"
        if sizes.maximum and size > sizes.maximum:
            problem += f"; with the option size={sizes.maximum:g} a game that fits will load"
        raise RecordError(problem) from None


def _allows(option: pegbox.Option, value: int) -> bool:
    try:
        option.read(value)
    except OptionError:
        return False
    return True


@lru_cache(maxsize=32)
def _loaded(game: Game, options: tuple[tuple[str, str], ...]) -> Rules[Any]:
    """The games of a collection share their rules, and with them the tables of move texts."""
    return game.load(**dict(options))


def _fills_the_centre(record: Record, rules: Rules[Any]) -> bool:
    centre = stones_of(Match(rules, seed=0))
    return bool(record.entries) and all(entry.move in centre for entry in record.entries[:4])


def _first_seat(record: Record) -> Seat | None:
    if record.entries and record.entries[0].seat is not None:
        return record.entries[0].seat
    if record.first is None and record.stones:
        return WHITE if record.game == GO and record.handicap >= 2 else BLACK
    return record.first


def _with_fixed_handicap(record: Record, overrides: Mapping[str, object]) -> Match[Any] | None:
    try:
        match = Match(_rules(record, {**overrides, "handicap": len(record.stones)}), seed=0)
    except OptionError:
        return None
    return match if stones_of(match) == record.stones else None
