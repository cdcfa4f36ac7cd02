"""One lesson: trying it, and picturing it."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, Literal, TypeAlias

from attrs import evolve, frozen

from pegbox.errors import MoveError
from pegbox.lessons.goal import Goal
from pegbox.match import Match
from pegbox.offers import Game
from pegbox.rules import Rules
from pegbox.scene import Mark, Scene
from pegbox.text import quoted
from pegbox.turns import CHANCE, Seat
from pegbox.view import Step, View

Verdict: TypeAlias = Literal["open", "achieved", "missed"]


@frozen
class Attempt:
    """How far a learner has come in a lesson.

    Attributes:
        verdict: "open" while the learner is to move, and then "achieved" or "missed".
        views: what the learner saw at the start and after each step, the replies included.
        hint: the next step of the solution; None if that no longer leads to the goal.
    """

    verdict: Verdict
    views: tuple[View[Any], ...]
    hint: str | None


@frozen(eq=False)
class Lesson:
    """A position, a sentence and a goal. `lessons_of` makes them.

    Attributes:
        title: its name, which no other lesson of the game has.
        say: the sentence that sets the task.
        praise: what to say when it is achieved, or "".
        solution: the steps that achieve it, the other seats' replies included.
    """

    title: str
    say: str
    praise: str
    solution: tuple[str, ...]
    _game: Game
    _rules: Rules[Any]
    _start: dict[str, Any]  # the record of the match where the lesson begins
    _marked: tuple[str, ...]
    _goal: Goal

    def attempt(self, moves: Iterable[str] = ()) -> Attempt:
        """Play the learner's `moves` from the start, and judge them.

        The other seats reply only while the learner follows the solution. An attempt is missed
        when it has not met the goal in as many steps as the solution has, or cannot go on.
        Raises `MoveError` for a move that is illegal, or that comes after the verdict.
        """
        match = Match.from_record(self._start, self._rules)
        learner, moves = match.turn, list(moves)
        views, waiting = [match.view(learner)], moves[::-1]
        while (verdict := self._verdict(match, views[-1])) == "open":
            if match.turn != learner:
                match.play(self.solution[len(self._steps(match))])
            elif waiting:
                match.play(waiting.pop())
            else:
                return Attempt(verdict, tuple(views), self._hint(match, moves))
            views.append(match.view(learner))
        if waiting:
            raise MoveError(f"the lesson is over before {quoted(waiting[-1])}")
        return Attempt(verdict, tuple(views), None)

    def _verdict(self, match: Match[Any], view: View[Any]) -> Verdict:
        steps = self._steps(match)
        own = [step.text for step in steps if step.seat == view.seat]
        if self._goal.is_met(view, own[-1] if own else None):
            return "achieved"
        may_go_on = match.turn == view.seat or (self._follows(steps) and not match.outcome)
        return "open" if may_go_on and len(steps) < len(self.solution) else "missed"

    def _hint(self, match: Match[Any], moves: list[str]) -> str | None:
        steps = self._steps(match)
        upcoming = self.solution[len(steps)]
        if self._follows(steps):
            return upcoming
        if upcoming not in match.legal():
            return None
        onward = self.attempt([*moves, upcoming])
        return upcoming if onward.verdict == "achieved" or onward.hint else None

    def _steps(self, match: Match[Any]) -> list[Step]:
        return steps_since(match, len(self._start["steps"]))

    def _follows(self, steps: list[Step]) -> bool:
        return tuple(step.text for step in steps) == self.solution[: len(steps)]

    def solved(self) -> Attempt:
        """The attempt of a learner who follows every hint."""
        moves: list[str] = []
        while (attempt := self.attempt(moves)).hint:
            moves.append(attempt.hint)
        return attempt

    def scene(self, view: View[Any]) -> Scene:
        """The picture of one of an attempt's views, with the memory aid and the lesson's marks."""
        scene = self._game.render(view)
        is_start = len(view.history) == len(self._start["steps"])
        return _pointing(scene, self._marked) if is_start else scene

    def pictures(self) -> tuple[Scene, Scene, Scene]:
        """The position, the same with the cells of the learner's moves marked, and the result."""
        start, *later = self.solved().views
        paths = [view.path for view in later if _mover(view) == start.seat]
        cells = tuple(dict.fromkeys(chain(*paths)))
        is_one_journey = all(len(path) > 1 for path in paths)
        move = _pointing(self._game.render(start), cells, cells if is_one_journey else ())
        return self.scene(start), move, self.scene([start, *later][-1])


def steps_since(match: Match[Any], first: int) -> list[Step]:
    """The steps from the one numbered `first` on, without those of chance."""
    return [step for step in match.history[first:] if step.seat != CHANCE]


def _mover(view: View[Any]) -> Seat:
    return next(step.seat for step in reversed(view.history) if step.seat != CHANCE)


def _pointing(scene: Scene, cells: Iterable[str], path: tuple[str, ...] = ()) -> Scene:
    """The scene with `cells` highlighted, and no trace of the move that led to it."""
    kept = (mark for mark in scene.marks if mark.kind != "last")
    on_board = {spot.name for spot in scene.cells}  # a card is a cell too, but takes no mark
    marks = (*kept, *(Mark(cell, "highlight") for cell in cells if cell in on_board))
    return evolve(scene, marks=marks, path=tuple(c for c in path if c in on_board))._labelled()
