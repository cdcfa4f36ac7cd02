"""One game in progress."""

import os
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, Generic

from pegbox.chance import Chance
from pegbox.deal import Deal
from pegbox.errors import MoveError, NotFoundError, OptionError, RulesError
from pegbox.moves import PASS, Move
from pegbox.rules import Rules, State, check_rules
from pegbox.search import NO_MOVE, random_move
from pegbox.setups import arranged
from pegbox.text import fold, quoted, some_of
from pegbox.timeline import Moment, Timeline
from pegbox.turns import CHANCE, Outcome, Seat
from pegbox.view import Step, View

RESIGN = "resign"
"""What a bot answers, in place of a move, to give up."""

MOST_STEPS = 100_000
_LONGEST_MOVE = 1000
_MOST_CHANCE_STEPS = 10_000  # in a row
_SEED_BYTES = 6  # few enough for a JavaScript number


class Match(Generic[State]):
    """Checks each move, keeps the history, and is the only holder of the true state.

    Args:
        rules: a game's rules, as from `pegbox.load`.
        seed: the source of all randomness, of at most 64 bits. Without one, it is drawn afresh.
        setup: a position to start from, such as "black=a1,b2 white=c3 turn=white".

    Raises:
        OptionError: if the seed or the set-up is not allowed.

    Attributes:
        resigned: the seat that resigned, if one did.
        info: JSON data that is saved with the match. Front ends share the keys "players" (who
            sits in each seat: "human" or a bot's name) and "names" (what to call them).
    """

    def __init__(self, rules: Rules[State], seed: int | None = None, setup: str | None = None):
        check_rules(rules, "Match")
        self._begin(rules, seed, setup, None)
        self._let_chance_play()

    def _begin(
        self, rules: Rules[State], seed: int | None, setup: str | None, draws: Sequence[int] | None
    ) -> None:
        if seed is not None and not (isinstance(seed, Integral) and int(seed).bit_length() <= 64):
            raise OptionError("the seed must be a whole number of at most 64 bits")
        self.rules = rules
        self.seed = int.from_bytes(os.urandom(_SEED_BYTES)) if seed is None else int(seed)
        self.setup = setup if setup and setup.strip() else None
        self.resigned: Seat | None = None
        self.info: dict[str, Any] = {}
        self._deal = Deal(self.seed, draws)
        start = arranged(rules, self.setup) if self.setup else rules.start(self._deal)
        self._timeline = Timeline(rules, start)
        self._moments = self._timeline.moments
        self._histories: dict[Seat | None, list[Step]] = {}

    def __repr__(self) -> str:
        return f"<Match of {self.rules.id} after {len(self._moments) - 1} steps>"

    def _repr_svg_(self) -> str:
        return self.view(None).scene().svg()

    # Looking

    @property
    def state(self) -> State:
        """The true state, secrets included."""
        return self._moments[-1].state

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended, or None while it runs."""
        if self.resigned is None:
            return self._moments[-1].outcome
        rules, losers = self.rules, self.rules.team(self.resigned)
        winners = [seat for seat in range(len(rules.seats)) if rules.team(seat) != losers]
        return Outcome(winners, f"{rules.seats[self.resigned]} has given up")

    @property
    def turn(self) -> Seat | None:
        """The seat to move, or None when the match is over."""
        return None if self.outcome else self._moments[-1].turn

    @property
    def history(self) -> tuple[Step, ...]:
        """Every step so far, those of chance and the secret ones included."""
        return self._history(CHANCE)

    def legal(self) -> list[str]:
        """The texts of the legal moves; none when the match is over."""
        if self.outcome:
            return []
        notation = self.rules.notation
        texts = notation.texts(self._moments[-1].groups)
        if self._timeline.forbids:
            return [t for t in texts if not self._timeline.is_forbidden(notation.parse(t))]
        return texts

    def view(self, seat: Seat | None, step: int | None = None) -> View[State]:
        """What `seat` sees, or a spectator for None: now, or as it was after `step` steps.

        Raises `NotFoundError` if there is no such seat or step.
        """
        seat = None if seat is None else self._checked(seat)
        rules, last = self.rules, len(self._moments) - 1
        if step is not None and step not in range(last + 1):
            raise NotFoundError(f"there is no step {quoted(step)}; choose from 0 to {last}")
        step = last if step is None else int(step)
        moment = self._moments[step]
        outcome = self.outcome if step == last else None
        turn = None if outcome else moment.turn
        is_open = outcome is not None or not rules.has_secrets
        history = self._history(CHANCE if is_open else seat)[:step]
        path: Iterable[int] = ()
        if step and (move := history[-1].move):
            before = self._moments[step - 1].state
            path = rules.path(before if is_open else rules.seen(before, seat), move)
        return View(
            rules,
            seat,
            moment.state if is_open else rules.seen(moment.state, seat),
            turn,
            tuple(self.legal()) if seat == turn and step == last else (),
            history,
            outcome,
            tuple(map(rules.board.name, path)),
            self.setup if is_open else None,
        )

    def _history(self, viewer: Seat | None) -> tuple[Step, ...]:
        """The steps as `viewer` saw them. Chance sees everything."""
        steps = self._histories.setdefault(viewer, [])
        for index in range(len(steps), len(self._moments) - 1):
            step = self._step(self._moments[index], self._moments[index + 1], viewer)
            steps[index : index + 1] = [step]  # two threads that look at once add it only once
        return tuple(steps)

    def _step(self, before: Moment[State], after: Moment[State], viewer: Seat | None) -> Step:
        rules, move = self.rules, after.move
        text = seen = public = rules.notation.text(move)
        if rules.has_secrets:
            public = rules.seen_move(before.state, move, None)
            if viewer not in (after.mover, CHANCE):
                seen = rules.seen_move(before.state, move, viewer)
        return Step(after.mover, seen, public, move if seen == text else None)

    # Changing

    def play(self, text: str) -> None:
        """Play a move, or the steps of one turn that the game lets you type together.

        Steps of the chance seat follow by themselves. Raises `MoveError`, and changes nothing,
        if any part is illegal, or the match is over or has reached its limit of steps.
        """
        if not isinstance(text, str) or len(text) > _LONGEST_MOVE:
            raise MoveError(f"a move is a text of at most {_LONGEST_MOVE} characters")
        self._check_running()
        rules, now, length = self.rules, self._moments[-1], len(self._moments)
        known = rules.seen(now.state, now.turn) if rules.has_secrets else now.state
        try:
            for part in rules.read(known, fold(text)):
                if self._moments[-1].turn != now.turn or self._moments[-1].outcome:
                    raise MoveError(f"the turn is over before {quoted(part)}")
                self._advance(part)
            if self._moments[-1].turn == CHANCE:
                self._let_chance_play()
        except BaseException:  # Ctrl-C too: half a turn must not stay behind
            self._cut(length)
            raise

    def play_or_resign(self, choice: str) -> None:
        """Carry out a bot's answer: a move, or `RESIGN` for the seat to move.

        A game's own legal move of that name is played as a move. Raises `MoveError`.
        """
        if choice == RESIGN and choice not in self.legal():
            self.resign()
        else:
            self.play(choice)

    def undo(self) -> None:
        """Take back a resignation, or else the last step and the chance steps that followed it.

        Raises `MoveError` if no seat has moved yet.
        """
        if self.resigned is not None:
            self.resigned = None
            return
        for index in range(len(self._moments) - 1, 0, -1):
            if self._moments[index].mover != CHANCE:
                self._cut(index)
                return
        raise MoveError("there is no move to take back")

    def undo_turn(self, seat: Seat, *, past_forced_passes: bool = False) -> None:
        """Go back to the start of the last turn of `seat`, which is then to move again.

        A roll that opened that turn stays. All later steps and any resignation are taken back.
        With `past_forced_passes`, a pass that was the only move does not count as a turn.
        Raises `MoveError` if the seat has not moved yet, and `NotFoundError` if it does not exist.
        """
        self._cut(self.turn_start(seat, past_forced_passes=past_forced_passes) + 1)
        self.resigned = None

    def turn_start(self, seat: Seat, *, past_forced_passes: bool = False) -> int:
        """The number of steps that `undo_turn` would keep. It has the same arguments and errors."""
        seat, start = self._checked(seat), None
        # A seat that resigns in its own turn has made that its last one.
        acted_in = self._moments if self.resigned == seat else self._moments[:-1]
        for step, moment in reversed(list(enumerate(acted_in))):
            if moment.turn == seat:
                if start is None and past_forced_passes and moment.groups == [Move(PASS)]:
                    continue
                start = step
                if len(self.rules.seats) == 1:  # then each step is a turn
                    break
            elif moment.turn != CHANCE and start is not None:
                break
        if start is None:
            raise MoveError(f"{self.rules.seats[seat]} has no move to take back")
        return start

    def resign(self, seat: Seat | None = None) -> None:
        """End the match: `seat`, by default the one to move, loses with its team to all others.

        Raises `MoveError` if it is over already, and `NotFoundError` if there is no such seat.
        """
        self._check_running()
        self.resigned = self.turn if seat is None else self._checked(seat)

    def _advance(self, text: str) -> None:
        try:
            move = self.rules.notation.parse(text)
        except MoveError as error:
            raise MoveError(f"{error}; choose from {some_of(self.legal())}") from None
        for group in self._moments[-1].groups:
            if group.holds(move):
                break
        else:
            raise MoveError(self._why_not(move))
        if self._timeline.is_forbidden(move):
            raise MoveError(f"{self.rules.notation.text(move)} brings back an earlier position")
        self._push(move)

    def _push(self, move: Move) -> None:
        if len(self._moments) > MOST_STEPS:  # or the match could be saved, but never read
            raise MoveError(f"the match has reached the limit of {MOST_STEPS:,} steps")
        self._timeline.push(move)

    def _why_not(self, move: Move) -> str:
        rules, now = self.rules, self._moments[-1]
        if reason := rules.explain(rules.seen(now.state, now.turn), move):
            return reason
        return (
            f"{rules.notation.text(move)} cannot be played now; choose from {some_of(self.legal())}"
        )

    def _let_chance_play(self) -> None:
        for _ in range(_MOST_CHANCE_STEPS):
            if self.turn != CHANCE:
                return
            # Each step has its own stream, so taking a move back does not buy another roll.
            move = random_move(self.rules, self.state, Chance(self.seed, len(self._moments)))
            if move == NO_MOVE:
                raise RulesError(f"every chance move of {self.rules.id} has the weight 0")
            self._push(move)
        raise RulesError(f"the chance seat of {self.rules.id} never hands the turn on")

    def _cut(self, length: int) -> None:
        self._timeline.cut(length)
        for steps in self._histories.values():
            del steps[length - 1 :]

    def _check_running(self) -> None:
        if outcome := self.outcome:
            raise MoveError(f"the game is over: {outcome.reason}")

    def _checked(self, seat: Seat) -> Seat:
        if seat not in range(len(self.rules.seats)):
            last = len(self.rules.seats) - 1
            raise NotFoundError(f"there is no seat {quoted(seat)}; choose from 0 to {last}")
        return int(seat)  # NumPy's numbers are no JSON

    # Saving

    def to_record(self) -> dict[str, Any]:
        """The whole match as JSON data. It holds every secret, and the seed.

        Raises `RecordError` if `info` nests too deeply or holds a number that JSON lacks.
        """
        from pegbox import record  # records are built on matches

        return record.to_record(self)

    @staticmethod
    def from_record(data: object, rules: Rules[Any] | None = None) -> "Match[Any]":
        """The match that `to_record` gave. Pass `rules` for a game that is not registered.

        Raises `RecordError`, which names the step, if `data` is no such record.
        """
        from pegbox import record

        return record.from_record(data, rules)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the match to a file, whole or not at all.

        Raises `RecordError` if the file cannot be written, or could not be read back.
        """
        from pegbox import record

        record.save(self, path)

    @staticmethod
    def load(path: str | os.PathLike[str], rules: Rules[Any] | None = None) -> "Match[Any]":
        """Read a saved match. Pass `rules` for a game that is not registered.

        Raises `RecordError`, which names the file and the step.
        """
        from pegbox import record

        return record.load(path, rules)
