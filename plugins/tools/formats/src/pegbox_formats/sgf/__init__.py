"""The Smart Game Format, for Go, Othello and Gomoku."""

from pegbox.formats import Format
from pegbox_formats.sgf.properties import GAMES
from pegbox_formats.sgf.reading import read
from pegbox_formats.sgf.trees import recognises
from pegbox_formats.sgf.writing import write

FORMAT = Format(
    name="sgf",
    suffixes=(".sgf",),
    games=tuple(GAMES.values()),
    recognises=recognises,
    read=read,
    read_as=read,
    write=write,
)
