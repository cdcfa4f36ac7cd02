"""The picture of a game of backgammon. Each player's home is at their bottom right."""

from attrs import evolve

from pegbox import Piece, Scene, Score, Tray, View
from pegbox_backgammon.board import BAR, BLACK, pip_count
from pegbox_backgammon.dice import Roll
from pegbox_backgammon.men import State


def render(view: View[State]) -> Scene:
    state, is_black = view.state, view.seat == BLACK
    dice = _dice(state.roll, view.rules.seats[state.seat])
    left = " and ".join(die.text for die in dice if not die.faded)
    if state.roll.low_moves > 2:
        left = f"{'three' if state.roll.low_moves == 3 else 'four'} {state.roll.low}s"
    return Scene.of(
        view,
        trays=[Tray(None, "dice", dice)] if dice else [],
        scores=[
            Score(seat, pip_count(seat, men), "pips to go") for seat, men in enumerate(state.pieces)
        ],
        prompt=f"play {left}" + (", from the bar first" if state.mine.cells & BAR else ""),
        rotation=180 if is_black else 0,
        mirrored=is_black,
    )


def _dice(roll: Roll, colour: str) -> list[Piece]:
    """A die for each move of the roll. Those that have been played are faded."""
    if not roll.moves_left:
        return []
    if roll.high == roll.low:
        moves = [(roll.low, number < roll.low_moves) for number in range(4)]
    else:
        moves = [(roll.high, roll.high_moves > 0), (roll.low, roll.low_moves > 0)]
    return [evolve(Piece.die(pips, colour=colour), faded=not is_left) for pips, is_left in moves]
