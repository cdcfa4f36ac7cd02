"""Gaya's Two-Sided Five for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox_gaya.advice import GayaAdvice
from pegbox_gaya.render import render
from pegbox_gaya.rules import Gaya

__all__ = ["game"]

game = Game(
    Gaya,
    render,
    title="Gaya's Two-Sided Five",
    page=Path(__file__).with_name("rules.md"),
    lessons=Path(__file__).with_name("lessons.toml"),
    advice=GayaAdvice,
)
