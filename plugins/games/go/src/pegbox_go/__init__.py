"""Go for pegbox."""

from pathlib import Path

from pegbox import Game
from pegbox_go.advice import GoAdvice
from pegbox_go.render import render
from pegbox_go.rules import Go

__all__ = ["game"]

game = Game(Go, render, page=Path(__file__).with_name("rules.md"), advice=GoAdvice)
