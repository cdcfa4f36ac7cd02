"""Which field of a `Layout` fills which plane. Machine code reads a state through these."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import frozen
from numpy.typing import NDArray

from pegbox import Field, Layout, RulesError, each
from pegbox_gym.features import LARGEST_NUMBER, Part, clipped, leaves
from pegbox_gym.planes import Planes

if TYPE_CHECKING:
    from pegbox_gym.encoder import Encoder

Place: TypeAlias = tuple[int, int]
Choices: TypeAlias = tuple[tuple[Field, int], ...]
"""The alternatives that a state must hold to have some field."""

_NUMBERS = ("cells", "number", "flag", "float")


@frozen
class SetOfCells:
    field: Field
    plane: int

    def write(self, encoder: "Encoder", state: Any, out: NDArray[Any]) -> None:
        encoder.show(self.plane, self.field.of(state), out)


@frozen
class Number:
    field: Field
    plane: int

    def write(self, encoder: "Encoder", state: Any, out: NDArray[Any]) -> None:
        low, high = encoder.planes.bounds[self.plane]
        encoder.fill(self.plane, clipped(float(self.field.of(state)), low, high), out)


@frozen
class LooseConstant:
    """None, an enum's member or a tuple's length."""

    choices: Choices
    place: Place
    number: float

    def write(self, encoder: "Encoder", state: Any, out: NDArray[Any]) -> None:
        if _holds(state, self.choices):
            encoder.put(self.place, self.number, out)


@frozen
class LooseText:
    choices: Choices
    field: Field
    places: tuple[Place, ...]

    def write(self, encoder: "Encoder", state: Any, out: NDArray[Any]) -> None:
        if _holds(state, self.choices):
            if self.field.of(state) == len(self.places):
                raise RulesError("a state holds a text that no sample had; annotate it as Literal")
            encoder.put(self.places[self.field.of(state)], 1.0, out)


@frozen
class LooseNumber:
    """A large whole number is taken for a set, with one of `bit_places` for each of its bits."""

    choices: Choices
    field: Field
    place: Place
    bit_places: tuple[Place, ...]

    def write(self, encoder: "Encoder", state: Any, out: NDArray[Any]) -> None:
        if _holds(state, self.choices):
            number, most = self.field.of(state), float(LARGEST_NUMBER)
            if self.bit_places and number > LARGEST_NUMBER:
                for bit in each(number):
                    encoder.put(self.bit_places[bit.bit_length() - 1], 1.0, out)
            else:
                encoder.put(self.place, clipped(float(number), -most, most), out)


Source: TypeAlias = SetOfCells | Number | LooseConstant | LooseText | LooseNumber


def sources_of(planes: Planes, layout: Layout[Any]) -> Iterator[Source]:
    """The sources of all planes but the pieces' and the seats'. Raises `RulesError`."""
    if (features := planes.features) is None:
        return
    found = list(_fields_under(layout.root, ()))

    def fields_of(part: Part, kinds: tuple[str, ...]) -> list[Field]:
        fields = [field for field, _ in found if _part(field) == part]
        if not fields or any(field.kind not in kinds for field in fields):
            raise RulesError(f"`{part.name}` is not always what its annotation says")
        return fields  # of several, all but one give zero

    for plane, part in enumerate(features.cells, planes.first_set):
        for field in fields_of(part, ("cells", "counts", "number", "flag")):
            yield SetOfCells(field, plane)
    for plane, part in enumerate(features.numbers, planes.first_number):
        yield from (Number(field, plane) for field in fields_of(part, _NUMBERS))
    for part in features.loose:
        for field, choices in found:
            if _part(field).keys[: len(part.keys)] == part.keys:
                yield from _loose_sources(planes, field, choices)


def _loose_sources(planes: Planes, field: Field, choices: Choices) -> Iterator[Source]:
    """What `leaves` gives for the value of a field, without the fields inside it."""
    name, place_of = _part(field).name, planes.place_of
    if field.kind in _NUMBERS:
        bits = range(1, field.high.bit_length() + 1) if field.high > LARGEST_NUMBER else ()
        places = tuple(place_of(f"{name}&{bit}") for bit in bits)
        yield LooseNumber(choices, field, place_of(name), places)
    elif field.kind == "text":
        names = (leaf for text in field.choices for leaf, _ in leaves(name, text))
        yield LooseText(choices, field, tuple(map(place_of, names)))
    elif field.kind == "constant":
        for leaf, number in leaves(name, field.form):
            yield LooseConstant(choices, place_of(leaf), float(number))
    elif isinstance(field.form, tuple):
        yield LooseConstant(choices, place_of(f"len({name})"), float(len(field.parts)))
    elif not field.parts:
        for leaf, number in leaves(name, field.form()):
            yield LooseConstant(choices, place_of(leaf), float(number))


def _fields_under(field: Field, choices: Choices) -> Iterator[tuple[Field, Choices]]:
    """A field and all inside it, with each choice replaced by its alternatives."""
    if field.kind != "choice":
        yield field, choices
    for index, part in enumerate(field.parts):
        inner = (*choices, (field, index)) if field.kind == "choice" else choices
        yield from _fields_under(part, inner)


def _part(field: Field) -> Part:
    return Part(tuple(key for _, key in field.path))


def _holds(state: Any, choices: Choices) -> bool:
    return all(field.of(state) == index for field, index in choices)
