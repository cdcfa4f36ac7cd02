"""Leapfrog for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox_leapfrog.advice import LeapfrogAdvice
from pegbox_leapfrog.render import render
from pegbox_leapfrog.rules import Leapfrog

__all__ = ["game"]

game = Game(
    Leapfrog,
    render,
    page=Path(__file__).with_name("rules.md"),
    lessons=Path(__file__).with_name("lessons.toml"),
    advice=LeapfrogAdvice,
)
