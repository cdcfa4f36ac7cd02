"""A game's rules page, with a table of its options."""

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


@frozen
class RulesPage:
    """The page, for a Rich console to print."""

    game: pegbox.Game

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        options = options.update_width(min(options.max_width, _WIDEST))
        page = Markdown(printable(self.game.read_page(), keep="\n\t"), hyperlinks=False)
        parts: list[RenderableType] = [page, LessonDiagrams(self.game)]
        if self.game.options:
            parts += [Text(), self._options()]
        for part in parts:
            for line in console.render_lines(part, options, pad=False):
                yield Segments([*line, Segment.line()])

    def _options(self) -> Table:
        table = Table(title="Options: -o NAME=VALUE", title_justify="left", title_style="bold")
        table.box, table.show_edge = box.SIMPLE_HEAD, False
        for heading in ("name", "default", "values", "meaning"):
            table.add_column(heading, overflow="fold")
        for option in self.game.options:
            row = option.name, spelled(option.default), option.allowed, option.help
            table.add_row(*(Text(printable(text)) for text in row))
        return table
