"""The picture of a race."""

from typing import cast

from pegbox.race.rules import Race, RaceState
from pegbox.scene import Scene, Score, Style, Zone
from pegbox.view import View


def race_scene(view: View[RaceState], style: Style, rotation: float = 0) -> Scene:
    """The board with each target tinted for the set that must reach it, and who has arrived.

    `style` and `rotation` are those of `Scene.of`.
    """
    rules = cast("Race", view.rules)
    seats = len(rules.seats)
    sets = list(zip(view.state.pieces, rules.targets, strict=True))
    scores = []
    for seat in range(seats):
        arrived = sum((buttons & target).bit_count() for buttons, target in sets[seat::seats])
        total = sum(buttons.bit_count() for buttons, _ in sets[seat::seats])
        scores.append(Score(seat, arrived, f"of {total} home"))
    return Scene.of(
        view,
        style=style,
        zones=map(Zone, map(rules.board.names, rules.targets), rules.colours),
        scores=scores,
        prompt="step or hop a button",
        rotation=rotation,
    )
