"""`pegbox show`."""

import json

import click

import pegbox
from pegbox_cli import parameters
from pegbox_cli.streams import printable


@click.command()
@parameters.game_argument
@parameters.rules_options
@parameters.seed_option
@parameters.setup_option
@parameters.moves_option
@click.option(
    "--seat",
    metavar="N",
    help="Whose view: a seat's number or name, or spectator. By default the seat to move.",
)
@parameters.aid_option
@parameters.json_option
@click.option("--svg", "as_svg", is_flag=True, help="Print an SVG picture.")
def show(
    game: pegbox.Game,
    options: dict[str, str],
    seed: int | None,
    setup: str | None,
    moves: str,
    seat: str | None,
    aid: bool,
    as_json: bool,
    as_svg: bool,
) -> None:
    """Show a position of GAME, as one seat sees it."""
    if as_json and as_svg:
        raise click.UsageError("choose either --json or --svg")
    match = parameters.match_after(game.load(**options), seed, setup, moves)
    view = match.view(match.turn if seat is None else parameters.find_seat(match.rules, seat))
    if as_json:
        print(json.dumps(view.as_dict()))
    elif as_svg:
        click.echo(view.scene(aid=aid).svg().encode())
    else:
        from pegbox_cli.drawing.picture import Picture, new_console  # slow to import

        new_console().print(Picture(view, aid=aid), crop=False)
        if view.as_setup:
            print(printable(f"Set-up: {view.as_setup}"))
