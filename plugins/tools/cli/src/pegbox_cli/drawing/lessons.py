"""A game's lessons as diagrams: a position, a move, the result."""

from attrs import frozen
from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.text import Text

import pegbox
from pegbox.lessons import Lesson, lessons_of
from pegbox_cli.drawing.board import GAP, draw_board
from pegbox_cli.drawing.picture import colours_in
from pegbox_cli.drawing.theme import Theme
from pegbox_cli.drawing.trays import draw_trays
from pegbox_cli.streams import printable

_ROWS = 9  # asking for few rows gives the tightest layout of a board


@frozen
class LessonDiagrams:
    """Each lesson's words and pictures, for a Rich console to print."""

    game: pegbox.Game

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        try:
            lessons = lessons_of(self.game)
        except pegbox.RulesError as error:  # the rest of the page is still of use
            yield Text(printable(f"\nThe lessons cannot be shown: {error}"))
            return
        for number, lesson in enumerate(lessons, 1):
            yield Text(printable(f"\nLesson {number}: {lesson.title}", keep="\n"), "bold")
            yield Text(printable(lesson.say))
            yield _diagrams(lesson, console, options.max_width)
            if lesson.praise:
                yield Text(printable(lesson.praise))


def _diagrams(lesson: Lesson, console: Console, width: int) -> Columns:
    position, move, result = lesson.pictures()
    scenes = [("position", position), (" ".join(lesson.solution), move), ("result", result)]
    if result.reverse:
        scenes.append(("result, from behind", result.reverse))
    view = lesson.attempt().views[0]
    theme = Theme(console, (colour for _, scene in scenes for colour in colours_in(view, scene)))
    room = (width - 2 * GAP) // 3
    diagrams = [
        Group(
            Text(printable(f" {caption}"), "italic"),
            *draw_board(scene, theme, room, _ROWS),
            *draw_trays(scene, theme, room, 0),
        )
        for caption, scene in scenes
    ]
    return Columns(diagrams, padding=(0, GAP))
