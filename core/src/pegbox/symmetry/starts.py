"""Making the state from which the image of a game is played. Rules have no method for that."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_args

import attrs

from pegbox.cells import Cells, each
from pegbox.chance import Chance
from pegbox.counts import Counts
from pegbox.errors import OptionError
from pegbox.packing import annotations_of
from pegbox.rules import Rules
from pegbox.symmetry.permutation import Symmetry


def start_images(
    rules: Rules[Any], starts: list[Any], may_move: bool
) -> Iterator[Callable[[Rules[Any], Symmetry, Any], Any]]:
    """Functions that may give a start's image: the start itself, and then one that is moved."""
    yield lambda rules, symmetry, start: start
    if any(start != starts[0] for start in starts):
        yield lambda rules, symmetry, start: _with_cells_moved(symmetry, start)
    if may_move:
        yield _arranged_start


def image_of(symmetry: Symmetry, pieces: Cells | Counts) -> Cells | Counts:
    """Where an entry of `Rules.pieces` lands."""
    if isinstance(pieces, Counts):
        return Counts(tuple(map(symmetry.image, pieces._digits)))
    return symmetry.image(pieces)


def arranged_image(rules: Rules[Any], symmetry: Symmetry, state: Any) -> Any:
    """The set-up with the image of a state's pieces. Raises what `arrange` does."""
    pieces = tuple(image_of(symmetry, entry) for entry in rules.pieces(state, None))
    return rules.arrange(pieces, rules.turn(state))


def scattered(rules: Rules[Any], state: Any, chance: Chance) -> Any:
    """A set-up with a state's pieces on random cells of their sort. Raises `OptionError`."""
    board = rules.board
    cells = list(range(len(board)))
    for sort in (board.squares, board.edges, board.cards):
        indices = [board.index(cell) for cell in each(sort)]
        for done, index in enumerate(indices):
            other = indices[chance.below(done + 1)]
            cells[index], cells[other] = cells[other], cells[index]
    setup = arranged_image(rules, Symmetry(rules, tuple(cells)), state)
    unmoved = Symmetry(rules, tuple(range(len(board))))
    if rules.turn(state) < 0 or arranged_image(rules, unmoved, setup) != setup:
        raise OptionError("the pieces do not tell the whole of this state")
    return setup


def _arranged_start(rules: Rules[Any], symmetry: Symmetry, start: Any) -> Any:
    """A set-up serves only if it has lost nothing on the way, such as a right to castle."""
    image = arranged_image(rules, symmetry, start)
    for value, twin in zip(_values(start), _values(image), strict=True):
        if value != twin and not (type(value) is int and symmetry.image(value) == twin):
            raise OptionError("the set-up is not the image of the start")
    return image


def _values(value: Any) -> Iterator[Any]:
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)
    if isinstance(value, tuple | list | Mapping):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _values(part)
    else:
        yield value


def _holds_cells(annotation: Any) -> bool:
    return annotation == Cells or any(map(_holds_cells, get_args(annotation)))


def _with_cells_moved(symmetry: Symmetry, value: Any, is_cells: bool = False) -> Any:
    """A dealt state with the image of each field that is annotated as `Cells`."""
    cls: type = type(value)
    if attrs.has(cls):
        kinds = annotations_of(cls)
        fields = {
            field.alias: _with_cells_moved(
                symmetry, getattr(value, field.name), _holds_cells(kinds[field.name])
            )
            for field in attrs.fields(cls)
        }
        return cls(**fields)
    if isinstance(value, tuple):
        return tuple(_with_cells_moved(symmetry, part, is_cells) for part in value)
    return symmetry.image(value) if is_cells and type(value) is int else value
