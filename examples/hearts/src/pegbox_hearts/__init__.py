"""Hearts for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox_hearts.advice import HeartsAdvice
from pegbox_hearts.render import render
from pegbox_hearts.rules import Hearts

__all__ = ["game"]

game = Game(
    Hearts,
    render,
    title="Hearts",
    page=Path(__file__).with_name("rules.md"),
    advice=HeartsAdvice,
)
