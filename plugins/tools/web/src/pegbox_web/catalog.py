"""The installed games and bots, as the page offers them."""

import random
from collections.abc import Mapping, Sequence
from functools import lru_cache
from http import HTTPStatus
from math import dist
from statistics import fmean
from typing import Any

import attrs
from markdown_it import MarkdownIt

import pegbox
from pegbox.svg import parts
from pegbox_web.errors import RefusedError
from pegbox_web.storage.chair import HUMAN

# Raw HTML stays text, and a page's images would be fetched from the internet.
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
_STEPS_FROM_EMPTY, _STEPS_FROM_FULL = 84, 16
_MOVES_COMPARED = 6


def safe_bots(rules: pegbox.Rules[Any] | None = None) -> dict[str, str]:
    """The summaries of the bots that a client may name: none that takes a command or a path."""
    return {bot.name: bot.summary for bot in pegbox.bots(rules) if not bot.argument}


def check_players(players: Sequence[str], rules: pegbox.Rules[Any]) -> None:
    if len(players) != len(rules.seats):
        raise pegbox.OptionError(f"this game needs {len(rules.seats)} players, not {len(players)}")
    for player in players:
        check_player(player, rules)


def check_player(player: str, rules: pegbox.Rules[Any]) -> None:
    if player in safe_bots():
        pegbox.bot_type(player).check(rules)
    elif player != HUMAN:
        allowed = ", ".join([HUMAN, *safe_bots(rules)])
        raise pegbox.OptionError(f"each player must be one of {allowed}")


def find(name: str) -> pegbox.Game:
    try:
        return pegbox.game(name)
    except pegbox.NotFoundError as error:
        raise RefusedError(HTTPStatus.NOT_FOUND, str(error)) from None


def describe(game: pegbox.Game) -> dict[str, Any]:
    options = [attrs.asdict(option) for option in game.options]
    return {
        "id": game.id,
        "title": game.title,
        "summary": game.summary,
        "options": options,
        "lessons": game.lessons is not None,
    }


def present(name: str, options: Mapping[str, str]) -> dict[str, Any]:
    """A game with its rules page, and its seats, bots and a picture under these options."""
    game = find(name)
    rules = game.load(**options)
    kinds = [kind for kind in pegbox.bots(rules) if kind.in_menus and not kind.argument]
    menu = {kind.name: kind.summary for kind in kinds}
    return _presented(game, rules) | {"bots": menu}


@lru_cache(maxsize=64)  # every visitor's first page asks for each game
def _presented(game: pegbox.Game, rules: pegbox.Rules[Any]) -> dict[str, Any]:
    sample = _sample(rules)
    return describe(game) | {
        "seats": rules.seats,
        "colours": rules.colours,
        "teams": [rules.team(seat) for seat in range(len(rules.seats))],
        "values": rules.options,
        "page": _markdown.render(game.read_page()),
        "scene": sample.as_dict(),
        "drawing": parts(sample),
    }


def _sample(rules: pegbox.Rules[Any]) -> pegbox.Scene:
    """Halfway through a short game. Moves towards the middle look more like play than any."""
    match, chooser, board = pegbox.Match(rules, seed=1), random.Random(3), rules.board
    places = [board.place(cell) for cell in pegbox.each(board.cells)]
    middle = [fmean(along) for along in zip(*places, strict=True)]

    def remoteness(text: str) -> float:
        move = rules.notation.parse(text)
        if move.target.bit_count() != 1:
            return float("inf")
        before = dist(board.place(move.source), middle) if move.source else 0
        return dist(board.place(move.target), middle) - before

    steps = _STEPS_FROM_FULL if match.view(0).pieces else _STEPS_FROM_EMPTY
    for _ in range(min(steps, len(board))):
        if match.outcome is None:
            match.play(min(chooser.choices(match.legal(), k=_MOVES_COMPARED), key=remoteness))
    return match.view(0, len(match.history) // 2).scene()
