"""Each file of weights that a game ships is whole, and still fits the rules."""

from functools import lru_cache

from pegbox import Game, OptionError, RecordError
from pegbox_kit.checks.flaws import FlawError
from pegbox_kit.checks.trials import Trial


def check_weights(trial: Trial) -> None:
    if trial.game.weights:
        _check_once(trial.game)


@lru_cache(maxsize=1)  # the files do not depend on the trial
def _check_once(game: Game) -> None:
    from pegbox_bots.learning.weights import WeightsFile  # NumPy is slow to import

    fix = "Make the file anew with `pegbox train`, or take it out of the game's `weights`."
    for path in game.weights:
        try:
            file = WeightsFile.read(path)
            file.learned_for(game.load(**file.header.subject.options))
        except RecordError as error:
            raise FlawError(str(error), fix, board="") from None
        except OptionError as error:
            raise FlawError(f"{path}: {error}", fix, board="") from None
