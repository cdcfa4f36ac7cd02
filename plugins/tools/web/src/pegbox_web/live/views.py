"""The JSON that clients get. Nothing here may depend on what the viewer cannot know."""

from collections.abc import Container
from dataclasses import asdict
from functools import cache
from typing import Any

from attrs import evolve
from pydantic_core import to_json

from pegbox import Match, Outcome, Seat, View, game, svg
from pegbox_web.live.picks import picks
from pegbox_web.live.seats import Viewer
from pegbox_web.storage.chair import HUMAN, Chair
from pegbox_web.storage.entry import Entry

_game = cache(game)  # asking the plugins for each view would cost as much as drawing it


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
    return view.as_dict() | more | picks(view, scene)


def view_json(
    entry: Entry,
    match: Match[Any],
    present: Container[Seat],
    viewer: Viewer,
    aid: bool,
    step: int | None = None,
) -> bytes:
    view = match.view(viewer.seat, step)
    if viewer.is_displaced:
        view = evolve(view, legal=())
    told = entry.progress.outcome if len(view.history) == entry.progress.step else None
    if told and not view.outcome:  # only the record says that it is over
        outcome = Outcome(told.winners, told.reason)
        view = evolve(view, turn=None, movers=(), legal=(), outcome=outcome)
    players = [_player(c) | {"present": seat in present} for seat, c in enumerate(entry.chairs)]
    more = {
        "revision": entry.revision,
        "players": players,
        "displaced": viewer.is_displaced,
        "resigned": match.resigned if view.outcome else None,
        "undo": entry.undo,
        "undo_kind": entry.undo_kind if entry.undo else None,
        "undo_end": entry.undo_end,
        "seat_change": entry.seat_change,
        "notice": entry.notice,
        "remarks": _remarks(match.info, len(view.history)),
    }
    return to_json(position(view, aid) | _standing(entry) | more)


def summary(entry: Entry) -> dict[str, Any]:
    players = [_player(chair) for chair in entry.chairs]
    more = {"updated": entry.updated, "players": players, "damaged": not players}
    return asdict(entry.progress) | _standing(entry) | more


def _standing(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.id,
        "study": entry.is_study,
        "rematch": entry.rematch,
        "earlier": entry.earlier,
    }


def _player(chair: Chair) -> dict[str, object]:
    is_joined = chair.player != HUMAN or chair.token is not None
    return {"player": chair.player, "name": chair.name, "joined": is_joined}


def _remarks(info: dict[str, Any], step: int) -> list[str]:
    """What an opened record says about this step. A file's info may hold anything."""
    comments, result, remarks = info.get("comments"), info.get("result"), []
    if isinstance(comments, dict) and str(step) in comments:
        remarks.append(str(comments[str(step)]))
    if isinstance(result, dict) and result.get("step") == step:
        remarks.append(f"The record's result: {result.get('text')}")
    return remarks
