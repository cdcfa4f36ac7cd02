"""The bots behind the engine."""

import logging
from typing import Any

import pegbox

_JUDGE = "strong"  # of dead buttons, whichever bot plays
_log = logging.getLogger("pegbox")


class Thinker:
    """Asks a bot for moves, in the time that there is. No bot here waits for a compiler."""

    def __init__(self, name: str, seconds: float | None, seed: int | None) -> None:
        self._name, self._seconds, self._seed = name, seconds, seed
        self._budget = seconds
        self._bot = pegbox.bot(name, seconds=seconds, seed=seed, wait=False)
        self._takes_time = ":" not in name  # an outside engine's command line sets its pace
        self.judge = pegbox.bot(_JUDGE, seed=0, wait=False)

    def choose(self, view: pegbox.View[Any], allowance: float | None) -> str:
        """A legal move or "resign". If the bot fails, that is logged, and the move is a pass."""
        budget = min(filter(None, (self._seconds, allowance)), default=None)
        try:
            if budget != self._budget and self._takes_time:
                self.close()
                self._bot = pegbox.bot(self._name, seconds=budget, seed=self._seed, wait=False)
                self._budget = budget
            move = self._bot.choose(view)
            if move in (*view.legal, "resign"):
                return move
            _log.warning("%s chose %r, which is no legal move; passing", self._name, move)
        except Exception as error:
            _log.warning("%s failed (%s: %s); passing", self._name, type(error).__name__, error)
        return pegbox.PASS

    def close(self) -> None:
        getattr(self._bot, "close", lambda: None)()
