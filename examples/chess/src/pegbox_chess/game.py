"""The game as the tools know it, and its picture."""

from pathlib import Path

import pegbox as pb
from pegbox_chess.advice import ChessAdvice
from pegbox_chess.rules import Chess
from pegbox_chess.state import BLACK, BOARD, State

HERE = Path(__file__).parent


def render(view: pb.View[State]) -> pb.Scene:
    in_check = view.state.is_check
    return pb.Scene.of(
        view,
        art=HERE / "art",
        marks=[pb.Mark(BOARD.name(view.state.king), "highlight")] if in_check else [],
        prompt="get out of check" if in_check else "move a piece",
        rotation=180 if view.seat == BLACK else 0,
    )


game = pb.Game(
    Chess, render, page=HERE / "rules.md", lessons=HERE / "lessons.toml", advice=ChessAdvice
)
