"""Chinese Checkers for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox.race import RaceAdvice
from pegbox_chinese_checkers.render import render
from pegbox_chinese_checkers.rules import ChineseCheckers

__all__ = ["game"]

game = Game(
    ChineseCheckers,
    render,
    page=Path(__file__).with_name("rules.md"),
    lessons=Path(__file__).with_name("lessons.toml"),
    advice=RaceAdvice,
)
