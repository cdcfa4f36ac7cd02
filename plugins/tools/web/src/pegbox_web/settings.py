"""How one server is set up, and the limits that it states."""

from math import inf
from pathlib import Path

from attrs import field, frozen


@frozen(kw_only=True)
class Limits:
    """What may be asked of a server. `--limit` sets each by its name."""

    # One request
    body_bytes: int = 64 * 1024
    file_bytes: int = 2 * 1024 * 1024
    games_in_file: int = 500
    bot_seconds: float = 5
    bot_grace_seconds: float = 20  # on top of its thinking time, before a bot counts as hung
    rules_seconds: float = 10
    file_seconds: float = 30
    review_seconds: float = 20
    review_grace_seconds: float = 120  # for a compiler, before a review counts as hung
    # One client, which is one network address
    client_unfinished_matches: float = 500
    client_matches: float = 10_000
    client_streams: float = 500
    client_reviews: float = inf
    # One server
    streams: float = inf
    hints: float = 8
    reviews: float = 16  # one being made, and those that wait for it
    files: float = inf  # downloads, pictures among them, and files being read
    drawings: float = inf  # a page's pictures: boards, samples of games and QR codes
    bots_against_people: float = inf  # matches in which a bot is to move
    bots_among_themselves: float = inf
    # The database
    matches: float = inf
    stored_megabytes: float = inf
    # How long a seat or a server is silent before another may take its place
    away_seconds: float = 60
    takeover_seconds: float = 6


def public_limits(knows_clients: bool) -> Limits:
    """The limits on the open internet, where a client may be a school, or the proxy itself."""
    return Limits(
        client_unfinished_matches=50_000 if knows_clients else inf,
        client_matches=50_000 if knows_clients else inf,
        client_streams=2_500 if knows_clients else inf,
        client_reviews=8 if knows_clients else inf,
        streams=5_000,
        files=8,
        drawings=500,
        bots_against_people=200,
        bots_among_themselves=20,
        matches=200_000,
        stored_megabytes=2_000,
    )


@frozen(kw_only=True)
class Settings:
    """One server.

    Attributes:
        database: a SQLite file, or a PostgreSQL URL, which may hold a password.
        lan_hosts: this computer's addresses and names on the network, the best for links first.
        public_url: the page's address behind a proxy, ending in a slash. No client is privileged.
        proxies: the addresses and networks whose X-Forwarded-For is believed.
        expire_days: how long a match that nobody touches is kept, or None for ever.
        sketches: the paths of games that are not installed.
    """

    database: Path | str = field(repr=False)
    lan_hosts: tuple[str, ...] = ()
    public_url: str | None = None
    proxies: tuple[str, ...] = ()
    expire_days: float | None = None
    sketches: tuple[str, ...] = ()
    limits: Limits = Limits()
