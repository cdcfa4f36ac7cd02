"""Undo and saving restore everything."""

import json
from typing import Any

from pegbox import Game, Match, PegboxError
from pegbox_kit.checks.flaws import FlawError
from pegbox_kit.checks.snapshots import snapshot
from pegbox_kit.checks.trials import Trial, sample

# Loading replays the match, so a long one is saved less often: about this many moves' worth.
_MOVES_REPLAYED, _MOVES_REPLAYED_AT_THE_END = 10, 400


def check_saving(trial: Trial) -> None:
    game, match = trial.game, trial.match
    before = _everything(game, match)
    for text in sample(match.legal(), 1, trial.chance()):
        try:
            match.play(text)
        except Exception:
            break  # the fault lies in the next position, and is reported with its moves
        match.undo()
        if part := _difference(before, _everything(game, match)):
            raise FlawError(
                f"after {text} and an undo, the {part} is not as it was",
                "Keep all that changes in the state: nothing in globals or on the rules.",
            )
    allowance = _MOVES_REPLAYED_AT_THE_END if match.outcome else _MOVES_REPLAYED
    if trial.chance().below(1 + len(trial.moves) // allowance):
        return
    fix = (
        "A saved match holds the options, the draws of `start` and the steps. Let the rules "
        "depend on nothing else, and leave the options as they were given."
    )
    record = json.loads(json.dumps(match.to_record()))
    try:
        loaded = Match.from_record(record, game.load(**record["options"]))
    except PegboxError as error:
        raise FlawError(f"the saved match does not load: {error}", fix) from None
    if part := _difference(before, _everything(game, loaded)):
        raise FlawError(f"after saving and loading, the {part} is not as it was", fix)


def _everything(game: Game, match: Match[Any]) -> dict[str, object]:
    try:
        picture = game.render(match.view(match.turn))
    except Exception:
        picture = None  # the check of the drawing reports it
    return {
        "choice of options": match.rules.options,
        "state": snapshot(match.state),
        "list of moves": match.legal(),
        "history": match.history,
        "outcome": match.outcome,
        "picture": picture,
    }


def _difference(before: dict[str, object], after: dict[str, object]) -> str | None:
    return next((part for part in before if before[part] != after[part]), None)
