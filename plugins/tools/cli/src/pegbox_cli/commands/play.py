"""`pegbox play`."""

from contextlib import suppress
from pathlib import Path

import click

from pegbox_cli import parameters
from pegbox_cli.playing.dialogue import Dialogue
from pegbox_cli.playing.opening import Wishes, open_match
from pegbox_cli.playing.players import OPPONENT, read_players, seat_players, seated_bots
from pegbox_cli.playing.screen import Screen
from pegbox_cli.playing.session import Session
from pegbox_cli.playing.signals import Interrupted, watching_signals


@click.command()
@click.argument("name", metavar="GAME")
@parameters.rules_options
@parameters.rules_file_option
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
    match, file = open_match(
        name, save, Wishes(options, seed, setup, len(named) if named else None, encoding)
    )
    screen = Screen()
    if match.outcome:
        file.update(match)
        screen.draw_last(Session(match, [], {}, file, screen).picture())
        return
    seated = match.info["players"] = seat_players(match, named)
    with seated_bots(seated, match.seed, seconds) as bots:
        session = Session(match, seated, bots, file, screen, aid, seconds)
        if news := file.update(match):  # a file that cannot be written is refused before play
            session.note(news)
        _run(session, players)


def _run(session: Session, players: str | None) -> None:
    """Play until the match ends or is left. However that happens, the match is not lost."""
    with watching_signals() as watch:
        try:
            with suppress(Interrupted, EOFError), session.screen.own_page():
                try:
                    Dialogue(session).run()
                finally:
                    watch.is_armed = False
        finally:
            _leave(session, players)
    if watch.signal:
        raise click.exceptions.Exit(128 + watch.signal)


def _leave(session: Session, players: str | None) -> None:
    match, file, screen = session.match, session.file, session.screen
    if (file.path or not match.outcome) and (news := file.save_anywhere(match)):
        screen.farewell(news)
    if match.outcome:
        screen.draw_last(session.picture())
        if file.path:
            screen.say(f"Saved in {file.path}")
    else:
        screen.farewell(f"Saved. To resume: {file.how_to_resume(match, players)}")
