"""Finding an author's own SVG for pieces and board. `pegbox.svg` makes it safe to show."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from attrs import evolve

from pegbox.errors import RulesError
from pegbox.pieces import Piece

ArtSource: TypeAlias = str | os.PathLike[str] | Mapping[str, str]


def read_art(source: ArtSource) -> Mapping[str, str]:
    """The text of each drawing by its key. Raises `RulesError` if a folder cannot be read."""
    if isinstance(source, Mapping):
        return {_key(name): text for name, text in source.items()}
    return _read_folder(Path(source))


def with_art(pieces: Iterable[Piece], art: Mapping[str, str]) -> tuple[Piece, ...]:
    """The pieces, each with the key of the drawing that suits it best, if there is one."""
    return tuple(evolve(piece, art=_best_key(piece, art)) for piece in pieces)


def _best_key(piece: Piece, art: Mapping[str, str]) -> str:
    names = [f"{piece.colour} {piece.kind}", piece.kind]
    if piece.shape in ("card", "die"):
        names.insert(0, piece.cell if piece.shape == "card" else f"die {piece.text}")
    keys = (key for key in map(_key, [piece.art, *names]) if key in art and key != "board")
    return next(keys, "")


@lru_cache(maxsize=64)
def _read_folder(folder: Path) -> Mapping[str, str]:
    try:
        files = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".svg")
        return {_key(path.stem): path.read_text(encoding="utf-8-sig") for path in files}
    except (OSError, UnicodeError) as error:
        raise RulesError(f"the art in {folder} cannot be read: {error}") from None


def _key(name: str) -> str:
    return "-".join(name.lower().split())
