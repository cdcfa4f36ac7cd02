"""Reading what people type."""

import unicodedata

_DASHES = "\N{HYPHEN}\N{FIGURE DASH}\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}"
_PLAIN = str.maketrans(dict.fromkeys(_DASHES, "-") | {"\N{MULTIPLICATION SIGN}": "x"})


def fold(text: str) -> str:
    """One spelling for all the ways to type a name: any case, width, dash or accent form."""
    if text.isascii():
        return text.strip().lower()
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    caseless = unicodedata.normalize("NFKC", visible).casefold()
    return unicodedata.normalize("NFKC", caseless).translate(_PLAIN).strip()
