"""`pegbox serve`."""

import gc
import io
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click

import pegbox
from pegbox_cli import find_game

DEFAULT_PORT = 8642


@click.command()
@click.argument("sketches", nargs=-1, metavar="[GAME.py]...")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="The port to listen on; 0 takes any free one.",
)
@click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The SQLite file that keeps the matches.  [default: in your data folder]",
)
@click.option("--lan", is_flag=True, help="Let other devices on your network join.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(
    sketches: tuple[str, ...], port: int, db: Path | None, lan: bool, no_browser: bool
) -> None:
    """Play in the browser, alone or with friends.

    Every installed game is offered, and so is the game in each GAME.py.
    """
    # `pegbox serve --help` need not wait for these.
    from platformdirs import user_data_path

    from pegbox_web import network
    from pegbox_web.server import Server
    from pegbox_web.service import Service
    from pegbox_web.settings import Settings

    for path in sketches:
        find_game(path)
    pegbox.games()  # broken plugins are reported now, and no request waits for an import
    settings = Settings(
        database=db or user_data_path("pegbox", appauthor=False) / "matches.sqlite",
        lan_hosts=network.lan_hosts() if lan else (),
        sketches=sketches,
    )
    with network.listen(network.EVERYWHERE if lan else network.LOOPBACK, port) as listener:
        server, port = Server(Service(settings)), listener.getsockname()[1]
        address = f"http://{network.LOOPBACK}:{port}/"
        click.echo(f"Play at {address}")
        if lan:
            _show_link(f"http://{settings.lan_hosts[0]}:{port}/")
        click.echo(f"Matches are kept in {settings.database}. Ctrl-C stops the server.")
        if not no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        _favour_quick_answers()
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _favour_quick_answers() -> None:
    sys.setswitchinterval(0.001)  # a busy plugin's thread must soon let the others run
    gc.freeze()  # full collections would pause every match to look at the imported modules
    gc.set_threshold(50_000)  # a view's thousands of objects die with no collector's help


def _show_link(link: str) -> None:
    import segno

    click.echo(f"On other devices of this network, open {link}")
    if sys.stdout.isatty():
        drawing = io.StringIO()
        segno.make_qr(link).terminal(drawing, compact=True)
        with suppress(UnicodeEncodeError):
            click.echo(drawing.getvalue())
