"""Go for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox_go.advice import GoAdvice
from pegbox_go.render import render
from pegbox_go.rule_sets import WorldGo

__all__ = ["game"]

game = Game(
    WorldGo,
    render,
    page=Path(__file__).with_name("rules.md"),
    lessons=Path(__file__).with_name("lessons.toml"),
    advice=GoAdvice,
)
