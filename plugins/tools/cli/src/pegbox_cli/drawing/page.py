"""A game's rules page, with tables of its moves and options."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from attrs import frozen
from rich import box
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.markdown import Markdown
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

import pegbox
from pegbox_cli.drawing.lessons import LessonDiagrams
from pegbox_cli.streams import printable
from pegbox_cli.wording import spelled

_WIDEST = 100
_SAMPLE_STEPS = 100


@frozen
class RulesPage:
    """The page, for a Rich console to print."""

    game: pegbox.Game

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        options = options.update_width(min(options.max_width, _WIDEST))
        page = Markdown(printable(self.game.read_page(), keep="\n\t"), hyperlinks=False)
        parts: list[RenderableType] = [page, LessonDiagrams(self.game)]
        if self.game.page is None:  # a page says this in the author's own words
            parts += [Text(), _table("How to type a move", _forms(self.game.load()))]
        if self.game.options:
            rows = [(o.name, spelled(o.default), o.allowed, o.help) for o in self.game.options]
            headings = ("name", "default", "values", "meaning")
            parts += [Text(), _table("Options: -o NAME=VALUE", [headings, *rows])]
        for part in parts:
            for line in console.render_lines(part, options, pad=False):
                yield Segments([*line, Segment.line()])


def _table(title: str, rows: Sequence[Sequence[str]]) -> Table:
    """The first row holds the headings."""
    table = Table(title=title, title_justify="left", title_style="bold", min_width=len(title))
    table.box, table.show_edge = box.SIMPLE_HEAD, False
    for heading in rows[0]:
        table.add_column(heading, overflow="fold")
    for row in rows[1:]:
        table.add_row(*(Text(printable(text)) for text in row))
    return table


def _forms(rules: pegbox.Rules[Any]) -> list[tuple[str, str]]:
    """Each kind of move that people type, with an example from a random game if it has one."""
    examples: dict[pegbox.Kind, str] = {}
    chance_kinds = set()
    with suppress(Exception):  # rules that do not work yet can still be read
        match, chance = pegbox.Match(rules, seed=0), pegbox.Chance()
        while len(match.history) < _SAMPLE_STEPS and (legal := match.legal()):
            examples = {rules.notation.parse(text).kind: text for text in legal} | examples
            match.play(legal[chance.below(len(legal))])
        rolls = (step.move for step in match.history if step.seat == pegbox.CHANCE)
        chance_kinds = {move.kind for move in rolls if move} - examples.keys()
    forms = [("form", "example")]
    for kind in (kind for kind in rules.kinds if kind not in chance_kinds):
        target = "<to cell>" if "{source}" in kind else "<cell>"
        form = kind.replace("{source}", "<from cell>").replace("{target}", target)
        forms.append((form.replace("{", "<").replace("}", ">"), examples.get(kind, "")))
    return forms
