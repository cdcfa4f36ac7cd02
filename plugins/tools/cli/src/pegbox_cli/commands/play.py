"""`pegbox play`."""

from contextlib import suppress
from pathlib import Path

import click

from pegbox_cli import parameters
from pegbox_cli.table.dialogue import Dialogue
from pegbox_cli.table.keeper import Keeper
from pegbox_cli.table.opening import Wishes, open_match
from pegbox_cli.table.players import OPPONENT, read_players, seat_players, seated_bots
from pegbox_cli.table.screen import Screen
from pegbox_cli.table.signals import Interrupted, watching_signals
from pegbox_cli.table.table import Table


@click.command()
@click.argument("name", metavar="GAME")
@parameters.rules_options
@click.option(
    "--players",
    metavar="LIST",
    help=f"Who sits in each seat, such as human,strong. By default you against {OPPONENT} bots.",
)
@parameters.seed_option
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Save after every move, and resume if FILE holds an unfinished match.",
)
@parameters.setup_option
@parameters.seconds_option
@parameters.aid_option
@parameters.encoding_option
def play(
    name: str,
    options: dict[str, str],
    players: str | None,
    seed: int | None,
    save: Path | None,
    setup: str | None,
    seconds: float | None,
    aid: bool,
    encoding: str | None,
) -> None:
    """Play GAME: an installed game, a .py file with rules, or a saved match to resume."""
    named = None if players is None else read_players(players)
    match, path = open_match(
        name, save, Wishes(options, seed, setup, len(named) if named else None, encoding)
    )
    keeper, screen = Keeper(path), Screen()
    if match.outcome:
        keeper.update(match)
        screen.draw_last(Table(match, [], {}, keeper, screen).picture())
        return
    seated = match.info["players"] = seat_players(match, named)
    with seated_bots(seated, match.seed, seconds) as bots:
        keeper.update(match)  # a file that cannot be written is refused before the first move
        _sit(Table(match, seated, bots, keeper, screen, aid, seconds))


def _sit(table: Table) -> None:
    """Play until the match ends or is left. However that happens, the match is not lost."""
    with watching_signals() as watch:
        try:
            with suppress(Interrupted, EOFError), table.screen.own_page():
                try:
                    Dialogue(table).run()
                finally:
                    watch.is_armed = False
        finally:
            _leave(table)
    if watch.signal:
        raise click.exceptions.Exit(128 + watch.signal)


def _leave(table: Table) -> None:
    match, keeper, screen = table.match, table.keeper, table.screen
    if keeper.path or not match.outcome:
        keeper.save_anywhere(match)
    if match.outcome:
        screen.draw_last(table.picture())
        if keeper.path:
            screen.say(f"Saved in {keeper.path}")
    else:
        screen.farewell(f"Saved. To resume: {keeper.how_to_resume(match, table.players)}")
