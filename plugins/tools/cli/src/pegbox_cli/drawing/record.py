"""A recorded game: its last position, its moves, and what else its file says."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

import pegbox
from pegbox_cli.drawing.picture import Picture, new_console
from pegbox_cli.drawing.words import callings, turns
from pegbox_cli.streams import printable


def print_record(match: pegbox.Match[Any]) -> None:
    """Print a match. Its moves are in the form that `--moves` takes."""
    view, console = match.view(match.turn), new_console()
    console.print(Picture(view, callings(match), is_record=True), crop=False)
    played = (steps for seat, steps in turns(view, aid=False) if seat != pegbox.CHANCE)
    if listed := " ".join(f"{n}.{','.join(steps)}" for n, steps in enumerate(played, 1)):
        console.print(printable(listed))
    for heading, text in _remarks(match.info, len(view.history)):
        console.print(Text.assemble((f"{printable(heading)}: ", "dim"), printable(text, keep="\n")))
    console.print()


def _remarks(info: dict[str, Any], steps: int) -> Iterator[tuple[str, str]]:
    """A file can hold anything under these keys, so whatever has another shape is passed over."""
    tags, result, comments, notes = map(info.get, ("tags", "result", "comments", "notes"))
    found = list(tags.items()) if isinstance(tags, dict) else []
    if isinstance(result, dict) and result.get("step") == steps:
        found.append(("Recorded result", result.get("text")))
    if isinstance(comments, dict):
        found += ((f"After step {step}", text) for step, text in comments.items())
    if isinstance(notes, list):
        found += (("Note", text) for text in notes)
    return ((str(heading), text) for heading, text in found if text and isinstance(text, str))
