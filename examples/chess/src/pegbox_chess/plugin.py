"""The hook that offers PGN."""

from typing import TYPE_CHECKING

import pegbox as pb

if TYPE_CHECKING:
    from pegbox.formats import Format


@pb.hookimpl(tryfirst=True)  # the PGN of other games takes any file that shows no sign of chess
def pegbox_formats() -> list["Format"]:
    from pegbox_chess.pgn import FORMAT

    return [FORMAT]
