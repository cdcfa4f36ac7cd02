"""Options: declared once on the rules, then checked, parsed and described from that."""

import math
from collections.abc import Sequence
from functools import lru_cache
from numbers import Real
from typing import Any, TypeAlias, TypeVar

import attrs
from attrs import frozen

from pegbox.errors import OptionError, RulesError
from pegbox.text import fold, quoted

T = TypeVar("T")
Value: TypeAlias = bool | int | float | str
"""What an option can hold."""

_KEY = "pegbox.option"
_UNCOLLECTED = type(attrs.field())  # what a field remains in a class that attrs never saw
_YES_OR_NO = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


@frozen
class Between:
    """A range of numbers for `option`, both ends included. Make one with `between`."""

    low: float
    high: float


def between(low: float, high: float) -> Between:
    """Allow any number from `low` to `high`: whole numbers, unless the default is a float."""
    return Between(low, high)


@frozen
class Option:
    """One option of a game. It has either `choices`, or a `minimum` and a `maximum`."""

    name: str
    default: Value
    help: str
    choices: tuple[Value, ...] = ()
    minimum: float | None = None
    maximum: float | None = None

    @property
    def allowed(self) -> str:
        """The valid values, in words."""
        if not self.choices:
            whole = "" if isinstance(self.default, float) else "whole "
            return f"a {whole}number from {self.minimum:.15g} to {self.maximum:.15g}"
        *others, last = map(_spelled, self.choices)
        return f"{', '.join(others)} or {last}" if others else last

    def read(self, given: object) -> Value:
        """The valid value that `given` is or spells. Raises `OptionError`."""
        if isinstance(given, str | Real) and (value := self._find(_spelled(given))) is not None:
            return value
        raise OptionError(f"{self.name} must be {self.allowed}, not {quoted(given)}")

    def _find(self, text: str) -> Value | None:
        if isinstance(self.default, bool):
            return _YES_OR_NO.get(text)
        if self.minimum is None or self.maximum is None:
            return next((choice for choice in self.choices if _spelled(choice) == text), None)
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            return None
        if not (math.isfinite(number) and self.minimum <= number <= self.maximum):
            return None
        if isinstance(self.default, float):
            return number
        return int(number) if number.is_integer() else None


def option(default: T, allowed: Between | Sequence[T] | None = None, help: str = "") -> T:
    """A field of the rules that is an option.

    Args:
        default: its value unless another is given. Its type is the option's.
        allowed: `between(low, high)` or the list of choices; a yes-or-no option needs neither.
        help: a few words for the list of options.

    Raises:
        TypeError: if `allowed` is missing.
        RulesError: if the default is not allowed.
    """
    declared: dict[str, Any] = {"default": default, "help": help}
    if isinstance(allowed, Between):
        declared |= {"minimum": allowed.low, "maximum": allowed.high}
    elif isinstance(allowed, str):
        raise TypeError("an option takes its range or choices second; name the text as help=")
    elif allowed is not None:
        declared["choices"] = tuple(allowed)
    elif isinstance(default, bool):
        declared["choices"] = (False, True)
    else:
        raise TypeError("an option needs between(low, high) or a list of choices")

    try:
        Option("an option's default", **declared).read(default)
    except OptionError as error:
        raise RulesError(str(error)) from None

    def read(given: object, field: "attrs.Attribute[Any]") -> Value:
        return Option(field.name, **declared).read(given)

    field: T = attrs.field(
        default=default,
        converter=attrs.Converter(read, takes_field=True),
        metadata={_KEY: declared},
    )
    return field


@lru_cache(maxsize=256)
def options_of(rules: type) -> tuple[Option, ...]:
    """The options that a class of rules declares. Raises `RulesError`."""
    for kind in rules.__mro__:
        if any(isinstance(value, _UNCOLLECTED) for value in vars(kind).values()):
            raise RulesError(
                f"{kind.__name__} has options, so it needs the decorator @attrs.frozen"
            )
    fields = attrs.fields(rules) if attrs.has(rules) else ()
    options = tuple(Option(f.name, **f.metadata[_KEY]) for f in fields if _KEY in f.metadata)
    for name in (option.name for option in options):
        if name != name.lower().lstrip("_"):  # nobody could set it with -o
            raise RulesError(
                f"name the option {rules.__name__}.{name} in lower case, starting with a letter"
            )
    return options


def _spelled(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 64:
        return "inf"  # beyond every range, and perhaps too long for str()
    return fold(str(value))
