"""Portable Game Notation: the main line of each game, with its tags and comments."""

from pegbox.formats import Format
from pegbox_chess.pgn.reading import read, recognises
from pegbox_chess.pgn.writing import write

FORMAT = Format(
    name="chess-pgn",
    suffixes=(".pgn",),
    games=("chess",),
    recognises=recognises,
    read=read,
    write=write,
)
