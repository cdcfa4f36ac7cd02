"""What a model looks at in one game. It is chosen from the board and some random games."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import Any, TypeAlias

from attrs import frozen

from pegbox import CHANCE, Cells, Chance, Counts, Field, Layout, Rules, each
from pegbox.payoffs import payoff_of, payoff_range
from pegbox.search import NO_MOVE, random_move
from pegbox.symmetry import symmetries

Pattern: TypeAlias = tuple[int, ...]

MOST_GAUGES, MOST_MARKS = 128, 16
SETS = ("cells", "counts")
"""The kinds of field that hold cells."""
MOVES = "all moves"
"""The name of the gauge that counts the legal moves."""

_SAMPLE_GAMES, _SAMPLE_STEPS, _LONGEST_SAMPLE = 40, 4000, 300
_MOST_LEVELS = 48
_LARGEST_READING = 1 << 40
_FEW_GROUPS = 8  # with more groups of moves, counting them costs more than all the rest
_CODES = 12  # that the stacks on a cell share
_MOST_ENTRIES = 1_500_000
_LONGEST_PATTERN = 9
_PHASES = 4


@frozen
class Gauge:
    """A number about a state, as a level from 0 to `levels`: (number - low) // step.

    Attributes:
        name: a field of the state, "pieces N" for how many there are of a colour, or `MOVES`.
    """

    name: str
    low: int
    step: int
    levels: int


@frozen
class Design:
    """The shape of a model.

    Attributes:
        heights: for each colour, the most pieces on one cell that the model tells apart.
        marks: the sets of cells in the state that its pieces do not show, by their fields' names.
        families: patterns of cell indices. Those of a family are each other's mirror images, and
            share a table with an entry for each way to fill them.
        phase: the number of pieces on the board. Each of its levels has its own tables.
        has_chance: whether the chance seat ever moves.
        outputs: 1 where two seats share a fixed prize, and else one for each seat.
    """

    heights: tuple[int, ...]
    marks: tuple[str, ...]
    gauges: tuple[Gauge, ...]
    families: tuple[tuple[Pattern, ...], ...]
    phase: Gauge
    has_chance: bool
    outputs: int


def codes_of(heights: Sequence[int]) -> list[int]:
    """For each colour, how many of a cell's codes stand for it. Code 0 is the empty cell."""
    return [min(height, max(_CODES // len(heights), 1)) for height in heights]


def amount(pieces: Cells | Counts) -> int:
    """How many pieces there are."""
    return pieces[pieces.cells] if isinstance(pieces, Counts) else pieces.bit_count()


def cells_of(pieces: Cells | Counts) -> Cells:
    """Where there are any pieces."""
    return pieces.cells if isinstance(pieces, Counts) else pieces


def reading(field: Field, state: Any) -> int:
    """A field of the state as a whole number. A set of cells gives its size."""
    value = field.of(state)
    if field.kind in SETS:
        return amount(value)
    return int(max(min(value, _LARGEST_READING), -_LARGEST_READING))


def design_for(
    rules: Rules[Any], states: Sequence[Any], payoffs: Sequence[Sequence[float]]
) -> Design:
    """The design that suits what `random_games` has found."""
    shown = [rules.pieces(state, 0) for state in states]
    columns = list(zip(*shown, strict=True))
    heights = tuple(map(_height, columns))
    amounts = [list(map(amount, column)) for column in columns]
    phase = _gauge("pieces", list(map(sum, zip(*amounts, strict=True))) or [0], _PHASES - 1)
    has_chance = any(rules.turn(state) == CHANCE for state in states)
    is_duel = len(rules.seats) == 2 and rules.team(0) != rules.team(1)
    is_zero_sum = is_duel and all(sum(shares) == sum(payoff_range(rules)) for shares in payoffs)
    outputs = 1 if is_zero_sum else len(rules.seats)

    used = 0
    for pieces in (pieces for column in columns for pieces in column):
        used |= cells_of(pieces)
    tables = (phase.levels + 1) * (len(rules.seats) + has_chance) * outputs
    families = _families(rules, used, 1 + sum(codes_of(heights)), _MOST_ENTRIES // tables)
    fields = [field for field in Layout(rules).fields if not _is_shown(field, states, shown)]
    marks = tuple(field.name for field in fields if field.kind in SETS)[:MOST_MARKS]
    gauges = _gauges(rules, states, fields, amounts)
    return Design(heights, marks, gauges, families, phase, has_chance, outputs)


def random_games(rules: Rules[Any]) -> tuple[list[Any], list[list[float]]]:
    """The states of some games that are always the same, and the payoffs of those that ended."""
    states: list[Any] = []
    payoffs, chance = [], Chance()
    for _ in range(_SAMPLE_GAMES):
        state = rules.start(chance)
        for _ in range(_LONGEST_SAMPLE):
            states.append(state)
            if (move := random_move(rules, state, chance)) == NO_MOVE:
                break
            state = rules.play(state, move)
        if outcome := rules.outcome(state):
            payoffs.append([payoff_of(rules, state, outcome, n) for n in range(len(rules.seats))])
        if len(states) >= _SAMPLE_STEPS:
            break
    return states, payoffs


def _is_shown(field: Field, states: Sequence[Any], shown: Sequence[Sequence[Any]]) -> bool:
    """Whether a field is always a set of cells that some of the colours make up."""
    if field.kind not in SETS:
        return False
    for state, pieces in zip(states, shown, strict=True):
        whole, made = cells_of(field.of(state)), 0
        for cells in map(cells_of, pieces):
            made |= 0 if cells & ~whole else cells
        if made != whole:
            return False
    return True


def _height(column: Sequence[Cells | Counts]) -> int:
    height = 1
    for pieces in column:
        while isinstance(pieces, Counts) and height < _MOST_LEVELS and pieces.at_least(height + 1):
            height += 1
    return height


def _gauge(name: str, seen: Sequence[int], most_levels: int = _MOST_LEVELS) -> Gauge:
    span = max(seen) - min(seen)
    step = span // (most_levels + 1) + 1
    return Gauge(name, min(seen), step, span // step)


def _gauges(
    rules: Rules[Any],
    states: Sequence[Any],
    fields: Sequence[Field],
    amounts: Sequence[Sequence[int]],
) -> tuple[Gauge, ...]:
    gauges = []
    groups = [list(rules.moves(state)) for state in states]
    if sum(map(len, groups)) <= _FEW_GROUPS * len(states):
        gauges.append(_gauge(MOVES, [sum(group.size for group in some) for some in groups]))
    gauges += [_gauge(field.name, [reading(field, state) for state in states]) for field in fields]
    gauges += [_gauge(f"pieces {colour}", seen) for colour, seen in enumerate(amounts)]
    gauges = [gauge for gauge in gauges if gauge.levels]
    if len(gauges) > MOST_GAUGES:  # the seat or a die says more than the end of a long tuple
        gauges.sort(key=lambda gauge: "[" in gauge.name)
    return tuple(gauges[:MOST_GAUGES])


def _families(
    rules: Rules[Any], used: Cells, codes: int, most_entries: int
) -> tuple[tuple[Pattern, ...], ...]:
    """The longest patterns over the `used` cells whose tables have room."""
    images = [symmetry.cells for symmetry in symmetries(rules)]
    for length in range(_LONGEST_PATTERN, 0, -1):
        if codes**length > most_entries:
            continue
        shapes = {frozenset(map(rules.board.index, s)) for s in _shapes(rules, used, length)}
        left = sorted(sorted(s) for s in shapes if not any(s < other for other in shapes))
        families = []
        while left:
            twins = (tuple(image[cell] for cell in left[0]) for image in images)
            family = {frozenset(twin): twin for twin in twins}
            families.append(tuple(family.values()))
            left = [shape for shape in left if frozenset(shape) not in family]
        if sum(codes ** len(family[0]) for family in families) <= most_entries:
            return tuple(families)
    return ()


def _shapes(rules: Rules[Any], used: Cells, length: int) -> Iterator[Sequence[Cells]]:
    """Each stretch of a straight line, and each cell with as many rings round it as fit."""
    board = rules.board
    for row in (row for axis in board.axes for row in board.rows(axis)):
        cells = [cell for cell in row if cell & used]
        for start in range(max(len(cells) - length, 0) + 1 if cells else 0):
            yield cells[start : start + length]
    for centre in each(used):
        away = {cell: round(dist(board.place(centre), board.place(cell)), 2) for cell in each(used)}
        beyond = sorted([*away.values(), *[float("inf")] * length])[length]
        yield [cell for cell in away if away[cell] < beyond] or [centre]
