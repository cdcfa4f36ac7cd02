"""Who sits in each seat, and the bots among them."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from typing import Any

import pegbox
from pegbox.text import nearest, printing_aside, quoted, unknown

HUMAN = "human"
OPPONENT = "medium"
ADVISER = "strong"

_QUOTES_OR_COMMA = re.compile(r""""[^"]*"|(?<!\w)'[^']*'|(,)""")


def read_players(text: str) -> list[str]:
    """The players that `--players` names, each "human" or a bot."""
    known = [HUMAN, *(kind.name for kind in pegbox.bots())]
    players = []
    for entry in _entries(text, known):
        kind, colon, argument = _unquoted(entry).partition(":")
        name = kind if kind in known else kind.casefold()
        if name not in known or (name == HUMAN and colon):
            raise pegbox.NotFoundError(unknown("player", kind, known))
        players.append(name + colon + argument)
    return players


def _entries(text: str, known: list[str]) -> list[str]:
    """A comma starts an entry, except in quotes, or in a bot's argument if no player follows."""
    commas = [found.start() for found in _QUOTES_OR_COMMA.finditer(text) if found[1]]
    entries: list[str] = []
    for before, end in pairwise([-1, *commas, len(text)]):
        part = text[before + 1 : end]
        kind = _unquoted(part).partition(":")[0]
        is_a_player = not kind or kind in known or nearest(kind, known, likeness=0.8)
        if entries and ":" in entries[-1] and not is_a_player:
            entries[-1] += f",{part}"
        else:
            entries.append(part)
    return entries


def _unquoted(entry: str) -> str:
    whole = re.fullmatch(r"""\s*(["'])(.*)\1\s*""", entry)
    return (whole[2] if whole else entry).strip()


def menu_bots(rules: pegbox.Rules[Any]) -> dict[str, str]:
    """The summaries of the bots to offer as opponents in this game."""
    kinds = pegbox.bots(rules)
    return {kind.name: kind.summary for kind in kinds if kind.in_menus and not kind.argument}


def seat_players(match: pegbox.Match[Any], named: list[str] | None) -> list[str]:
    """The player of each seat: those `named`, or those saved, or else a person against bots."""
    seats = match.rules.seats
    if named is not None:
        if len(named) != len(seats):
            raise pegbox.OptionError(
                f"--players must name {len(seats)} players ({', '.join(seats)}), not {len(named)}"
            )
        return _checked(named, match.rules)
    plain_bots = [kind.name for kind in pegbox.bots() if not kind.argument]
    saved = match.info.get("players")
    if isinstance(saved, list) and len(saved) == len(seats):
        for name in saved:
            if name not in (HUMAN, *plain_bots):
                raise pegbox.OptionError(
                    f"the saved match seats {quoted(str(name))}, which is not a player that a file "
                    "may start; name the players with --players"
                )
        return _checked(saved, match.rules)
    offered = menu_bots(match.rules)
    opponent = OPPONENT if OPPONENT in offered else next(iter(offered), HUMAN)
    return [HUMAN] + [opponent] * (len(seats) - 1)


def _checked(players: Sequence[str], rules: pegbox.Rules[Any]) -> list[str]:
    for name in players:
        if name != HUMAN:
            pegbox.bot_type(name).check(rules)
    return list(players)


@contextmanager
def seated_bots(
    players: Sequence[str], seed: int | None, seconds: float | None
) -> Iterator[dict[pegbox.Seat, pegbox.Bot]]:
    """The bots among `players` by seat, closed when the block ends."""
    pegbox.BotSettings(seconds=seconds)  # refuses a bad time even if only hints will use it
    wait = HUMAN not in players
    with ExitStack() as stack:
        yield {
            seat: stack.enter_context(_open_bot(name, seconds, _seed_for(seat, seed), wait))
            for seat, name in enumerate(players)
            if name != HUMAN
        }


def advise(
    view: pegbox.View[Any], name: str, seconds: float | None, seed: int | None = None
) -> str:
    """A bot's move for the viewer, without waiting for a compiler."""
    with printing_aside(), _open_bot(name, seconds, _seed_for(view.seat, seed), wait=False) as bot:
        return choose(bot, name, view)


def choose(bot: pegbox.Bot, name: str, view: pegbox.View[Any]) -> str:
    """The bot's move, which is sure to be legal, or else `pegbox.RESIGN`."""
    move = bot.choose(view)
    if move not in (*view.legal, pegbox.RESIGN):
        raise pegbox.PegboxError(f"the bot {name} chose {quoted(str(move))}, which is not legal")
    return move


@contextmanager
def _open_bot(
    name: str, seconds: float | None, seed: int | None, wait: bool
) -> Iterator[pegbox.Bot]:
    bot = pegbox.bot(name, seconds=seconds, seed=seed, wait=wait)
    try:
        yield bot
    finally:
        if close := getattr(bot, "close", None):
            close()


def _seed_for(seat: pegbox.Seat | None, seed: int | None) -> int | None:
    """A bot's own seed. The match's seed is a secret, so it is hashed."""
    if seed is None:
        return None
    return int.from_bytes(hashlib.sha256(f"{seed} {seat}".encode()).digest()[:6])
