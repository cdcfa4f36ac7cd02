"""Gomoku for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox_gomoku.advice import GomokuAdvice
from pegbox_gomoku.render import render
from pegbox_gomoku.rules import Gomoku

__all__ = ["game"]

game = Game(
    Gomoku,
    render,
    page=Path(__file__).with_name("rules.md"),
    lessons=Path(__file__).with_name("lessons.toml"),
    advice=GomokuAdvice,
)
