"""How things look, from 256 colours and Unicode down to plain ASCII."""

from collections.abc import Iterable
from itertools import chain, cycle
from string import ascii_uppercase

from attrs import evolve, frozen
from rich.console import Console
from rich.text import Text

import pegbox
from pegbox_cli.streams import printable


@frozen
class Look:
    """A colour of piece: its letter, its ink among 16 and 256 colours, and its zone's tint."""

    letter: str
    basic: str
    ink: str
    tint: str
    disc: str = "●"


@frozen
class Surface:
    """The colours of the board itself."""

    background: str | None = None
    chequer: str = ""
    frame: str = ""
    line: str = ""
    label: str = ""
    faint: str = ""
    accent: str = ""
    highlight: str = ""
    dark: str = ""
    light: str = ""


def _inks(*numbers: int) -> list[str]:
    return [f"color({number})" for number in numbers]


_WOOD = Surface(*_inks(179, 179, 94, 94, 52, 94, 160, 71, 137, 180))
_SLATE = Surface(*_inks(235, 236, 137, 242, 180, 246, 222, 96, 237, 240))
_BASIC = Surface(line="dim", label="bold", faint="dim", accent="bold")

_LOOKS = {
    "black": Look("X", "default", "color(253)", "color(16)", "○"),  # a ring, on a dark board
    "white": Look("O", "default", *_inks(231, 240)),
    "red": Look("R", "bright_red", *_inks(203, 52)),
    "blue": Look("B", "bright_blue", *_inks(39, 17)),
    "yellow": Look("Y", "yellow", *_inks(226, 58)),
    "green": Look("G", "green", *_inks(77, 22)),
    "plain": Look("?", "default", *_inks(180, 238)),
}
_ON_WOOD = {
    "black": Look("X", "default", *_inks(16, 137)),
    "white": Look("O", "default", *_inks(231, 223)),
}
_SPARE_LOOKS = {
    "orange": Look("", "yellow", *_inks(208, 94)),
    "purple": Look("", "magenta", *_inks(135, 54)),
    "cyan": Look("", "cyan", *_inks(51, 23)),
    "pink": Look("", "bright_magenta", *_inks(218, 89)),
    "brown": Look("", "red", *_inks(130, 58)),
    "grey": Look("", "default", *_inks(246, 238)),
}


class Theme:
    """The looks of one game's colours on one console.

    Attributes:
        painted: whether the board has a background and the pieces are discs. Otherwise pieces
            are letters, so that nothing depends on colour.
    """

    def __init__(self, console: Console, colours: Iterable[str]) -> None:
        names = list(dict.fromkeys(colours))
        self.unicode = not console.options.ascii_only
        self.coloured = console.color_system is not None and not console.no_color
        has_256 = self.coloured and console.color_system in ("256", "truecolor")
        self.painted = has_256 and self.unicode
        is_wood = self.painted and set(names) <= set(_ON_WOOD)
        self.surface = _WOOD if is_wood else _SLATE if self.painted else _BASIC
        self._looks = _assign(names, _ON_WOOD if is_wood else _LOOKS)

    def sign(self, unicode: str, plain: str) -> str:
        """The first spelling if the console can show it, or else the second."""
        return unicode if self.unicode else plain

    def ink(self, colour: str) -> str:
        """The style for things of this colour."""
        look = self._looks[colour]
        return look.ink if self.painted else f"bold {look.basic}" if self.coloured else ""

    def tint(self, colour: str) -> str:
        """The background of a zone or of territory."""
        return self._looks[colour].tint

    def piece(self, colour: str) -> str:
        """The character for a piece."""
        return self._looks[colour].disc if self.painted else self._looks[colour].letter

    def face(self, piece: pegbox.Piece) -> str:
        """What stands for one piece of a kind, or a card or a die, and how it is turned."""
        if piece.shape in ("card", "die") and piece.text:
            has_suit = piece.sign and not self.unicode
            face = piece.text + (piece.cell[-1:] if has_suit else piece.sign)
        else:
            face = (piece.sign if self.painted else piece.letter) or self.piece(piece.colour)
        arrow = self.sign("↑↗→↘↓↙←↖", "^/>\\v/<\\")[round(piece.angle / 45) % 8]
        return printable(face) + (arrow if piece.angle else "")

    def stack(self, piece: pegbox.Piece) -> str:
        """A piece with its number, if there is more than one. A heap is only its number."""
        if piece.shape == "seed" and not piece.letter:
            return str(piece.count)
        if piece.count == 1:
            return self.face(piece)
        face = self.face(piece)  # a rank or a word would run on from the number
        return (
            f"{piece.count}{self.sign('·', '*') if len(face) > 1 or face.isdigit() else ''}{face}"
        )

    def small(self, colour: str) -> str:
        """The character for a piece's back and, where nothing can be tinted, for a zone."""
        return "▪" if self.painted else self._looks[colour].letter.lower()

    def sample(self, colour: str, back: str | None = None) -> Text:
        """A piece for use beside the board, on a patch of it so that it shows on any terminal."""
        text = Text.assemble((self.piece(colour), self.ink(colour)))
        if back:
            text.append(self.small(back), self.ink(back))
        if self.painted:
            return Text.assemble(" ", text, " ", style=f"on {self.surface.background}")
        return text


def _assign(names: list[str], known: dict[str, Look]) -> dict[str, Look]:
    """A look for each name. Strangers get a letter of their own, and the nearest or a spare ink."""
    looks = {name: known[name] for name in names if name in known}
    spare = cycle(
        [look for name, look in _SPARE_LOOKS.items() if name not in names] or _LOOKS.values()
    )
    for name in names:
        if name not in looks:
            taken = {look.letter for look in looks.values()}
            initials = (word[0] for word in reversed(name.upper().split()))
            wishes = chain(initials, name.upper(), ascii_uppercase)
            free = (a for a in wishes if a.isascii() and a.isalnum() and a not in taken)
            letter = next(free, "#")
            # A made-up ink says nothing about the name, so the letter stays in place of a disc.
            look = _SPARE_LOOKS.get(name) or evolve(next(spare), disc=letter)
            looks[name] = evolve(look, letter=letter)
    return looks
