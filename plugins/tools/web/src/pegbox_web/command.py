"""`pegbox serve` and `pegbox copy-db`. They import late, so that `--help` is quick."""

import gc
import io
import signal
import sys
import webbrowser
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import Thread

import attrs
import click

import pegbox
from pegbox_cli import find_game
from pegbox_web import flags, network
from pegbox_web.settings import Limits, Settings, public_limits

DEFAULT_PORT = 8642
_LOOPBACK_NAMES = (network.LOOPBACK, "localhost", "::1")
_EVERYWHERE_NAMES = (network.EVERYWHERE, "::")

_setting = partial(click.option, show_envvar=True)


@click.command()
@click.argument("sketches", nargs=-1, metavar="[GAME.py]...")
@_setting(
    "--port",
    envvar="PEGBOX_PORT",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="The port to listen on; 0 takes any free one.",
)
@_setting(
    "--db",
    envvar="PEGBOX_DB",
    metavar="FILE|URL",
    help="The SQLite file that keeps the matches, or postgresql://USER@HOST/NAME. "
    "By default it is in your data folder.",
)
@click.option("--lan", is_flag=True, help="Let other devices on your network join.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@_setting("--host", envvar="PEGBOX_HOST", metavar="ADDRESS", help="The address to listen at.")
@_setting(
    "--public-url",
    envvar="PEGBOX_PUBLIC_URL",
    metavar="URL",
    callback=flags.read_public_url,
    help="Serve everybody, behind a proxy that has this address.",
)
@_setting(
    "--trust-proxy",
    "proxies",
    envvar="PEGBOX_TRUST_PROXY",
    metavar="ADDRESS",
    multiple=True,
    callback=flags.read_proxies,
    help="Believe the X-Forwarded-For of this address or network. Repeatable.",
)
@_setting(
    "--expire-days",
    envvar="PEGBOX_EXPIRE_DAYS",
    metavar="DAYS",
    type=float,
    callback=flags.read_days,
    help="Remove matches that nobody has touched for this long.",
)
@_setting(
    "--limit",
    "limits",
    envvar="PEGBOX_LIMIT",
    metavar="NAME=NUMBER",
    multiple=True,
    callback=flags.read_limits,
    help="Change a limit, such as streams=10000. Repeatable.",
)
def serve(
    sketches: tuple[str, ...],
    port: int,
    db: str | None,
    lan: bool,
    no_browser: bool,
    host: str | None,
    public_url: str | None,
    proxies: tuple[str, ...],
    expire_days: float | None,
    limits: dict[str, int],
) -> None:
    """Play in the browser, alone or with friends.

    Every installed game is offered, and so is the game in each GAME.py.
    """
    from platformdirs import user_data_path

    from pegbox_web.server import Server
    from pegbox_web.service import Service
    from pegbox_web.storage.database import may_hold_password

    if any(map(may_hold_password, sketches)):
        raise click.UsageError("a game must be a file; a database's URL goes after --db")
    if proxies and not public_url:
        raise click.UsageError("--trust-proxy needs --public-url")
    if lan and (public_url or host):
        raise click.UsageError("--lan cannot go with --host or --public-url")
    for path in sketches:
        find_game(path)
    pegbox.games()  # broken plugins are reported now, and no request waits for an import
    host = network.EVERYWHERE if lan else host or network.LOOPBACK
    settings = Settings(
        database=db or user_data_path("pegbox", appauthor=False) / "matches.sqlite",
        lan_hosts=network.lan_hosts() if lan else () if public_url else _names_of(host),
        public_url=public_url,
        proxies=proxies,
        expire_days=expire_days,
        sketches=sketches,
        limits=attrs.evolve(public_limits(bool(proxies)) if public_url else Limits(), **limits),
    )
    with network.listen(host, port) as listener:
        service, port = Service(settings), listener.getsockname()[1]
        here = {network.EVERYWHERE: network.LOOPBACK, "::": "::1"}.get(host, host)
        address = f"http://{network.in_url(here)}:{port}/"
        server = Server(service)
        signal.signal(signal.SIGTERM, server.handle_exit)  # and so it ends with status 0
        click.echo(f"Serving {public_url} from {address}" if public_url else f"Play at {address}")
        if settings.lan_hosts:
            _show_links(settings.lan_hosts, port)
        click.echo(f"Matches are kept in {service.store.database.name}. Ctrl-C stops the server.")
        if not (no_browser or public_url):
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        _favour_quick_answers()
        with suppress(KeyboardInterrupt):
            server.run([listener])


@click.command("copy-db")
@click.argument("source", metavar="FILE")
@click.argument("target", metavar="URL", envvar="PEGBOX_DB")
def copy_db(source: str, target: str) -> None:
    """Copy a server's matches from SQLite into PostgreSQL.

    FILE stays as it is, and so does each match that is at URL already. Tokens and invites stay
    good. URL may be left out if PEGBOX_DB is set.
    """
    from pegbox_web.storage.copying import copy_matches
    from pegbox_web.storage.database import open_database

    if not Path(source).is_file():  # not quoted: it may be the URL, with its password
        raise click.UsageError("the first argument must be the SQLite file of a server")
    with closing(open_database(target)) as database:
        copied, kept = copy_matches(Path(source), database)
    click.echo(f"Matches copied into {database.name}: {copied:,}. There already: {kept:,}.")


def _names_of(host: str) -> tuple[str, ...]:
    """What other devices call a server that listens at `host`."""
    if host in _EVERYWHERE_NAMES:
        return network.lan_hosts()
    return () if host in _LOOPBACK_NAMES else (network.in_url(host),)


def _favour_quick_answers() -> None:
    sys.setswitchinterval(0.001)  # a busy plugin's thread must soon let the others run
    gc.freeze()  # full collections would pause every match to look at the imported modules
    gc.set_threshold(50_000)  # a view's thousands of objects die with no collector's help


def _show_links(hosts: tuple[str, ...], port: int) -> None:
    import segno

    link, *others = (f"http://{host}:{port}/" for host in hosts)
    click.echo(f"On other devices of this network, open {link}")
    if sys.stdout.isatty():
        drawing = io.StringIO()
        segno.make_qr(link).terminal(drawing, compact=True)
        with suppress(UnicodeEncodeError):
            click.echo(drawing.getvalue())
    if others:
        click.echo(f"If that fails, try {' or '.join(others)}")
