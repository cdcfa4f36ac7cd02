"""What plugins offer through the hooks: games, bots and commands."""

import logging
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar

import pluggy
from attrs import Factory, converters, field, frozen

from pegbox.advice import Advice, FilledAdvice
from pegbox.errors import OptionError, RulesError
from pegbox.options import Option, options_of
from pegbox.rules import Rules, State
from pegbox.scene import Scene
from pegbox.text import unknown
from pegbox.view import View

Answer = TypeVar("Answer")

hookimpl = pluggy.HookimplMarker("pegbox")
"""Marks a plugin's function as the implementation of the hook with the same name."""


def _class_of_rules(rules: type[Rules[Any]]) -> type[Rules[Any]]:
    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise RulesError("a Game takes a subclass of Rules, without brackets: Game(MyRules)")
    options_of(rules)  # a slip in them should show where the game is made, not in a list of games
    return rules


def _paths(given: str | Path | Iterable[str | Path]) -> tuple[Path, ...]:
    return tuple(map(Path, [given] if isinstance(given, str | Path) else given))


@frozen(eq=False)
class Game:
    """A game as the tools know it. It is a plugin in itself: point an entry point at it.

    Attributes:
        rules: the class of its rules.
        render: turns a view into a scene.
        title: its name for people.
        summary: one line about it; by default the first line of the rules' docstring.
        page: its rules page, a Markdown file.
        lessons: its lessons, a TOML file that `pegbox.lessons` reads.
        advice: makes the game's advice for bots from its rules, as a subclass of `Advice` does.
        weights: files from `pegbox train`, with which bots play under the options that each is for.
    """

    rules: type[Rules[Any]] = field(converter=_class_of_rules)
    render: Callable[[View[Any]], Scene] = Scene.of
    title: str = field(
        default=Factory(lambda game: game.id.replace("-", " ").title(), takes_self=True),
        kw_only=True,
    )
    summary: str = field(
        default=Factory(lambda game: _docstring(game.rules).partition("\n")[0], takes_self=True),
        kw_only=True,
    )
    page: Path | None = field(default=None, converter=converters.optional(Path), kw_only=True)
    lessons: Path | None = field(default=None, converter=converters.optional(Path), kw_only=True)
    advice: Callable[[Any], object] | None = field(default=None, kw_only=True)
    weights: tuple[Path, ...] = field(default=(), converter=_paths, kw_only=True)

    @property
    def id(self) -> str:
        """The game's name in commands and files."""
        return self.rules.id

    @property
    def options(self) -> tuple[Option, ...]:
        """The options that its rules declare."""
        return options_of(self.rules)

    def load(self, /, **options: object) -> Rules[Any]:
        """The rules with these options, given as values or as texts. Raises `OptionError`."""
        names = [option.name for option in self.options]
        for name in options:
            if name not in names:
                raise OptionError(unknown(f"{self.id} option", name, names))
        return self.rules(**options)

    def advice_for(self, rules: Rules[State]) -> Advice[State]:
        """The advice for bots under these rules, with None for each method that the game lacks.

        Each of its `near_misses` is logged once, as a warning.
        """
        advice = FilledAdvice(self.advice(rules) if self.advice else None)
        for problem in advice.near_misses():
            _warn_once(f"the advice of {self.id}: {problem}")
        return advice

    def read_page(self) -> str:
        """The rules page as Markdown; without one, the title and the rules' docstring."""
        if self.page is None:
            return f"# {self.title}\n\n{_docstring(self.rules)}\n"
        return self.page.read_text(encoding="utf-8")

    @hookimpl
    def pegbox_games(self) -> list["Game"]:
        """The hook through which the game offers itself."""
        return [self]


class Bot(Protocol):
    """A player that is a program.

    It may have two more methods: `close()`, which callers call when they are done, and
    `analyse(view)`, which gives an `Analysis`.
    """

    def choose(self, view: View[Any]) -> str:
        """One of `view.legal`, or `RESIGN` to give up."""


