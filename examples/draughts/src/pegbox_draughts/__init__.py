"""English draughts for pegbox."""

from pathlib import Path

import pegbox as pb
from pegbox_draughts.advice import DraughtsAdvice
from pegbox_draughts.rules import WHITE, Draughts, State, jumpers

__all__ = ["game"]

HERE = Path(__file__).parent


def render(view: pb.View[State]) -> pb.Scene:
    prompt = "capture" if jumpers(view.state) else "move a piece"
    return pb.Scene.of(
        view,
        art=HERE / "art",
        prompt="jump again" if view.state.jumping else prompt,
        rotation=180 if view.seat == WHITE else 0,
    )


game = pb.Game(
    Draughts,
    render,
    page=HERE / "rules.md",
    lessons=HERE / "lessons.toml",
    advice=DraughtsAdvice,
    # pegbox train draughts --games 100000 --seed 1 --out draughts.weights
    weights=HERE / "draughts.weights",
)
