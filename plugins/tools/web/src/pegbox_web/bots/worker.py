"""What runs in the bots' processes, each question in a thread. It is sent views, never a secret."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from attrs import evolve

import pegbox

_MEMORY_MB = 64
_LONGEST_ANSWER = 1000


def load_sketches(paths: Sequence[str]) -> None:
    if paths:
        from pegbox_cli import find_game  # slow to import

        for path in paths:
            find_game(path)


def choose(name: str, settings: dict[str, Any], view: pegbox.View[Any]) -> str:
    bot = pegbox.bot(name, wait=False, memory_mb=_MEMORY_MB, **settings)
    try:
        return str(bot.choose(evolve(view, rules=_shared(view.rules))))[:_LONGEST_ANSWER]
    finally:
        getattr(bot, "close", lambda: None)()


@lru_cache(maxsize=32)
def _shared(rules: pegbox.Rules[Any]) -> pegbox.Rules[Any]:
    """One object for equal rules, since it holds their boards and tables."""
    return rules
