"""What `env` and `batch` are told, checked."""

from numbers import Integral
from typing import Any

from attrs import field, frozen

import pegbox
from pegbox import OptionError, Rules
from pegbox.text import quoted

RENDER_MODES = ("ansi", "human", "rgb_array", "svg")
_LONGEST_HISTORY = 256


def whole_number(name: str, value: object, most: int) -> int:
    """A setting from 1 to `most`. Raises `OptionError`."""
    if not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise OptionError(f"{name} must be a whole number from 1 to {most:,}, not {quoted(value)}")
    return int(value)


def _planes(value: object) -> str:
    if not (isinstance(value, str) and value in ("all", "pieces")):
        raise OptionError(f'planes must be "all" or "pieces", not {quoted(value)}')
    return value


def _history(value: object) -> int:
    return whole_number("history", value, _LONGEST_HISTORY)


@frozen
class Settings:
    """All that decides a `Stepper`. Raises `OptionError`."""

    rules: Rules[Any]
    planes: str = field(default="all", converter=_planes)
    history: int = field(default=1, converter=_history)
    compiled: bool = field(default=True, converter=bool)


def rules_and_settings(
    game: str | Rules[Any], options: dict[str, object], **settings: object
) -> tuple[Rules[Any], dict[str, Any]]:
    """A game's rules, and those `settings` that are neither None nor among its own options."""
    given = {name: value for name, value in settings.items() if value is not None}
    if isinstance(game, str):
        own = {option.name for option in pegbox.game(game).options} & given.keys()
        return pegbox.load(game, **options, **{name: given.pop(name) for name in own}), given
    if not isinstance(game, Rules):
        raise OptionError("give a game's id, or rules such as pegbox.load('go') or MyRules()")
    if options:
        raise OptionError("options go with a game's id; rules already have theirs")
    return game, given


def check_mode_and_limit(render_mode: object, max_steps: object) -> None:
    """Raises `OptionError`."""
    if render_mode not in (None, *RENDER_MODES):
        raise OptionError(f"render_mode must be None or one of {', '.join(RENDER_MODES)}")
    if max_steps is not None and not (isinstance(max_steps, Integral) and int(max_steps) > 0):
        raise OptionError("max_steps must be None or a whole number above 0")
