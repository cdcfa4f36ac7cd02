"""Races of the Halma family: step or hop your buttons into the camp on the far side."""

from pegbox.race.advice import RaceAdvice
from pegbox.race.render import race_scene
from pegbox.race.rules import Race, RaceState

__all__ = ["Race", "RaceAdvice", "RaceState", "race_scene"]
