"""Texts and members of enums as numbers, which are the same in every process."""

from enum import Enum
from functools import lru_cache
from hashlib import blake2b

from pegbox.search import fingerprint

_texts: dict[int, str] = {}


@lru_cache(maxsize=4096, typed=True)
def code_of(text: str | Enum, *, keep: bool = True) -> int:
    """63 bits that stand for a text or a member. The low 32 are its fingerprint.

    With `keep`, `text_with` finds the text for as long as the process lives.
    """
    name = f"{type(text).__module__}.{type(text).__qualname__} {text!r}"
    digest = int.from_bytes(blake2b(name.encode(), digest_size=4).digest()) >> 1
    code = digest << 32 | fingerprint(text) & 0xFFFFFFFF
    if keep and type(text) is str:
        _texts[code] = text
    return code


def text_with(code: int) -> str:
    """The text that `code_of` has kept for a code. Raises `KeyError`."""
    return _texts[code]
