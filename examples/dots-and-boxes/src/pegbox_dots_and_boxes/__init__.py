"""Dots and Boxes for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox_dots_and_boxes.advice import DotsAndBoxesAdvice
from pegbox_dots_and_boxes.render import render
from pegbox_dots_and_boxes.rules import DotsAndBoxes

__all__ = ["game"]

game = Game(
    DotsAndBoxes,
    render,
    title="Dots and Boxes",
    page=Path(__file__).with_name("rules.md"),
    advice=DotsAndBoxesAdvice,
)
