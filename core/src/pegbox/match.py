"""One game in progress."""

import copy
import os
from collections.abc import Sequence
from typing import Any, Generic, Self

from pegbox.chance import Chance, checked_seed
from pegbox.deal import Deal
from pegbox.errors import MoveError, NotFoundError, RulesError
from pegbox.history import History, sealed_steps
from pegbox.moves import Move, is_among
from pegbox.own_notation import steps_in
from pegbox.payoffs import payoff_of, payoffs_by_winners
from pegbox.rounds import Rounds
from pegbox.rules import Rules, State, check_rules
from pegbox.search import NO_MOVE, random_move
from pegbox.setups import arranged
from pegbox.text import quoted, some_of
from pegbox.timeline import MOST_CHANCE_STEPS, Timeline
from pegbox.turns import CHANCE, Outcome, Seat
from pegbox.view import Step, View

RESIGN = "resign"
"""What a bot answers, in place of a move, to give up."""

MOST_STEPS = 100_000
_LONGEST_MOVE = 1000
_OWN_ATTRIBUTES = {
    *("rules", "seed", "setup", "resigned", "info"),
    *("_deal", "_timeline", "_moments", "_history", "_rounds"),
}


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
        self.rules = rules
        self.seed = checked_seed(seed)
        self.setup = setup if setup and setup.strip() else None
        self.resigned: Seat | None = None
        self.info: dict[str, Any] = {}
        self._deal = Deal(self.seed, draws)
        start = arranged(rules, self.setup) if self.setup else rules.start(self._deal)
        self._timeline = Timeline(rules, start)
        self._moments = self._timeline.moments
        self._history = History(self._timeline)
        self._rounds = Rounds(self._timeline)

    def __repr__(self) -> str:
        return f"<Match of {self.rules.id} after {len(self._moments) - 1} steps>"

    def __copy__(self) -> Self:
        """An independent match. States never change, so the two share those that they have."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.info = copy.deepcopy(self.info) if self.info else {}
        twin._timeline = timeline = copy.copy(self._timeline)
        twin._moments = timeline.moments
        twin._history = self._history.copied_for(timeline)
        twin._rounds = self._rounds.copied_for(timeline)
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.__copy__()
        for name in vars(self).keys() - _OWN_ATTRIBUTES:  # those of a subclass
            setattr(twin, name, copy.deepcopy(getattr(self, name), memo))
        return twin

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
        """The seat to move, or the first of several, or None when the match is over."""
        if self.outcome:
            return None
        round_ = self._rounds.current()
        return round_.movers[0] if round_ else self._moments[-1].turn

    @property
    def movers(self) -> tuple[Seat, ...]:
        """The seats that may move now: the one to move, or all that have yet to seal a move."""
        if self.outcome:
            return ()
        round_ = self._rounds.current()
        return round_.movers if round_ else (self._moments[-1].turn,)

    @property
    def sealed(self) -> dict[Seat, str]:
        """The moves that wait for those of other seats, in the order in which they came."""
        moves = round_.moves if (round_ := self._rounds.current()) else {}
        return {seat: self.rules.notation.text(move) for seat, move in moves.items()}

    @property
    def payoffs(self) -> tuple[float, ...] | None:
        """What the outcome is worth to each seat: the game's `Payoffs`, or else 1, 0 or -1."""
        rules, now, outcome = self.rules, self._moments[-1], self.outcome
        if outcome is None:
            return None
        if now.groups:  # the rules would have gone on
            return payoffs_by_winners(rules, outcome)
        return tuple(payoff_of(rules, now.state, outcome, seat) for seat in range(len(rules.seats)))

    @property
    def history(self) -> tuple[Step, ...]:
        """Every step so far, those of chance and the secret ones included."""
        return self._history.seen_by(CHANCE)

    def legal(self, seat: Seat | None = None) -> list[str]:
        """The texts of the legal moves of `seat`, by default `turn`; none unless it may move."""
        if self.outcome or (seat is not None and seat not in self.movers):
            return []
        notation = self.rules.notation
        if round_ := self._rounds.current():
            return notation.texts(round_.groups[round_.movers[0] if seat is None else seat])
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
        movers = self.movers if step == last else (moment.turn,)
        is_open = not rules.has_secrets or (outcome is not None and rules.keeps_secrets is not True)
        history = self._history.seen_by(CHANCE if is_open else seat)[:step]
        round_ = self._rounds.current() if step == last and not outcome else None
        return View(
            rules,
            seat,
            moment.state if is_open else rules.seen(moment.state, seat),
            seat if seat in movers else next(iter(movers), None),
            tuple(self.legal(seat)) if seat in movers and step == last else (),
            history,
            outcome,
            self._history.path(history, CHANCE if is_open else seat),
            self.setup if is_open else None,
            movers,
            sealed_steps(round_.moves, rules, seat) if round_ else (),
            self.payoffs if outcome else None,
        )

    # Changing

    def play(self, text: str, seat: Seat | None = None) -> None:
        """Play a move, or the steps of one turn that the game lets you type together.

        `seat` says which of several `movers` makes it, by default `turn`. Steps of the chance
        seat follow by themselves. Raises `MoveError`, and changes nothing, if any part is illegal,
        the seat may not move, or the match is over or has reached its limit of steps.
        """
        if not isinstance(text, str) or len(text) > _LONGEST_MOVE:
            raise MoveError(f"a move is a text of at most {_LONGEST_MOVE} characters")
        self._check_running()
        rules, length, round_ = self.rules, len(self._moments), self._rounds.current()
        now = self._moments[-1]
        seat = now.turn if seat is None and not round_ else self._mover(seat)
        state = round_.states[seat] if round_ else now.state
        known = rules.seen(state, seat) if rules.has_secrets else state
        try:
            for index, part in enumerate(steps_in(rules, known, text)):
                if index and (round_ or self.turn != seat):
                    raise MoveError(f"the turn is over before {quoted(part)}")
                self._advance(part, seat)
            if self._moments[-1].turn == CHANCE:
                self._let_chance_play()
        except BaseException:  # Ctrl-C too: half a turn must not stay behind
            self._cut(length)
            if round_:
                round_.moves.pop(seat, None)
            raise

    def play_or_resign(self, choice: str, seat: Seat | None = None) -> None:
        """Carry out a bot's answer for `seat`, by default `turn`: a move, or `RESIGN`.

        A game's own legal move of that name is played as a move. Raises `MoveError`.
        """
        if choice == RESIGN and choice not in self.legal(seat):
            self.resign(seat)
        else:
            self.play(choice, seat)

    def undo(self) -> None:
        """Take back a resignation, or else the last move and the chance steps that followed it.

        If that completed a round, the others' moves are sealed again. Raises `MoveError` if no
        seat has moved yet.
        """
        if self.resigned is not None:
            self.resigned = None
            return
        if not self.sealed:
            steps = len(self._moments) - 1
            while steps and self._moments[steps].mover == CHANCE:
                steps -= 1
            if not steps:
                raise MoveError("there is no move to take back")
            self._cut(self._rounds.start_of(steps - 1) + 1)
        if round_ := self._rounds.current():
            round_.moves.popitem()

    def undo_turn(self, seat: Seat, *, past_forced_passes: bool = False) -> None:
        """Go back to the start of the last turn of `seat`, which is then to move again.

        A roll that opened that turn stays. All later steps and any resignation are taken back.
        A move that is still sealed goes alone; one that has been shown takes its round with it.
        With `past_forced_passes`, a pass that was the only move does not count as a turn.
        Raises `MoveError` if the seat has not moved yet, and `NotFoundError` if it does not exist.
        """
        is_unseen = seat in self.sealed
        self._cut(self.turn_start(seat, past_forced_passes=past_forced_passes) + 1)
        self.resigned = None
        if round_ := self._rounds.current():
            for mover in [seat] if is_unseen else list(round_.moves):
                del round_.moves[mover]

    def turn_start(self, seat: Seat, *, past_forced_passes: bool = False) -> int:
        """The number of steps that `undo_turn` would keep. It has the same arguments and errors."""
        seat = self._checked(seat)
        if seat in self.sealed:
            return len(self._moments) - 1
        start = self._history.turn_start(seat, self.resigned == seat, past_forced_passes)
        if start is None:
            raise MoveError(f"{self.rules.seats[seat]} has no move to take back")
        return self._rounds.start_of(start)

    def resign(self, seat: Seat | None = None) -> None:
        """End the match: `seat`, by default the one to move, loses with its team to all others.

        Raises `MoveError` if it is over already, and `NotFoundError` if there is no such seat.
        """
        self._check_running()
        self.resigned = self.turn if seat is None else self._checked(seat)

    def _advance(self, text: str, seat: Seat) -> None:
        try:
            move = self.rules.notation.parse(text)
        except MoveError as error:
            raise MoveError(f"{error}; choose from {self._some_moves(seat)}") from None
        round_, now = self._rounds.current(), self._moments[-1]
        if not is_among(move, round_.groups[seat] if round_ else now.groups):
            raise MoveError(self._why_not(round_.states[seat] if round_ else now.state, move, seat))
        if round_:
            self._check_room(len(round_.states))
            self._rounds.seal(round_, seat, move)
        elif self._timeline.is_forbidden(move):
            raise MoveError(f"{self.rules.notation.text(move)} brings back an earlier position")
        else:
            self._check_room(1)
            self._timeline.push(move)

    def _check_room(self, steps: int) -> None:
        if len(self._moments) + steps > MOST_STEPS + 1:  # or it could be saved, but never read
            raise MoveError(f"the match has reached the limit of {MOST_STEPS:,} steps")

    def _why_not(self, state: State, move: Move, seat: Seat) -> str:
        if reason := self.rules.explain(self.rules.seen(state, seat), move):
            return reason
        text = self.rules.notation.text(move)
        return f"{text} cannot be played now; choose from {self._some_moves(seat)}"

    def _some_moves(self, seat: Seat) -> str:
        return some_of(self.legal() if seat == CHANCE else list(self.view(seat).written.values()))

    def _let_chance_play(self) -> None:
        for _ in range(MOST_CHANCE_STEPS):
            if self.turn != CHANCE:
                return
            # Each step has its own stream, so taking a move back does not buy another roll.
            move = random_move(self.rules, self.state, Chance(self.seed, len(self._moments)))
            if move == NO_MOVE:
                raise RulesError(f"every chance move of {self.rules.id} has the weight 0")
            self._check_room(1)
            self._timeline.push(move)
        raise RulesError(f"the chance seat of {self.rules.id} never hands the turn on")

    def _cut(self, length: int) -> None:
        self._timeline.cut(length)
        self._history.cut(length - 1)
        self._rounds.cut(length - 1)

    def _check_running(self) -> None:
        if outcome := self.outcome:
            raise MoveError(f"the game is over: {outcome.reason}")

    def _mover(self, seat: Seat | None) -> Seat:
        movers = self.movers
        if seat is not None and self._checked(seat) not in movers:
            problem = "has already chosen" if seat in self.sealed else "is not to move"
            raise MoveError(f"{self.rules.seats[seat]} {problem}")
        return movers[0] if seat is None else int(seat)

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
