"""The checks, in the order in which they run."""

from collections.abc import Callable

from attrs import frozen

from pegbox_kit.checks import advice, basics, drawing, lessons, moving, saving, secrets, weights
from pegbox_kit.checks.trials import Trial


@frozen
class Check:
    """One promise that a game must keep.

    Attributes:
        inspect: raises if the promise is broken at the end of a trial.
        is_basic: whether the other checks are pointless while this one fails. A basic check
            reads the bare states, so it can find the cause of a crash.
        is_cheap: whether to run it in every position, however long the match.
    """

    name: str
    promise: str
    inspect: Callable[[Trial], None]
    is_basic: bool = False
    is_cheap: bool = False
    needs_secrets: bool = False


CHECKS = (
    Check("seats", "turns and outcomes name real seats", basics.check_seats, True, True),
    Check(
        "ending",
        "a running game has a move, a finished one has none, and games end",
        basics.check_ending,
        is_basic=True,
        is_cheap=True,
    ),
    Check("purity", "old states stay as they are; one seed, one game", basics.check_purity, True),
    Check("moves", "listed moves are distinct and playable; others not", moving.check_moves, True),
    Check("saving", "undo and saving restore everything", saving.check_saving),
    Check("drawing", "every position is drawn for every seat", drawing.check_drawing),
    Check("clicking", "every move can be made by clicking", drawing.check_clicking),
    Check(
        "imagining",
        "imagined states agree with the view",
        secrets.check_imagining,
        needs_secrets=True,
    ),
    Check(
        "secrets",
        "no view, scene, history or error reveals a secret",
        secrets.check_secrets,
        needs_secrets=True,
    ),
    Check("advice", "the advice for bots gives numbers and legal moves", advice.check_advice),
    Check("weights", "each file of weights is whole, and fits the rules", weights.check_weights),
    Check("lessons", "each lesson loads, and its solution achieves it", lessons.check_lessons),
    # Each run puts its own `EngineCheck` here, which keeps the compiled code.
    Check("engine", "the compiled engine agrees with Python", lambda trial: None),
)
BY_NAME = {check.name: check for check in CHECKS}
