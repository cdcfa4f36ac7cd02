"""A match under inspection."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from pegbox import CHANCE, Chance, Game, Match, Move, Rules, Seat
from pegbox.search import NO_MOVE, each_move, random_move

T = TypeVar("T")

KITS_STREAM = 1 << 40  # far from the streams that a match uses for its dice
_MOST_CHANCE_STEPS = 20


class Trial:
    """A match beside the bare states behind it, which outlive a crash of the match.

    Attributes:
        moves: the texts that were played, without the steps of chance.
        states: every state so far.
        latest: the states since the last move: those of chance, then the present one.
        crash: what the last move raised. A crashed trial goes no further.
    """

    def __init__(self, game: Game, rules: Rules[Any], seed: int) -> None:
        self.game, self.rules, self.seed = game, rules, seed
        self.moves: list[str] = []
        self.states: list[Any] = []
        self.latest: list[Any] = []
        self.crash: Exception | None = None
        self._match: Match[Any] | None = None
        try:
            self._enter(rules.start(Chance(seed)))
            self._match = Match(rules, seed)
            self._follow_chance()
        except Exception as error:
            self._crashed(error)

    @property
    def match(self) -> Match[Any]:
        """The match. There is none if even the start crashed."""
        assert self._match is not None
        return self._match

    @property
    def viewers(self) -> list[Seat | None]:
        """Every seat, and a spectator."""
        return [*range(len(self.rules.seats)), None]

    def name(self, viewer: Seat | None) -> str:
        """What to call a viewer."""
        return "a spectator" if viewer is None else self.rules.seats[viewer]

    def chance(self) -> Chance:
        """Random numbers that depend only on the seed and on how far the trial has come."""
        return Chance(self.seed, KITS_STREAM + len(self.moves))

    def legal(self) -> list[str]:
        """The moves that can follow."""
        if self.crash is None:
            try:
                return self.match.legal()
            except Exception as error:
                self.crash = error
        return []

    def play(self, text: str) -> None:
        """Play a listed move."""
        self.moves.append(text)
        self.latest = []
        try:
            self._enter(self.rules.play(self.states[-1], self.rules.notation.parse(text)))
            self.match.play(text)
            self._follow_chance()
        except Exception as error:
            self._crashed(error)

    def steps_for(self, text: str) -> list[str]:
        """The seats' steps that typing `text` makes, which are then taken back."""
        match = self.match
        shown, sealed = len(match.history), len(match.sealed)
        match.play(text)
        steps = [step.text for step in match.history[shown:] if step.seat != CHANCE]
        steps = [*steps, *match.sealed.values()][sealed:]
        for _ in steps:
            match.undo()
        return steps

    def again(self, moves: Iterable[str], seed: int | None = None) -> "Trial":
        """A fresh trial of the same rules, after those of `moves` that turn out to be legal."""
        trial = Trial(self.game, self.rules, self.seed if seed is None else seed)
        for text in moves:
            if text in trial.legal():
                trial.play(text)
        return trial

    def listed(self, state: object) -> list[Move]:
        """The moves that the rules list in a state."""
        return list(each_move(self.rules, state))

    def _enter(self, state: object) -> None:
        self.states.append(state)
        self.latest.append(state)

    def _follow_chance(self) -> None:
        if self.rules.turn(self.states[-1]) == CHANCE:
            for step in self.match.history[len(self.states) - 1 :]:
                self._enter(self.rules.play(self.states[-1], self.rules.notation.parse(step.text)))

    def _crashed(self, error: Exception) -> None:
        """Keep the error, and the states that chance led to, since one may be its cause."""
        self.crash = error
        try:
            while 0 < len(self.latest) < _MOST_CHANCE_STEPS:
                state, chance = self.states[-1], Chance(self.seed, len(self.states))
                if self.rules.turn(state) != CHANCE:
                    break
                if (move := random_move(self.rules, state, chance)) == NO_MOVE:
                    break
                self._enter(self.rules.play(state, move))
        except Exception:
            return  # the checks meet it again


def sample(values: Sequence[T], count: int, chance: Chance) -> list[T]:
    """At most `count` of `values`, drawn without repeats."""
    left = list(values)
    if len(left) <= count:
        return left
    return [left.pop(chance.below(len(left))) for _ in range(count)]
