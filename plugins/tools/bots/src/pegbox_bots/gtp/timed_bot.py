"""The bot behind the engine."""

import logging
from typing import Any

import pegbox
from pegbox.text import quoted

_log = logging.getLogger("pegbox")


class TimedBot:
    """Asks a bot for moves, in the time that there is. It never waits for a compiler."""

    def __init__(self, name: str, seconds: float | None, seed: int | None) -> None:
        self._name, self._seconds, self._seed = name, seconds, seed
        self._budget = seconds
        self._bot = pegbox.bot(name, seconds=seconds, seed=seed, wait=False)
        self._takes_time = ":" not in name  # an outside engine's command line sets its pace

    def choose(self, view: pegbox.View[Any], allowance: float | None) -> str:
        """A legal move or "resign". If the bot fails, that is logged, and it passes if it may."""
        budget = min(filter(None, (self._seconds, allowance)), default=None)
        try:
            if budget != self._budget and self._takes_time:
                self.close()
                self._bot = pegbox.bot(self._name, seconds=budget, seed=self._seed, wait=False)
                self._budget = budget
            move = self._bot.choose(view)
            if move in (*view.legal, pegbox.RESIGN):
                return move
            _log.warning("%s chose %s, which is no legal move", self._name, quoted(move))
        except Exception as error:
            _log.warning("%s failed (%s: %s)", self._name, type(error).__name__, error)
        return pegbox.PASS if pegbox.PASS in view.legal else view.legal[0]

    def close(self) -> None:
        getattr(self._bot, "close", lambda: None)()
