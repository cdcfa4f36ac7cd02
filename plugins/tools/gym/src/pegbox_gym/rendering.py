"""A match as text, SVG or pixels, as a spectator sees it."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import logger
from numpy.typing import NDArray

from pegbox import Match, NotFoundError, formats


def rendered(match: Callable[[], Match[Any]], mode: str | None) -> str | NDArray[np.uint8] | None:
    """What `render` gives in a `render_mode`."""
    if mode == "rgb_array":
        return _as_pixels(match())
    if mode == "svg":
        return match().view(None).scene().svg()
    if mode == "ansi":
        return _as_text(match())
    if mode == "human":
        print(_as_text(match()), end="\n\n")
    else:
        logger.warn("render() needs a render_mode, such as render_mode='ansi'")
    return None


def _as_text(match: Match[Any]) -> str:
    """The board with a letter for each colour, and what the players hold."""
    scene, seats = match.view(None).scene(), match.rules.seats
    letters = _letters([*scene.colours, *(piece.colour for piece in scene.pieces)])
    key = {letter: colour for colour, letter in letters.items()} if scene.cells else {}
    shown: dict[str, str] = {}
    for piece in scene.pieces:
        letter = piece.letter or letters[piece.colour]
        count = str(piece.count) if piece.count != 1 else ""
        shown[piece.cell] = shown.get(piece.cell, "") + count + letter
        key |= {letter: f"{piece.colour} {piece.kind}"} if piece.kind else {}
    signs = [(shown.get(spot.name, "."), spot.x, spot.y) for spot in scene.cells]
    signs += scene.labels
    left = min((x for _, x, _ in signs), default=0)
    rows: dict[float, str] = {}
    for text, x, y in sorted(signs, key=lambda sign: (round(sign[2], 2), sign[1])):
        row = rows.get(round(y, 2), "")
        rows[round(y, 2)] = row.ljust(round(4 * (x - left)) + 2 - len(text)) + text
    lines = [*rows.values(), ", ".join(f"{letter} {words}" for letter, words in key.items())]
    for tray in scene.trays:
        held = [piece.words for piece in tray.pieces] + [f"{tray.hidden} face down"] * (
            tray.hidden > 0
        )
        owner = "" if tray.seat is None else f"{seats[tray.seat]}'s "
        lines.append(f"{owner}{tray.label}: {', '.join(held)}")
    lines += [f"{seats[h.seat]}: {h.count} {h.colour} {h.label}" for h in scene.hands]
    lines += [f"{seats[score.seat]}: {score.points:g} points" for score in scene.scores]
    return "\n".join(filter(None, [*lines, scene.prompt]))


def _letters(colours: list[str]) -> dict[str, str]:
    letters: dict[str, str] = {}
    for colour in dict.fromkeys(colours):
        free = (c for c in colour.upper() if c.isalnum() and c not in letters.values())
        letters[colour] = next(free, "?")
    return letters


def _as_pixels(match: Match[Any]) -> NDArray[np.uint8]:
    """The picture in red, green and blue. It is square, so that the frames of a video agree."""
    write = next((form.write for form in formats.installed() if form.name == "png"), None)
    if write is None:
        raise NotFoundError("rgb_array needs the pictures of pegbox-formats: install that")
    from PIL import Image, ImageOps

    picture = Image.open(io.BytesIO(write([match]).data)).convert("RGB")
    return np.array(
        ImageOps.pad(picture, (640, 640), color=tuple(np.array(picture)[0, 0].tolist()))
    )
