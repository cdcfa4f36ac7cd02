"""Halma for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox.race import RaceAdvice
from pegbox_halma.render import render
from pegbox_halma.rules import Halma

__all__ = ["game"]

game = Game(
    Halma,
    render,
    page=Path(__file__).with_name("rules.md"),
    lessons=Path(__file__).with_name("lessons.toml"),
    advice=RaceAdvice,
    # pegbox train halma --games 100000 --seed 1 --out halma.weights
    weights=Path(__file__).with_name("halma.weights"),
)
