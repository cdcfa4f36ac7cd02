"""The JSON that clients get. Nothing here may depend on what the viewer cannot know."""

import re
from functools import cache
from typing import Any

from pydantic_core import to_json

from pegbox import Match, Seat, View, game, svg
from pegbox_web.live.hops import hops
from pegbox_web.storage.entry import HUMAN, Entry

_game = cache(game)  # asking the plugins for each view would cost as much as drawing it
_CHOICE = re.compile(r"\{(?!source\}|target\})([^{}|.]*)[^{}]*\}")


def position(view: View[Any], aid: bool) -> dict[str, Any]:
    """The part of a view that needs no stored match: all that the page draws a board from."""
    rules, scene = view.rules, _game(view.rules.id).render(view)
    scene = scene if aid or view.outcome else scene.without_aid()
    more = {
        "colours": rules.colours,
        "teams": [rules.team(seat) for seat in range(len(rules.seats))],
        "secrets": rules.has_secrets,
        "scene": scene.as_dict(),
        "drawing": svg.parts(scene, with_board=False),
    }
    return view.as_dict() | more | _picks(view)


def view_json(
    entry: Entry, match: Match[Any], seat: Seat | None, aid: bool, step: int | None = None
) -> bytes:
    view = match.view(seat, step)
    more = {
        "id": entry.id,
        "revision": entry.revision,
        "players": _players(entry),
        "undo": entry.undo,
        "rematch": entry.rematch,
        "notice": entry.notice,
        "remarks": _remarks(match.info, len(view.history)),
    }
    return to_json(position(view, aid) | more)


def summary(entry: Entry) -> dict[str, Any]:
    return entry.progress | {"id": entry.id, "updated": entry.updated, "players": _players(entry)}


def _players(entry: Entry) -> list[dict[str, object]]:
    return [
        {"player": c.player, "name": c.name, "joined": c.player != HUMAN or c.token is not None}
        for c in entry.chairs
    ]


def _remarks(info: dict[str, Any], step: int) -> list[str]:
    """What an opened record says about this step. A file's info may hold anything."""
    comments, result, remarks = info.get("comments"), info.get("result"), []
    if isinstance(comments, dict) and str(step) in comments:
        remarks.append(str(comments[str(step)]))
    if isinstance(result, dict) and result.get("step") == step:
        remarks.append(f"The record's result: {result.get('text')}")
    return remarks


def _picks(view: View[Any]) -> dict[str, object]:
    """The cells that pick each move, and how to write a wrong pick so that the rules explain it."""
    moves, name = view.moves, view.rules.board.name
    kinds = dict.fromkeys(move.kind for move in moves.values())
    return {
        "moves": {
            text: (name(m.source) if m.source else None, name(m.target) if m.target else None)
            for text, m in moves.items()
        },
        "hops": hops(view, moves.values()),
        "forms": [_CHOICE.sub(r"\1", kind) for kind in kinds],
    }
