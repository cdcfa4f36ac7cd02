"""The commands that bring an outside engine to a view's position."""

from collections.abc import Iterable
from typing import Any

import pegbox
from pegbox_bots.gtp.connection import Connection, EngineError

COLOURS = ("black", "white")
CENTRE_STEPS = 4  # of Reversi's free opening
_KGS_RULES = {
    "japanese": "japanese",
    "korean": "japanese",
    "chinese": "chinese",
    "aga": "aga",
    "new-zealand": "new_zealand",
}


def go_script(view: pegbox.View[Any], engine: Connection) -> list[str]:
    options = view.rules.options
    script = ["set_game Go"] if "set_game" in engine.commands else []
    if options.get("ruleset") in _KGS_RULES and "kgs-rules" in engine.commands:
        script.append(f"kgs-rules {_KGS_RULES[str(options['ruleset'])]}")
    script += [f"boardsize {options['size']}", "clear_board", f"komi {options['komi']:g}"]
    first = pegbox.Match(view.rules, setup=view.setup).view(None)
    start = first.pieces
    is_handicap = len(start) > 1 and "white" not in start.values() and first.turn == 1
    if is_handicap and "set_free_handicap" in engine.commands:
        script.append(f"set_free_handicap {' '.join(start)}")
    else:  # every chain of a set-up has a liberty, so no order of placing captures
        script += [f"play {colour} {point}" for point, colour in start.items()]
    return script + _plays(view.history)


def reversi_script(view: pegbox.View[Any], engine: Connection) -> list[str]:
    rules = view.rules
    script = ["set_game Othello"] if "set_game" in engine.commands else []
    script += [f"boardsize {rules.options['size']}", "clear_board"]
    match = pegbox.Match(rules, setup=view.setup)
    skipped = CENTRE_STEPS if has_free_opening(view) else 0
    for step in view.history[:skipped]:
        match.play(step.text)
    start = match.view(None)
    usual = pegbox.Match(pegbox.load(rules.id, **rules.options | {"opening": "othello"})).view(None)
    if (start.pieces, start.turn) != (usual.pieces, usual.turn):
        if "grhino-setup_board" not in engine.commands:
            raise EngineError(f"{engine.name} can start only as Othello does: -o opening=othello")
        signs = dict(zip(rules.colours, "XO", strict=True))
        pieces = {square: signs[colour] for square, colour in start.pieces.items()}
        board = "".join(pieces.get(square, "-") for square in rules.board.names(rules.board.cells))
        script.append(f"grhino-setup_board {board} {'XO'[start.turn or 0]}")
    return script + _plays(view.history[skipped:])


def has_free_opening(view: pegbox.View[Any]) -> bool:
    return view.rules.options.get("opening") == "free" and not view.setup


def _plays(steps: Iterable[pegbox.Step]) -> list[str]:
    """The steps but those of a count, which GTP does not know."""
    return [
        f"play {COLOURS[step.seat]} {step.text}"
        for step in steps
        if step.move and step.move.kind in (pegbox.PLACE, pegbox.PASS)
    ]
