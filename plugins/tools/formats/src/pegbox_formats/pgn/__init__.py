"""Portable Game Notation, for Othello and Morris. Other games are left to other formats."""

from pegbox.formats import Format
from pegbox_formats.pgn.games import GAMES, explains, recognises
from pegbox_formats.pgn.reading import read
from pegbox_formats.pgn.writing import write

FORMAT = Format(
    name="pgn",
    suffixes=(".pgn",),
    games=GAMES,
    recognises=recognises,
    read=read,
    read_as=read,
    explains=explains,
    write=write,
)
