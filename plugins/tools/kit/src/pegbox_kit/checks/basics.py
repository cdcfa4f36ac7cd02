"""The checks that all others rest on: seats, ends, and functions that change nothing."""

import re
from collections.abc import Hashable, Iterable, Iterator

from pegbox import CHANCE, Board, Chance, Move, Moves, Outcome
from pegbox_kit.checks.bases import check_payoffs
from pegbox_kit.checks.flaws import FlawError, require
from pegbox_kit.checks.snapshots import snapshot
from pegbox_kit.checks.trials import Trial, sample

_MOVES_TRIED = 4
_REPEATS = 3
_USE_CHANCE = (
    "Draw only from the `chance` that `start` is given, or give the step to the CHANCE seat. "
    "Keep nothing in globals or on the rules."
)


def check_seats(trial: Trial) -> None:
    rules = trial.rules
    if not trial.moves:
        _check_declarations(trial)
    seats = range(len(rules.seats))
    counted = f"Seats are the numbers 0 to {len(seats) - 1}, in the order of `seats`."
    for state in trial.latest:
        outcome = rules.outcome(state)
        if outcome is None:
            turn = _turn(trial, state)
            if not (isinstance(turn, int) and (turn == CHANCE or turn in seats)):
                raise FlawError(f"`turn` gives {turn!r}, which is no seat", counted)
            continue
        require(
            isinstance(outcome, Outcome),
            f"`outcome` gives {outcome!r}",
            "Return None while the game runs, then Outcome.win, Outcome.draw or Outcome.by_score.",
        )
        winners = outcome.winners
        require(
            set(winners) <= set(seats) and len(set(winners)) == len(winners),
            f"the winners {winners} are not all different seats",
            counted,
        )
        require(
            outcome.scores is None or len(outcome.scores) == len(seats),
            f"the scores {outcome.scores} are not one for each of {len(seats)} seats",
            "Give every seat a score, or give no scores.",
        )
        require(
            isinstance(outcome.reason, str) and outcome.reason.strip(),
            "the outcome has no reason",
            'Say why the game ended, as in "four in a row".',
        )


def _check_declarations(trial: Trial) -> None:
    rules = trial.rules
    require(
        isinstance(rules.board, Board)
        and (rules.board.cells or not re.search("{(source|target)}", " ".join(rules.kinds))),
        "the rules declare no board, but their kinds of move name cells",
        "Declare one, as in `board = pegbox.grid(8)`, or `kinds` of move without cells.",
    )
    seats = rules.seats if hasattr(type(rules), "seats") else None
    is_names = isinstance(seats, tuple | list) and all(isinstance(s, str) and s for s in seats)
    require(
        is_names and seats and len(set(seats)) == len(seats),
        f"`seats` is {seats!r}",
        'Declare a different name for each seat, as in `seats = ("red", "blue")`.',
    )
    teams = [rules.team(seat) for seat in range(len(rules.seats))]
    require(
        all(isinstance(team, int) for team in teams),
        f"`team` gives {teams} for the seats",
        "Return a number from `team(self, seat)`, the same for partners.",
    )


def _turn(trial: Trial, state: object) -> object:
    try:
        return trial.rules.turn(state)
    except AttributeError:
        require(
            hasattr(state, "seat"),
            "`turn` cannot tell who is to move",
            "Give the state a field `seat`, or write `turn(self, state)`.",
        )
        raise


def check_ending(trial: Trial) -> None:
    rules = trial.rules
    for state in trial.latest:
        check_payoffs(trial, state)
        outcome, groups = rules.outcome(state), _groups(trial, state)
        has_move = any(group.size for group in (list(groups) if trial.crash else groups))
        if outcome is None:
            require(
                has_move,
                "the game is not over, but there is no move",
                "Return an Outcome from `outcome` here, or yield Move(PASS) from `moves`.",
            )
        else:
            require(
                not has_move,
                f"the game is over ({outcome.reason}), but `moves` still lists moves",
                "Yield nothing from `moves` once there is an outcome.",
            )


def _groups(trial: Trial, state: object) -> Iterator[Move | Moves]:
    groups = trial.rules.moves(state)
    require(
        isinstance(groups, Iterable),
        f"`moves` returns {groups!r}",
        "Write `yield` before each Move or Moves, or return a list of them.",
    )
    for group in groups:
        if not isinstance(group, Move | Moves):
            raise FlawError(
                f"`moves` gives {group!r}", "Yield Move or Moves values, such as Move(PASS)."
            )
        _check_cells(trial.rules.board, group)
        yield group


def _check_cells(board: Board, group: Move | Moves) -> None:
    slot, targets = (
        ("targets", group.targets) if isinstance(group, Moves) else ("target", group.target)
    )
    for cells in (group.source, targets):
        if not isinstance(cells, int):
            raise FlawError(
                f"a move holds {cells!r} where a set of cells belongs",
                'Turn names into cells with `board.cell("a1")` or `board.named("a1 b2")`.',
            )
        if cells & ~board.cells:
            raise FlawError(
                f"a move of the kind {group.kind!r} names cells that are not on the board",
                "`~cells` reaches beyond the board: write `board.cells & ~cells`.",
            )
    if group.source and not targets and "{source}" not in group.kind:
        raise FlawError(
            f"a move of the kind {group.kind!r} has a source, which that kind does not write",
            f"The second argument is the source: write {type(group).__name__}(kind, {slot}=...).",
        )


def check_purity(trial: Trial) -> None:
    rules = trial.rules
    if not trial.moves:
        starts = {snapshot(rules.start(Chance(trial.seed))) for _ in range(2 * _REPEATS)}
        require(len(starts) == 1, "`start` gives different states for one seed", _USE_CHANCE)
    for state in trial.latest:
        before = snapshot(state)
        answers = _answers(trial, state)
        _require_unchanged(state, before, "`moves`, `turn`, `outcome` or `seen`")
        for move in sample(trial.listed(state), _MOVES_TRIED, trial.chance()):
            _check_play(trial, state, move)
        require(
            _answers(trial, state) == answers,
            "`moves`, `turn`, `outcome` or `seen` answers differently when asked again",
            _USE_CHANCE,
        )


def _check_play(trial: Trial, state: object, move: Move) -> None:
    before, results = snapshot(state), set()
    for _ in range(_REPEATS):
        try:
            text, after = trial.rules.notation.text(move), trial.rules.play(state, move)
        except Exception:
            return  # the check of the moves reports it
        _require_unchanged(state, before, f"playing {text}")
        results.add(snapshot(after))
    require(len(results) == 1, f"playing {text} twice gives two different states", _USE_CHANCE)


def _answers(trial: Trial, state: object) -> Hashable:
    rules = trial.rules
    seen = [rules.seen(state, viewer) for viewer in trial.viewers] if rules.has_secrets else []
    return tuple(rules.moves(state)), rules.turn(state), rules.outcome(state), snapshot(seen)


def _require_unchanged(state: object, before: Hashable, culprit: str) -> None:
    require(
        snapshot(state) == before,
        f"{culprit} changes the state that it is given",
        "Build a new state, with attrs.evolve or `{**state, key: value}`, and copy the lists and "
        "dicts inside it that change. Undo and the bots go back to old states.",
    )
