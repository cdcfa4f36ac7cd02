"""The hooks that a plugin can implement. Mark each implementation with `pegbox.hookimpl`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pluggy

from pegbox.engines import Engine
from pegbox.offers import BotType, Command, Game
from pegbox.rules import Rules

if TYPE_CHECKING:
    from pegbox.formats import Format

hookspec = pluggy.HookspecMarker("pegbox")


@hookspec
def pegbox_games() -> Iterable[Game]:  # type: ignore[empty-body]
    """Offer games. A `Game` implements this itself, so an entry point can simply name one."""


@hookspec
def pegbox_bots() -> Iterable[BotType]:  # type: ignore[empty-body]
    """Offer kinds of bot, for `pegbox.bot` and every front end."""


@hookspec
def pegbox_engine(rules: Rules[Any], wait: bool) -> Engine[Any] | None:
    """Supply an engine that is faster than Python for `rules`, or None. The first one is used.

    Unless `wait` is true, return at once, with an engine that runs Python until it is ready.
    """


@hookspec
def pegbox_formats() -> Iterable["Format"]:  # type: ignore[empty-body]
    """Offer record formats, for `replay`, `convert` and the browser."""


@hookspec
def pegbox_commands() -> Iterable[Command]:  # type: ignore[empty-body]
    """Offer subcommands of `pegbox`. Keep the plugin's module light: every command imports it."""
