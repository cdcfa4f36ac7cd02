"""What runs in the process that makes reviews. It is sent finished matches, without their seeds."""

import os
from collections.abc import Sequence
from typing import Any

from pegbox import Match, Scene, Seat, View
from pegbox.review import review_match
from pegbox_process import current_job
from pegbox_web.bots.worker import load_sketches

_NICENESS = 5


def set_up(sketches: Sequence[str]) -> None:
    if hasattr(os, "nice"):  # so that matches in play come first
        os.nice(_NICENESS)
    load_sketches(sketches)


def review(record: dict[str, Any], bot: str, seat: Seat | None, seconds: float) -> dict[str, Any]:
    """The review as the page gets it. Its progress is reported."""
    match, report = Match.from_record(record), current_job().report
    found = review_match(match, bot=bot, seconds=seconds, seat=seat, progress=report)
    data = found.as_dict()
    del data["moves"]  # it is stored, and these would be most of it
    for point in data["turning_points"]:
        view = found.views[point["step"]]
        scene = view.scene()
        point["position"] = len(view.history)
        point["signs"] = {move: _signs(view, scene, move) for move in point["written"]}
    return data


def _signs(view: View[Any], scene: Scene, text: str) -> dict[str, object]:
    """What shows a move on the board without playing it."""
    board, move = view.rules.board, view.moves[text]
    path = (cell for cell in view.rules.path(view.state, move) if not cell & board.cards)
    return {
        "cells": [board.name(cell) for cell in path],
        "travels": bool(move.source & ~board.cards),
        "names": list(scene.picks.get(text, ())),
        "button": scene.buttons.get(text),
    }
