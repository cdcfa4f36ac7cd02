"""The picture of a game of Chinese Checkers."""

from pegbox import Scene, View
from pegbox.race import RaceState, race_scene
from pegbox_chinese_checkers.rules import STARTS


def render(view: View[RaceState]) -> Scene:
    corner = STARTS[len(view.rules.seats)][view.seat or 0]
    return race_scene(view, "holes", rotation=-60 * corner % 360)
