"""One whole step of an environment, written so that an engine can compile it."""

from array import array
from typing import Any

from attrs import frozen

from pegbox import CHANCE, Cells, Counts, Move, Rules, Seat
from pegbox.timeline import idle_turns_after, position_key
from pegbox_gym.expressions import Expression
from pegbox_gym.packing import Packing

# The last words of the array, after the state.
ACTION, IDLE_TURNS, POSITION = -3, -2, -1
OVER = -2  # what a step gives in place of the next seat, or of `CHANCE`


@frozen
class Planes:
    """What fills an observation: the pieces, the sets and numbers that `read` gives, the seats."""

    read: Expression
    has_own_colours: bool
    count: int


def step(
    rules: Rules[Any],
    packing: Packing,
    planes: Planes,
    words: "array[int]",
    observation: "array[float]",
    mask: "array[int]",
) -> int:
    """Play a legal action, and write what the next seat sees and may do. `mask` comes empty."""
    before, move = packing.load(words), rules.notation.move(words[ACTION])
    state = rules.play(before, move)
    turn = rules.turn(state)
    if turn == CHANCE:
        return CHANCE
    words[IDLE_TURNS] = idle_turns_after(rules, words[IDLE_TURNS], before, move, state)
    words[POSITION] = position_key(rules, state)
    packing.store(state, words)
    if not _allow(rules, state, mask):
        return OVER
    _observe(rules, planes, rules.seen(state, turn), turn, observation)
    return turn


def _allow(rules: Rules[Any], state: Any, mask: "array[int]") -> int:
    """Put the legal moves in the mask, and count them."""
    board, count = rules.board, 0
    for group in rules.moves(state):
        count += group.size
        if group.size == 1:
            mask[rules.notation.number(group.nth(0))] = 1
        elif group.size:  # its moves are numbered like their targets
            one = group.nth(0)
            first = rules.notation.number(one) - board.index(one.target)
            for index in range(len(board)):
                move = Move(one.kind, one.source, board.cell_at(index), one.piece)
                mask[first + index] |= group.holds(move)
    return count


def _observe(
    rules: Rules[Any], planes: Planes, seen: Any, seat: Seat, observation: "array[float]"
) -> None:
    sets, numbers, _ = planes.read.call(seen)
    plane, first = len(rules.colours), seat if planes.has_own_colours else 0
    for colour, cells in enumerate(rules.pieces(seen, seat)):
        _mark(rules, planes, (colour + plane - first) % plane, cells, observation)
    for cells in sets:
        _mark(rules, planes, plane, cells, observation)
        plane += 1
    for number in numbers:
        _fill(rules, planes, plane, float(number), observation)
        plane += 1
    seats = len(rules.seats)
    for other in range(seats):
        _fill(rules, planes, plane + other, float(other == 0), observation)
        _fill(rules, planes, plane + seats + other, float(other == seat), observation)


def _mark(
    rules: Rules[Any],
    planes: Planes,
    plane: int,
    shown: Cells | Counts,
    observation: "array[float]",
) -> None:
    for index in range(len(rules.board)):
        cell = rules.board.cell_at(index)
        number = shown[cell] if isinstance(shown, Counts) else shown & cell != 0
        observation[index * planes.count + plane] = float(number)


def _fill(
    rules: Rules[Any], planes: Planes, plane: int, number: float, observation: "array[float]"
) -> None:
    if observation[plane] != number:
        for index in range(len(rules.board) or 1):
            observation[index * planes.count + plane] = number
