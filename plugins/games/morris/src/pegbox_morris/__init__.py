"""Nine Men's Morris for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox_morris.advice import MorrisAdvice
from pegbox_morris.render import render
from pegbox_morris.rules import Morris

__all__ = ["game"]

game = Game(
    Morris,
    render,
    title="Nine Men's Morris",
    page=Path(__file__).with_name("rules.md"),
    lessons=Path(__file__).with_name("lessons.toml"),
    advice=MorrisAdvice,
    # pegbox train morris --games 400000 --seed 1 --out morris.weights
    weights=Path(__file__).with_name("morris.weights"),
)
