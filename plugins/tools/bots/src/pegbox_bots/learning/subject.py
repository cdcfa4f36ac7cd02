"""Which rules can be learned, and which a model is for."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

import pegbox
from pegbox import Layout, OptionError, Rules, RulesError, Simultaneous, Value, each
from pegbox.search import fingerprint
from pegbox.text import quoted


def check_learnable(rules: Rules[Any]) -> None:
    """Raise an `OptionError` that says why, unless a model can judge these rules' states."""
    if rules.has_secrets:
        cause = "it has secrets, and a model that saw them in training could not play without them"
    elif isinstance(rules, Simultaneous):
        cause = "its seats move at the same time, and a model would learn to see their moves"
    else:
        try:
            Layout(rules)
            return
        except RulesError as error:
            cause = str(error)
    raise OptionError(f"{rules.id} cannot be learned: {cause}")


@frozen
class Subject:
    """The rules that a model is for.

    Attributes:
        options: those that it was trained with.
        any_of: the options whose other values it serves as well.
        signature: stands for the cells, the seats and the colours.
    """

    game: str
    options: Mapping[str, Value]
    any_of: tuple[str, ...]
    signature: int

    @staticmethod
    def of(rules: Rules[Any], any_of: tuple[str, ...] = ()) -> "Subject":
        cells = tuple((cell, rules.board.name(cell)) for cell in each(rules.board.cells))
        names = (tuple(map(str, names)) for names in (rules.seats, rules.colours))
        return Subject(rules.id, rules.options, any_of, fingerprint((cells, *names)) >> 16)

    def other_options(self, rules: Rules[Any]) -> str | None:
        """How the game or its options differ from the model's, if they do."""
        if rules.id != self.game:
            return f"it is for {quoted(self.game)}, not for {rules.id}"
        # An option that the game has gained since then plays as before at its default.
        defaults = {option.name: option.default for option in pegbox.game_of(rules).options}
        for name, value in rules.options.items():
            trained = self.options.get(name, defaults.get(name))
            if name not in self.any_of and trained != value:
                return f"it is for {name} {quoted(trained)}, not for {name} {quoted(value)}"
        return None
