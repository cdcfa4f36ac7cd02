"""A few sets of options that between them try the values of each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from pegbox import Chance, Game, Option, OptionError, Rules

_MOST_SETS = 12
_TRIES = 40


def spread(game: Game, fixed: Mapping[str, object], seed: int) -> list[Rules[Any]]:
    """The defaults, then mixes that each bring in as many untried values as they can."""
    found, chance = [game.load(**fixed)], Chance(seed)
    free = {option.name: _values(option) for option in game.options if option.name not in fixed}
    tried = Counter(found[0].options.items())

    changes = ({name: value} for name, values in free.items() for value in values)
    singles = list(_allowed(game, fixed, changes))

    def novelty(rules: Rules[Any]) -> int:
        return sum(not tried[name, value] for name, value in rules.options.items() if name in free)

    while free and len(found) < _MOST_SETS:
        drawn = (
            {name: values[chance.below(len(values))] for name, values in free.items()}
            for _ in range(_TRIES)
        )
        mixes = [*_allowed(game, fixed, drawn), *singles]
        if not mixes or not novelty(best := max(mixes, key=novelty)):
            break
        found.append(best)
        tried.update(best.options.items())
    return found


def _allowed(
    game: Game, fixed: Mapping[str, object], mixes: Iterable[Mapping[str, object]]
) -> Iterator[Rules[Any]]:
    for mix in mixes:
        with suppress(OptionError):  # a game may refuse a mix of values that it allows singly
            yield game.load(**fixed, **mix)


def _values(option: Option) -> list[object]:
    if option.minimum is None or option.maximum is None:
        return list(option.choices)
    default, step = float(option.default), 0.5 if isinstance(option.default, float) else 1
    beside = default + step if default + step <= option.maximum else default - step
    return list(dict.fromkeys((default, option.minimum, option.maximum, beside)))
