"""Errors whose text is fit to show to a person as it stands."""

# These three are also known by their paths here.
from pegbox.text import quoted as quoted
from pegbox.text import some_of as some_of
from pegbox.text import unknown as unknown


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