@frozen(kw_only=True)
class BotSettings:
    """What a bot is asked to keep to. None leaves the choice to the bot.

    Attributes:
        seconds: thinking time for each move.
        iterations: a budget of work in place of time, under which a seeded bot repeats exactly.
        memory_mb: the most memory for its search.
        wait: whether to wait for a compiler. Front ends do not, so that a person never does.
        argument: what follows the colon in a name such as "gtp:gnugo --mode gtp".
        clock: "cpu" counts `seconds` as CPU time of the process, so that a busy machine does not
            weaken the bot.
    """

    seconds: float | None = None
    seed: int | None = None
    iterations: int | None = None
    threads: int = 1
    memory_mb: int = 256
    wait: bool = True
    argument: str = ""
    clock: Literal["wall", "cpu"] = "wall"

    def __attrs_post_init__(self) -> None:
        limits = {"seconds": 86_400, "iterations": 1 << 40, "threads": 256, "memory_mb": 1 << 20}
        for name, most in limits.items():
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int | float) and 0 < value <= most):
                raise OptionError(f"{name} must be a number above 0 and at most {most:,}")
        if self.clock not in ("wall", "cpu"):
            raise OptionError("clock must be wall or cpu")


def _ids_or_test(
    games: str | Iterable[str] | Callable[[Rules[Any]], bool] | None,
) -> tuple[str, ...] | Callable[[Rules[Any]], bool] | None:
    if games is None or callable(games):
        return games
    return (games,) if isinstance(games, str) else tuple(games)


@frozen
class BotType:
    """A kind of bot. Offer it through `pegbox_bots`.

    Attributes:
        argument: for a bot that is named as NAME:ARGUMENT, what the argument is. Such a bot is
            never offered over a network, or started because a file names it.
        games: the ids of the games that it plays, or a test of their rules. By default all.
        in_menus: False keeps it out of the menus of opponents, though it can still be named.
    """

    name: str
    summary: str
    create: Callable[[BotSettings], Bot]
    argument: str | None = field(default=None, kw_only=True)
    games: tuple[str, ...] | Callable[[Rules[Any]], bool] | None = field(
        default=None, converter=_ids_or_test, kw_only=True
    )
    in_menus: bool = field(default=True, kw_only=True)

    def plays(self, rules: Rules[Any]) -> bool:
        """Whether it plays the game with these rules."""
        if isinstance(self.games, tuple):
            return rules.id in self.games
        return self.games is None or bool(self.games(rules))

    def check(self, rules: Rules[Any]) -> None:
        """Raise an `OptionError` that names the bot and the game, unless it `plays` that."""
        if self.plays(rules):
            return
        refusal = f"the bot {self.name} does not play {rules.id}"
        if isinstance(self.games, tuple) and self.games:
            raise OptionError(f"{refusal}, only {', '.join(self.games)}")
        raise OptionError(f"{refusal} with these options" if rules.options else refusal)


class CheckedBot:
    """Stands for a bot that plays only some games, and refuses views of any other."""

    def __init__(self, kind: BotType, bot: Bot) -> None:
        self._checked_kind, self._checked_bot = kind, bot

    def choose(self, view: View[Any]) -> str:
        return self._ask(self._checked_bot.choose, view)

    def __getattr__(self, name: str) -> Any:
        found = getattr(object.__getattribute__(self, "_checked_bot"), name)
        return partial(self._ask, found) if name == "analyse" else found

    def _ask(self, method: Callable[[View[Any]], Answer], view: View[Any]) -> Answer:
        self._checked_kind.check(view.rules)
        return method(view)


@frozen
class Command:
    """A subcommand of `pegbox`. Offer it through `pegbox_commands`.

    Attributes:
        target: a Click command as "module:name", imported only when it is used.
    """

    name: str
    summary: str
    target: str


@cache
def _warn_once(message: str) -> None:
    logging.getLogger("pegbox").warning("%s", message)


def _docstring(rules: type) -> str:
    return "\n".join(line.strip() for line in (rules.__doc__ or "").strip().splitlines())
