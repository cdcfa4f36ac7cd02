"""Types of piece, for the `colours` of a game whose pieces are not all plain buttons."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import Literal, Self, TypeAlias, get_args

from pegbox.errors import RulesError
from pegbox.text import unknown

PieceShape: TypeAlias = Literal["button", "seed", "tile", "card", "die"]


class PieceType(str):
    """One of a game's `colours`. It is its own name, such as "white king", and says how it looks.

    Args:
        owner: the colour of its paint, or "" if it is nobody's.
        kind: what it is, such as "king" or "seed".
        letter: what stands for it in diagrams and in a terminal without colour.
        sign: what is written on it where the game has no art for it, such as "♚".
        shape: a tile fills its square, seeds lie in a heap, and a die shows its count as pips.
        length: how many edges it covers as a wall, going right or up from its own.

    Raises:
        RulesError: if it has neither owner nor kind, or an unknown shape, or an unfit letter.
    """

    owner: str
    kind: str
    letter: str
    sign: str
    shape: PieceShape
    length: int

    def __new__(
        cls,
        owner: str,
        kind: str = "",
        *,
        letter: str = "",
        sign: str = "",
        shape: PieceShape = "button",
        length: int = 1,
    ) -> Self:
        if not (owner or kind):
            raise RulesError('a PieceType needs an owner or a kind, as in PieceType("", "seed")')
        if shape not in get_args(PieceShape):
            raise RulesError(unknown("shape of piece", shape, get_args(PieceShape)))
        if not re.fullmatch(r"[!-~]{0,3}", letter):
            raise RulesError(f"a letter is up to 3 ASCII characters; make {letter!r} the sign")
        self = super().__new__(cls, f"{owner} {kind}".strip())
        self.owner, self.kind, self.letter, self.sign = owner, kind, letter, sign or letter
        self.shape, self.length = shape, length
        return self


def piece_types(
    owners: Sequence[str], kinds: Mapping[str, str], *, shape: PieceShape = "button"
) -> tuple[PieceType, ...]:
    """A type for each kind of the first owner, then for each of the second, and so on.

    `kinds` gives each kind's letter, which a sign may follow: {"king": "K♚", "rook": "R"}. Of two
    owners the first has capitals and the second small letters. Where that cannot tell all apart,
    the owner's initial comes first, as in "r9". Raises `RulesError` if two kinds share a letter.
    """
    letters = {kind: re.sub("[^!-~].*", "", text) for kind, text in kinds.items()}
    if len(set(letters.values()) - {""}) < len(letters):
        raise RulesError('each kind needs a letter of its own, as in {"king": "K", "knight": "N"}')
    has_cases = len(owners) == 2 and all(letter.isupper() for letter in letters.values())
    types = []
    for initial, owner in zip(_initials(owners), owners, strict=True):
        for kind, letter in letters.items():
            sign = kinds[kind].removeprefix(letter).strip() or letter
            if has_cases:
                letter = letter if owner == owners[0] else letter.lower()
            elif len(owners) > 1:
                letter = initial + letter
            types.append(PieceType(owner, kind, letter=letter, sign=sign, shape=shape))
    return tuple(types)


def paint_of(colour: str) -> str:
    """The colour that a type of piece is painted in."""
    return (colour.owner or "plain") if isinstance(colour, PieceType) else colour


def _initials(names: Sequence[str]) -> list[str]:
    found: list[str] = []
    for name in names:
        wishes = [*re.findall("[a-z]", name.lower()), *ascii_lowercase]
        found.append(next(letter for letter in wishes if letter not in found))
    return found
