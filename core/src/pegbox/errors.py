"""Errors whose text is fit to show to a person as it stands."""

from collections.abc import Iterable

_LONGEST_QUOTE = 40
_MOST_CHOICES = 16


class PegboxError(Exception):
    """The base of every error that bad input causes."""


class MoveError(PegboxError, ValueError):
    """A move, an undo or a resignation was refused. The match is unchanged."""


class OptionError(PegboxError, ValueError):
    """An option, a setting or a set-up is not one that the game or bot allows."""


class RecordError(PegboxError, ValueError):
    """A saved match or a game record cannot be read or written."""


class NotFoundError(PegboxError, LookupError):
    """No game, bot, format, seat or cell has that name."""


class RulesError(PegboxError):
    """A game's code breaks the contract of `Rules`. This one is for the game's author."""


def quoted(text: object) -> str:
    """Someone's input for a message: short, and with control characters spelled out."""
    try:
        shown = repr(text[: _LONGEST_QUOTE + 1] if isinstance(text, str) else text)
    except (ValueError, RecursionError):  # a number of thousands of digits, or a deep nest
        return f"a huge {type(text).__name__}"
    return shown if len(shown) <= _LONGEST_QUOTE + 2 else f"{shown[:_LONGEST_QUOTE]}..."


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """The message for a name that is not among `choices`, with the nearest of them."""
    import difflib  # slow to import, and only mistakes need it

    known = list(choices)
    message = f"there is no {what} {quoted(name)}"
    if nearest := difflib.get_close_matches(str(name)[:_LONGEST_QUOTE].casefold(), known, n=1):
        message += f" (did you mean {nearest[0]}?)"
    return f"{message}; choose from {some_of(known)}" if known else message


def some_of(choices: list[str]) -> str:
    """The choices in a row, cut short if they are many."""
    more = len(choices) - _MOST_CHOICES
    return ", ".join(choices[:_MOST_CHOICES]) + (f" and {more} more" if more > 0 else "")
