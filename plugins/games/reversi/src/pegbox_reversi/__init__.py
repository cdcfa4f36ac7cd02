"""Reversi for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox_reversi.advice import ReversiAdvice
from pegbox_reversi.render import render
from pegbox_reversi.rules import Reversi

__all__ = ["game"]

game = Game(
    Reversi,
    render,
    page=Path(__file__).with_name("rules.md"),
    lessons=Path(__file__).with_name("lessons.toml"),
    advice=ReversiAdvice,
    # pegbox train reversi -o opening=othello --any opening --games 400000 --seed 1 \
    #     --out reversi.weights
    weights=Path(__file__).with_name("reversi.weights"),
)
