"""Bare `pegbox`: choose a game from a list, and play it."""

from collections.abc import Sequence

import click
from rich.table import Table
from rich.text import Text

import pegbox
from pegbox.text import unknown
from pegbox_cli.commands.play import play
from pegbox_cli.playing.players import HUMAN, OPPONENT, menu_bots
from pegbox_cli.playing.screen import Screen
from pegbox_cli.streams import printable
from pegbox_cli.wording import sentence


def offer_games(context: click.Context) -> None:
    """List the games, ask for one and for an opponent, and start it."""
    screen, games = Screen(), pegbox.games()
    if not games:
        raise pegbox.NotFoundError("no game is installed")
    try:
        screen.say("Welcome to pegbox. `pegbox --help` lists all that it can do.")
        game = pegbox.game(_pick(screen, "game", {game.id: game.summary for game in games}))
        rules = game.load()
        opponents = menu_bots(rules) | {HUMAN: "Another person at this terminal."}
        opponent = _pick(screen, "opponent", opponents, OPPONENT) if screen.is_typed else None
    except EOFError:
        screen.say("To play: pegbox play GAME")
        return
    others = len(rules.seats) - 1
    players = opponent and ",".join([HUMAN] + [opponent] * others)
    context.invoke(play, name=game.id, options={}, players=players)


def _pick(screen: Screen, what: str, choices: dict[str, str], default: str = "") -> str:
    """The choice that is typed by number or by name. Raises `EOFError` if none is."""
    names: Sequence[str] = list(choices)
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    listing = Table.grid(padding=(0, 2))
    for number, name in numbered.items():
        summary = Text(printable(choices[name]), "dim")
        listing.add_row(Text(f"{number:>3}"), Text(printable(name), "bold"), summary)
    screen.console.print("", listing, "", sep="")
    default = default if default in choices else ""
    while True:
        line = screen.ask(f"Which {what}?{f' [{default}]' if default else ''} ", names) or default
        name = "-".join(line.casefold().split())
        if name in choices or name in numbered:
            return numbered.get(name, name)
        if name in ("", "q", "quit", "exit"):
            raise EOFError
        screen.say(sentence(unknown(what, line, names)))
