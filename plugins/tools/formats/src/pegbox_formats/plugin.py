"""The hooks. Every command imports this module, so the formats are imported on demand."""

from typing import TYPE_CHECKING

import pegbox

if TYPE_CHECKING:
    from pegbox.formats import Format


@pegbox.hookimpl
def pegbox_formats() -> list["Format"]:
    """The formats, those with the surest signs first."""
    from pegbox_formats import gib, pgn, pictures, psq, sgf, transcript, wtb

    records = (wtb, gib, sgf, pgn, psq, transcript)
    return [*(module.FORMAT for module in records), *pictures.FORMATS]


@pegbox.hookimpl
def pegbox_commands() -> list[pegbox.Command]:
    """`pegbox convert`."""
    summary = "Write a record in another format, or as a picture."
    return [pegbox.Command("convert", summary, "pegbox_formats.convert:convert")]
