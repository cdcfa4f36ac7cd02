"""How one server is set up, and the limits that it states."""

from pathlib import Path

from attrs import frozen


@frozen(kw_only=True)
class Limits:
    """What one client may ask for. A client is one network address."""

    body_bytes: int = 64 * 1024
    file_bytes: int = 2 * 1024 * 1024
    games_in_file: int = 500
    unfinished_matches: int = 500
    stored_matches: int = 10_000
    event_streams: int = 500
    bot_seconds: float = 5
    bot_grace_seconds: float = 20  # on top of its thinking time, before a bot counts as hung
    rules_seconds: float = 10
    file_seconds: float = 30


@frozen(kw_only=True)
class Settings:
    """One server.

    Attributes:
        lan_hosts: this computer's addresses and names on the network, the best for links first.
            Without any, only loopback is served.
        sketches: the paths of games that are not installed.
    """

    database: Path
    lan_hosts: tuple[str, ...] = ()
    sketches: tuple[str, ...] = ()
    limits: Limits = Limits()
