"""Seeded games between bots, many at once."""

from pegbox_bots.arena.plan import Plan
from pegbox_bots.arena.result import Forfeit, Result
from pegbox_bots.arena.running import play_games

__all__ = ["Forfeit", "Plan", "Result", "play_games"]
