"""Phrases that several commands use."""


def sentence(text: str) -> str:
    """`text` with a full stop. Its first letter stays as it is, since it may name a cell."""
    return text if text.endswith((".", "?", "!")) else f"{text}."


def spelled(value: object) -> str:
    """An option's value as it is typed."""
    if isinstance(value, float):
        return f"{value:g}"
    return str(value).lower() if isinstance(value, bool) else str(value)
