"""Phrases that several commands use."""

from collections.abc import Iterable, Sequence

from pegbox_cli.streams import printable

_LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    """Someone's input, short enough for a message."""
    return f"'{printable(text[:_LONGEST_QUOTE])}{'...' if text[_LONGEST_QUOTE:] else ''}'"


def nearest(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` is most likely a typo for."""
    import difflib  # slow to import, and only mistakes need it

    return next(iter(difflib.get_close_matches(name[:_LONGEST_QUOTE].casefold(), choices)), None)


def unknown(what: str, name: str, choices: Sequence[str]) -> str:
    """The message for a name that is not among `choices`."""
    guess = nearest(name, choices)
    question = f" (did you mean {guess}?)" if guess else ""
    return f"there is no {what} {quoted(name)}{question}; choose from {', '.join(choices)}"


def sentence(text: str) -> str:
    """`text` with a full stop. Its first letter stays as it is, since it may name a cell."""
    return text if text.endswith((".", "?", "!")) else f"{text}."


def spelled(value: object) -> str:
    """An option's value as it is typed."""
    if isinstance(value, float):
        return f"{value:g}"
    return str(value).lower() if isinstance(value, bool) else str(value)
