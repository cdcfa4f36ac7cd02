"""Seeded games between bots, many at once."""

from pegbox_bots.arena.local import play_games
from pegbox_bots.arena.plan import Plan
from pegbox_bots.arena.result import Forfeit, Result

__all__ = ["Forfeit", "Plan", "Result", "play_games"]
