"""Kalah for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox_kalah.advice import KalahAdvice
from pegbox_kalah.render import render
from pegbox_kalah.rules import Kalah

__all__ = ["game"]

game = Game(
    Kalah,
    render,
    title="Kalah",
    page=Path(__file__).with_name("rules.md"),
    advice=KalahAdvice,
    # pegbox train kalah --games 1000000 --seed 1 --out kalah.weights
    weights=Path(__file__).with_name("kalah.weights"),
)
