"""Each lesson loads, is not achieved already, and is achieved by its solution."""

from functools import lru_cache

from pegbox import Game, RulesError
from pegbox.lessons import Attempt, Lesson, lessons_of
from pegbox_kit.checks.flaws import FlawError
from pegbox_kit.checks.trials import Trial
from pegbox_kit.diagrams import diagram


def check_lessons(trial: Trial) -> None:
    _check_once(trial.game)


@lru_cache(maxsize=1)  # lessons do not depend on the trial
def _check_once(game: Game) -> None:
    try:
        lessons = lessons_of(game)
    except RulesError as error:
        raise FlawError(str(error), "Correct the file of lessons there.", board="") from None
    for number, lesson in enumerate(lessons, 1):
        _check_lesson(lesson, f"{game.lessons}: lesson {number} ({lesson.title!r})")


def _check_lesson(lesson: Lesson, place: str) -> None:
    def flaw(problem: str, fix: str, attempt: Attempt) -> FlawError:
        return FlawError(f"{place}: {problem}", fix, board=diagram(attempt.views[-1], labels=True))

    start, solved = lesson.attempt(), lesson.solved()
    if start.verdict == "achieved":
        fix = "Ask in `goal` for something that only the learner's move brings about."
        raise flaw("its goal is achieved before the first move", fix, start)
    if solved.verdict != "achieved":
        fix = "Change `solution` or `goal`. The board shows where the solution ends."
        raise flaw("its solution does not achieve its goal", fix, solved)
    if spare := lesson.solution[len(solved.views) - 1 :]:
        fix = "End `solution` with the step that achieves the goal, or ask for more in `goal`."
        raise flaw(f"its goal is achieved before {spare[0]} is played", fix, solved)
    for picture in lesson.pictures():
        picture.svg()
