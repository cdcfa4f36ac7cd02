"""The games that a search starts from: those of a batch, or the one of a seat's view."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from pegbox import CHANCE, MoveError, OptionError, PegboxError, Rules, View
from pegbox.timeline import idle_turns_after
from pegbox_gym.actions import check_ready
from pegbox_gym.batches import Batch
from pegbox_gym.positions import KeyTable, TableFullError
from pegbox_gym.rows import Rows
from pegbox_gym.starts import start_of
from pegbox_gym.stepper import Stepper
from pegbox_gym.storage import converted, new_rows


def roots_of(batch: Batch, view: View[Any] | None, in_python: bool) -> tuple[Stepper, Rows]:
    """Rows that a search may read, with their stepper. Raises `MoveError` or `OptionError`."""
    runner = batch._runner
    stepper = runner.in_python if in_python else runner.stepper
    if view is None:
        check_ready(runner)
        is_same = stepper is runner.stepper
        return stepper, runner.rows if is_same else converted(runner.rows, runner.stepper, stepper)
    if not isinstance(view, View):
        raise OptionError("run takes a view, such as match.view(match.turn), or none")
    if (view.rules.id, view.rules.options) != (batch.rules.id, batch.rules.options):
        raise OptionError(f"the view is not of the batch's game and options, {batch.rules!r}")
    if not view.legal:
        raise MoveError("the view's seat has no move to choose")
    return stepper, _row_of(stepper, view)


def _row_of(stepper: Stepper, view: View[Any]) -> Rows:
    """The view's game, with as much of its past as matters."""
    rows = new_rows(stepper, 1, max_steps=-1, restarts=False)
    rules, positions, shown = stepper.rules, rows.positions, 0
    for length, (state, idle_turns) in enumerate(_past(stepper, view)):
        rows.idle_turns[0] = idle_turns
        if rules.repetition:
            try:
                positions.check_room(length)
            except TableFullError:
                assert isinstance(positions, KeyTable)
                positions = positions.doubled()
            positions.add(0, positions.key(rules, state))
        if stepper.ring and rules.turn(state) != CHANCE:
            stepper.layout.write(rows.shown, shown % stepper.ring, state)
            rows.steps[0], shown = shown, shown + 1
    stepper.layout.write(rows.states, 0, view.state)
    rows.results.action_mask[0, [*map(rules.notation.number, view.moves.values())]] = True
    return evolve(rows, positions=positions)


def _past(stepper: Stepper, view: View[Any]) -> list[tuple[Any, int]]:
    """Each state with its idle turns. A view does not tell a deal, and then has only its own."""
    rules = stepper.rules
    if stepper.ring or rules.repetition or rules.turn_limit is not None:
        [start] = start_of(rules, view.setup) or [stepper.start]
        try:
            past = list(_replayed(rules, start, view))
        except (PegboxError, LookupError, ValueError):  # the match was dealt otherwise
            past = []
        if past and past[-1][0] == view.state:
            return past
    return [(view.state, 0)]


def _replayed(rules: Rules[Any], state: Any, view: View[Any]) -> Iterator[tuple[Any, int]]:
    idle_turns = 0
    yield state, idle_turns
    for step in view.history:
        assert step.move is not None  # there are no secrets
        before, state = state, rules.play(state, step.move)
        idle_turns = idle_turns_after(rules, idle_turns, before, step.move, state)
        yield state, idle_turns
