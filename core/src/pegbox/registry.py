"""Games, bots, engines and commands by name."""

from typing import Any, TypeVar

from pegbox.compilers import compiling
from pegbox.engines import Engine
from pegbox.errors import NotFoundError, OptionError
from pegbox.offers import Bot, BotSettings, BotType, CheckedBot, Command, Game
from pegbox.plugins import GAMES, TOOLS, Plugins
from pegbox.rules import Rules, State, check_rules
from pegbox.text import fold, unknown

T = TypeVar("T")

_plugins = Plugins()


def register(plugin: object) -> None:
    """Add a `Game`, or any object with hook implementations, without packaging it.

    What it offers takes the place of anything earlier with the same name. Raises `RulesError`
    for rules in place of a `Game`.
    """
    _plugins.add(plugin, getattr(plugin, "__name__", None) or getattr(plugin, "id", repr(plugin)))


def unregister(plugin: object) -> None:
    """Remove a plugin that `register` added. Any other object is ignored."""
    _plugins.remove(plugin)


def offered(hook: str, kind: type[T], *, load_tools: bool = True) -> dict[str, T]:
    """What the plugins offer through a hook, by name."""
    if load_tools:
        _plugins.load(TOOLS)
    claims: list[tuple[str, object, T]] = []
    for plugin, offers in _plugins.call(hook):
        for offer in offers if isinstance(offers, list) else [offers]:
            if isinstance(offer, kind):
                name = offer.id if isinstance(offer, Game) else offer.name  # type: ignore[attr-defined]
                claims.append((name, plugin, offer))
            else:
                _plugins.report(plugin, f"{hook} must give a list of {kind.__name__}")

    def precedence(claim: tuple[str, object, T]) -> tuple[int, str]:
        # It must not depend on which plugins happen to be loaded, or in what order.
        name, plugin, _ = claim
        if (entry := _plugins.entry_name(plugin)) is None:
            return 0, ""  # registered by hand; these come latest first
        return 1 if entry == name else 2, _plugins.origin(plugin)

    found: dict[str, tuple[object, T]] = {}
    for name, plugin, offer in sorted(claims, key=precedence):
        owner, kept = found.setdefault(name, (plugin, offer))
        if kept is not offer and _plugins.entry_name(owner) is not None:
            _plugins.report(plugin, f"the name {name!r} is taken by {_plugins.origin(owner)}")
    return {name: offer for name, (_, offer) in found.items()}


def games() -> list[Game]:
    """The installed games, in the order of their ids."""
    _plugins.load(GAMES)
    return sorted(offered("pegbox_games", Game).values(), key=lambda game: game.id)


def game(name: str, /) -> Game:
    """The game with this id. No other game is imported. Raises `NotFoundError`."""
    plain = "-".join(fold(name).replace("_", " ").split())
    if found := _find(name) or _find(plain):
        return found
    known = {found.id: found for found in games()}  # any plugin may offer further games
    if found := known.get(name) or known.get(plain):
        return found
    if plain in _plugins.names(GAMES):
        raise NotFoundError(
            f"the plugin for {plain} is broken, or its entry point names no Game with that id"
        )
    raise NotFoundError(unknown("game", name, known))


def _find(name: str) -> Game | None:
    _plugins.load(GAMES, name)
    return offered("pegbox_games", Game, load_tools=False).get(name)


def game_of(rules: Rules[Any]) -> Game:
    """The game that `rules` belong to; if none is registered, a new `Game` of their class."""
    check_rules(rules, "pegbox.game_of")
    for kind in type(rules).__mro__:
        found = _find(vars(kind)["id"]) if "id" in vars(kind) else None
        if found and issubclass(found.rules, kind):  # a game may register a subclass, by that id
            return found
    return next((found for found in games() if found.rules is type(rules)), Game(type(rules)))


def load(name: str, /, **options: object) -> Rules[Any]:
    """The rules of the game with the id `name`, with `options` given as values or as texts.

    Raises `NotFoundError` for an unknown game, and `OptionError` for an option that it refuses.
    """
    return game(name).load(**options)


def engine(rules: Rules[State], *, wait: bool = True) -> Engine[State]:
    """The fastest installed engine for `rules`, ready to run.

    With `wait=False` it returns at once, and the engine runs Python until a compiler is done.
    Raises `TypeError` if `rules` are not rules, such as `pegbox.load` gives.
    """
    check_rules(rules, "pegbox.engine")
    _plugins.load(TOOLS)
    with compiling():
        for plugin, found in _plugins.call("pegbox_engine", rules=rules, wait=wait):
            if isinstance(found, Engine):
                return found
            _plugins.report(plugin, "pegbox_engine must give an Engine or None")
    return Engine(rules)


def bots(rules: Rules[Any] | None = None) -> list[BotType]:
    """The installed kinds of bot; with `rules`, only those that play that game."""
    kinds = offered("pegbox_bots", BotType).values()
    return [kind for kind in kinds if rules is None or kind.plays(rules)]


def bot_type(name: str, /) -> BotType:
    """The kind of a bot that is named as for `bot`. Raises `NotFoundError`."""
    known, kind_name = offered("pegbox_bots", BotType), name.partition(":")[0]
    kind = known.get(kind_name) or known.get(fold(kind_name))
    if kind is None:
        raise NotFoundError(unknown("bot", kind_name, known))
    return kind


def bot(name: str, /, **settings: Any) -> Bot:
    """A new bot of the kind `name`, such as "strong" or "gtp:gnugo --mode gtp".

    The keywords are those of `BotSettings`. Raises `NotFoundError` for an unknown kind, and
    `OptionError` for a bad setting or a missing argument. The bot itself raises `OptionError` for
    a view of a game that its kind does not play.
    """
    kind, argument = bot_type(name), name.partition(":")[2]
    if bool(argument.strip()) != bool(kind.argument):
        form = f"{kind.name}:{kind.argument}" if kind.argument else kind.name
        raise OptionError(f"this bot is named as {form}")
    made = kind.create(BotSettings(argument=argument.strip(), **settings))
    return made if kind.games is None else CheckedBot(kind, made)


def commands() -> list[Command]:
    """The installed subcommands of `pegbox`."""
    return list(offered("pegbox_commands", Command).values())
