"""A kind of move taken apart: its slots, and the block of numbers that its moves take."""

import itertools
import re
from collections.abc import Sequence
from math import prod
from typing import NamedTuple, TypeVar

from attrs import frozen

from pegbox.errors import RulesError
from pegbox.moves import CHOICE_SPAN, MOST_CHOICES, Kind
from pegbox.subsets import ways
from pegbox.text import fold

Text = TypeVar("Text", bound=str)

SLOT = re.compile(r"\{([^{}]*)\}")
_RANGE = re.compile(r"(\d+)\.\.(\d+)")
_MOST_COMBINATIONS = 1 << 24  # searches keep a table with a place for each move


@frozen
class Choice:
    """One choice slot. Its value, from `lowest` up, counts `unit` times in a move's `piece`."""

    words: tuple[str, ...]
    lowest: int
    size: int
    unit: int
    stride: int  # the combinations of the slots after it


@frozen
class Form:
    """How one kind of move is written. Its `template` takes the choices, then the targets."""

    kind: Kind
    template: str
    choices: tuple[Choice, ...]
    sources: int  # how many values each part can take
    targets: int
    first: int
    end: int
    has_source: bool
    target_slots: int  # with several, a move's target is a set of so many cells

    @property
    def combinations(self) -> int:
        """How many ways there are to fill the choice slots."""
        return prod(choice.size for choice in self.choices)

    def combination(self, piece: int) -> int:
        """The number, counted from 0, of the choices in a move's `piece`."""
        number = 0
        for choice in self.choices:
            value = piece // choice.unit % CHOICE_SPAN if len(self.choices) > 1 else piece
            number += (value - choice.lowest) * choice.stride
        return number

    def piece(self, combination: int) -> int:
        """The reverse of `combination`."""
        piece = 0
        for choice in self.choices:
            piece += (combination // choice.stride % choice.size + choice.lowest) * choice.unit
        return piece

    def words(self, piece: int) -> tuple[str, ...]:
        """The word in each choice slot. Raises `RulesError` if the kind has no such `piece`."""
        number = self.combination(piece)
        if self.piece(number) != piece:
            cure = "; make it with pegbox.choices" if len(self.choices) > 1 else ""
            raise RulesError(f"the kind of move {self.kind!r} has no piece {piece}{cure}")
        return tuple(c.words[number // c.stride % c.size] for c in self.choices)


class Parts(NamedTuple):
    """Every move taken apart. Each attribute has an entry for each move's number.

    Attributes:
        kind: the place of its kind among the rules' `kinds`.
        source: the `index` of its source, or -1 if it has none.
        target: the `index` of its target, or -1 if it has none or several.
        choice: a number from 0 for all the rest: its choice slots, and a set of targets.
    """

    kind: tuple[int, ...]
    source: tuple[int, ...]
    target: tuple[int, ...]
    choice: tuple[int, ...]


def parts_of(forms: Sequence[Form]) -> Parts:
    """The parts of all the moves of these forms, in the order of their numbers."""
    rows: list[tuple[int, int, int, int]] = []
    for kind, form in enumerate(forms):
        sets = 1 if form.target_slots == 1 else form.targets
        rows += (
            (kind, source, target, combination * sets + subset)
            for combination in range(form.combinations)
            for source in (range(form.sources) if form.has_source else (-1,))
            for target in (range(form.targets) if form.target_slots == 1 else (-1,))
            for subset in range(sets)
        )
    return Parts(*(tuple(row[column] for row in rows) for column in range(4)))


def form_of(kind: Kind, cells: int, first: int) -> Form:
    """The form of `kind` on a board of so many `cells`, numbered from `first` on."""
    slots = SLOT.findall(kind)
    listed = [_read_choice(kind, slot) for slot in slots if slot not in ("source", "target")]
    if len(listed) > MOST_CHOICES or slots.count("source") > 1 or len(kind.split()) != 1:
        raise RulesError(
            f"the kind of move {kind!r} may hold no spaces, one {{source}}, "
            f"and up to {MOST_CHOICES} choices such as {{a|b}} or {{1..6}}"
        )
    if re.search("[{}]", SLOT.sub("", kind)):
        raise RulesError(f"the kind of move {kind!r} has a brace without its partner")
    sizes = [len(words) for words, _ in listed]
    choices = tuple(
        Choice(words, lowest, len(words), CHOICE_SPAN**n, prod(sizes[n + 1 :]))
        for n, (words, lowest) in enumerate(listed)
    )
    has_source, target_slots = "source" in slots, slots.count("target")
    sources, targets = cells if has_source else 1, ways(cells, target_slots)
    count = prod(sizes) * sources * targets
    if len(choices) > 1 or target_slots > 1:
        _check_room(kind, choices, count)
    template = _template(kind, len(choices))
    end = first + count
    return Form(kind, template, choices, sources, targets, first, end, has_source, target_slots)


def distinct(texts: list[Text], what: str) -> list[Text]:
    """The texts, if a player can tell them apart by typing. Raises `RulesError`."""
    seen: dict[str, str] = {}
    for text in texts:
        if fold(text) in seen:
            raise RulesError(
                f"{what} {seen[fold(text)]!r} and {text!r} are typed alike, "
                "since a move may be in either letter case; give them different letters"
            )
        seen[fold(text)] = text
    return texts


def _read_choice(kind: Kind, slot: str) -> tuple[tuple[str, ...], int]:
    """A slot's words, and the value of the first."""
    if (numbers := _RANGE.fullmatch(slot)) and int(numbers[1]) <= int(numbers[2]):
        return tuple(map(str, range(int(numbers[1]), int(numbers[2]) + 1))), int(numbers[1])
    if "|" in slot:
        return tuple(distinct(slot.split("|"), f"in the kind of move {kind!r}, the choices")), 0
    raise RulesError(
        f"the kind of move {kind!r} has the unknown slot {{{slot}}}; a slot is "
        "{source}, {target} or a choice such as {a|b} or {1..6}. "
        "For a third cell, make the turn two steps"
    )


def _template(kind: Kind, choices: int) -> str:
    """The kind with numbers for fields: first its choices, and then its targets."""
    numbers = {False: itertools.count(), True: itertools.count(choices)}
    return SLOT.sub(
        lambda slot: (
            slot[0] if slot[1] == "source" else f"{{{next(numbers[slot[1] == 'target'])}}}"
        ),
        kind,
    )


def _check_room(kind: Kind, choices: tuple[Choice, ...], count: int) -> None:
    if count > _MOST_COMBINATIONS or any(c.lowest + c.size > CHOICE_SPAN for c in choices):
        raise RulesError(
            f"the kind of move {kind!r} may spell up to {_MOST_COMBINATIONS:,} moves, with each "
            f"choice below {CHOICE_SPAN:,}; make the turn two steps"
        )
