"""Playing seeded random matches, and inspecting their positions."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from pegbox import Chance, Game, MoveError, Rules
from pegbox_kit.checks.catalogue import BY_NAME, CHECKS, Check
from pegbox_kit.checks.engines import EngineCheck
from pegbox_kit.checks.flaws import FlawError, flaw_from
from pegbox_kit.checks.results import Failure, Result
from pegbox_kit.checks.shrinking import Shrinker
from pegbox_kit.checks.snapshots import snapshot
from pegbox_kit.checks.spread import spread
from pegbox_kit.checks.trials import Trial, sample

GAMES, POSITIONS = 20, 100
_OPTIONAL_PARTS = {"advice": "advice for bots", "weights": "weights", "lessons": "lessons"}
_MOST_MOVES = 10_000
_GAMES_PER_COMPILATION = 10


class Run:
    """One run of the checks, or of `only` some, on one game.

    Attributes:
        inspected: how many positions have had every check.
    """

    def __init__(self, game: Game, only: Collection[str] = (), *, games: int = GAMES) -> None:
        self.inspected = 0
        self._game, self._games = game, games
        self._engines = EngineCheck(most=1 + (games - 1) // _GAMES_PER_COMPILATION)
        self._has_secrets = game.rules.seen is not Rules.seen
        self._wanted = [check for check in CHECKS if not only or check.name in only]
        self._checks = [
            evolve(check, inspect=self._engines) if check.name == "engine" else check
            for check in CHECKS
            if check.is_basic
            or (check in self._wanted and (self._has_secrets or not check.needs_secrets))
        ]
        self._failures: dict[str, Failure] = {}

    def explore(
        self,
        options: Mapping[str, object],
        seed: int = 0,
        positions: int = POSITIONS,
        progress: Callable[[int], object] = lambda done: None,
    ) -> list[Result]:
        """Check random matches over a spread of the options that `options` leaves open."""
        variants = spread(self._game, options, seed)
        for number in range(self._games):
            walk = _walk(Trial(self._game, variants[number % len(variants)], seed + number))
            self._retrace(walk, positions)
            progress(number + 1)
            if self._blocker():
                break
        return self._results()

    def revisit(self, rules: Rules[Any], seed: int, moves: str) -> list[Result]:
        """Check the one position after `moves`. Raises `MoveError` if they do not lead anywhere."""
        trial = Trial(self._game, rules, seed)
        # On one line, so that a slip is not taken for a title.
        listed = [] if trial.crash else rules.notation.split(" ".join(moves.split()))
        for number, typed in enumerate(listed, 1):
            if trial.crash:
                break
            text = rules.notation.text(rules.notation.parse(typed))
            if text not in trial.legal():
                raise MoveError(f"move {number}, {text}, is not legal")
            trial.play(text)
        self._inspect(trial, self._checks, shrink=False)
        self.inspected += 1
        return self._results()

    def _retrace(self, walk: Trial, positions: int) -> None:
        """Play a match a second time, now that its length says which positions to dwell on."""
        chosen = _choose(walk, positions)
        cheap = [check for check in self._checks if check.is_cheap]
        trial = walk.again([])
        for step in range(len(walk.moves) + 1):
            self.inspected += step in chosen
            if self._inspect(trial, self._checks if step in chosen or trial.crash else cheap):
                if self._blocker():
                    return
                trial = trial.again(trial.moves)  # a failed check may have left it half undone
            if step < len(walk.moves):
                trial.play(walk.moves[step])
        if snapshot(trial.states[-1]) != snapshot(walk.states[-1]):
            flaw = FlawError(
                "the same seed and moves give two different games",
                "Draw only from `chance`, and keep nothing in globals or on the rules.",
            )
            self._failures["purity"] = Failure.of("purity", flaw, walk, whole_match=True)
        elif trial.legal():
            self._failures["ending"] = _endless(walk)

    def _inspect(self, trial: Trial, checks: Sequence[Check], *, shrink: bool = True) -> bool:
        """Note what is wrong with a position, and say whether anything is."""
        found = False
        for check in checks:
            if check.name in self._failures or (flaw := _flaw(check, trial)) is None:
                continue
            found, shortest = True, trial
            if shrink and trial.moves:
                shrinker = Shrinker(trial, flaw, partial(_flaw, check))
                shrinker.shrink()
                flaw, shortest = shrinker.flaw, trial.again(shrinker.moves)
            self._failures[check.name] = Failure.of(check.name, flaw, shortest)
            if check.is_basic:
                break
        return found

    def _blocker(self) -> str | None:
        return next((name for name in self._failures if BY_NAME[name].is_basic), None)

    def _results(self) -> list[Result]:
        shown = (c for c in CHECKS if c in self._wanted or c.name in self._failures)
        return [self._result(check) for check in shown]

    def _result(self, check: Check) -> Result:
        if failure := self._failures.get(check.name):
            return Result(check.name, "failed", failure=failure)
        if check.needs_secrets and not self._has_secrets:
            return Result(check.name, "skipped", "the game has no secrets")
        if check.name in _OPTIONAL_PARTS and not getattr(self._game, check.name):
            return Result(check.name, "skipped", f"the game has no {_OPTIONAL_PARTS[check.name]}")
        if blocker := self._blocker():
            return Result(check.name, "skipped", f"mend the failure of `{blocker}` first")
        if check.name == "engine" and (self._engines.obstacle or not self._engines.compared):
            why = self._engines.obstacle or "no compiling engine is installed"
            return Result(check.name, "skipped", f"the rules run in Python: {why}")
        return Result(check.name, "passed")


def _flaw(check: Check, trial: Trial) -> FlawError | None:
    if trial.crash and not check.is_basic:
        return None
    try:
        check.inspect(trial)
    except Exception as error:
        return flaw_from(error)
    # This is the last basic check, so none has found a deeper cause for the crash.
    return flaw_from(trial.crash) if trial.crash and check.name == "moves" else None


def _walk(trial: Trial) -> Trial:
    chance = Chance(trial.seed, stream=-1)
    most = max(_MOST_MOVES, 4 * (trial.rules.turn_limit or 0))
    while len(trial.moves) < most and (legal := trial.legal()):
        trial.play(legal[chance.below(len(legal))])
    return trial


def _choose(walk: Trial, positions: int) -> set[int]:
    """The start, the end, both sides of the first move of each kind, and others at random."""
    end = len(walk.moves)
    firsts: dict[str, int] = {}
    for step, text in enumerate(walk.moves[: end - bool(walk.crash)]):
        firsts.setdefault(walk.rules.notation.parse(text).kind, step)
    chosen = {0, end, *firsts.values(), *(step + 1 for step in firsts.values())}
    others = [step for step in range(end) if step not in chosen]
    return chosen | set(sample(others, max(positions - len(chosen), 0), walk.chance()))


def _endless(walk: Trial) -> Failure:
    problem = f"a random game has not ended after {len(walk.moves):,} moves"
    trial = walk.again([])
    first_seen: dict[object, int] = {}
    for step, text in enumerate(walk.moves):
        if (earlier := first_seen.setdefault(snapshot(trial.states[-1]), step)) != step:
            since = f"after move {earlier}" if earlier else "at the start"
            problem += f"; these lead back to the state {since}"
            break
        trial.play(text)
    fix = 'Declare `turn_limit = 200` or `repetition = "draw"`, or let `outcome` end such games.'
    return Failure.of("ending", FlawError(problem, fix), trial, whole_match=True)
