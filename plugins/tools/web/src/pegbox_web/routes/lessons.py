"""Routes about a game's lessons. They store nothing: each request brings the moves so far."""

from functools import cache
from http import HTTPStatus
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from pegbox import Game, Scene
from pegbox.lessons import Lesson, lessons_of
from pegbox.svg import parts
from pegbox_web import catalog
from pegbox_web.errors import RefusedError
from pegbox_web.live.views import position
from pegbox_web.routes.context import run_drawing, service_of
from pegbox_web.threads import supervised

router = APIRouter(prefix="/games/{game}/lessons", tags=["lessons"])

_LONGEST_MOVES = 2000
Moves = Annotated[
    str, Query(max_length=_LONGEST_MOVES, description="The learner's moves, with spaces between")
]


class LessonWords(BaseModel):
    title: str
    say: str
    praise: str


class LessonAttempt(BaseModel):
    verdict: Literal["open", "achieved", "missed"]
    hint: str | None = Field(
        description="The solution's next step, if that still leads to the goal"
    )
    views: list[dict[str, Any]] = Field(description="After the last move, and after each reply")


@router.get("", response_model=list[LessonWords])
async def list_lessons(request: Request, game: str) -> object:
    """A game's lessons, in order. They are numbered from 1."""
    seconds = service_of(request).limits.rules_seconds
    return await supervised(lambda: _lessons(catalog.find(game)), seconds)


@router.get("/{number}", response_model=LessonAttempt)
async def try_lesson(request: Request, game: str, number: int, moves: Moves = "") -> object:
    """What comes of playing `moves` in a lesson."""
    return await run_drawing(request, lambda: _attempt(_lesson(game, number), moves.split()))


@router.get("/{number}/pictures", response_model=list[dict[str, Any]])
async def picture_lesson(request: Request, game: str, number: int) -> object:
    """The position, the move and the result, each as a `scene` and its `drawing`."""
    return await run_drawing(request, lambda: _pictures(_lesson(game, number)))


@cache
def _lessons(game: Game) -> list[Lesson]:
    return lessons_of(game)


def _lesson(game: str, number: int) -> Lesson:
    lessons = _lessons(catalog.find(game))
    if not 1 <= number <= len(lessons):
        raise RefusedError(HTTPStatus.NOT_FOUND, "there is no such lesson")
    return lessons[number - 1]


def _attempt(lesson: Lesson, moves: list[str]) -> dict[str, object]:
    attempt = lesson.attempt(moves)
    last_move = max((n for n, view in enumerate(attempt.views[:-1], 1) if view.legal), default=0)
    views = [position(v, aid=True) | _drawn(lesson.scene(v)) for v in attempt.views[last_move:]]
    return {"verdict": attempt.verdict, "hint": attempt.hint, "views": views}


@cache
def _pictures(lesson: Lesson) -> list[dict[str, object]]:
    return [_drawn(scene) for scene in lesson.pictures()]


def _drawn(scene: Scene) -> dict[str, object]:
    return {"scene": scene.as_dict(), "drawing": parts(scene)}
