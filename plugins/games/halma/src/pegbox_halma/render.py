"""The picture of a Halma game."""

from pegbox import Scene, View
from pegbox.race import RaceState, race_scene


def render(view: View[RaceState]) -> Scene:
    return race_scene(view, "squares", rotation=180 if view.seat == 1 else 0)
