"""Backgammon for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox_backgammon.advice import BackgammonAdvice
from pegbox_backgammon.render import render
from pegbox_backgammon.rules import Backgammon

__all__ = ["game"]

game = Game(
    Backgammon,
    render,
    title="Backgammon",
    page=Path(__file__).with_name("rules.md"),
    advice=BackgammonAdvice,
    # pegbox train backgammon --games 200000 --seed 1 --out backgammon.weights
    weights=Path(__file__).with_name("backgammon.weights"),
)
