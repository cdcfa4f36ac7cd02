"""The terminal as a player meets it: one page that is redrawn, or a transcript in a pipe."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from types import ModuleType

from rich.console import RenderableType
from rich.text import Text

from pegbox_cli.drawing.picture import new_console
from pegbox_cli.streams import printable

_LONGEST_LINE = 4096
_WIPE_PAGE = "\x1b[H\x1b[2J"
_WIPE_SCROLLBACK = "\x1b[3J"
_BLANK_LINES = 100  # in place of wiping, on a terminal that cannot


class Screen:
    """Standard input and output.

    Attributes:
        is_typed: whether input comes from a keyboard.
        is_live: whether, besides, output goes to a terminal that can redraw a page.
    """

    def __init__(self) -> None:
        self.console = new_console()
        self.is_typed = sys.stdin.isatty()
        is_terminal = self.is_typed and sys.stdout.isatty()
        self.is_live = is_terminal and not self.console.is_dumb_terminal
        self._readline = _line_editor() if is_terminal else None

    @contextmanager
    def own_page(self) -> Iterator[None]:
        """Use the terminal's second page, so that nothing shown there enters the scroll-back."""
        if self.is_live:
            self.console.set_alt_screen(True)
        try:
            yield
        finally:
            if self.is_live:
                with suppress(OSError):  # the terminal may be gone
                    self._send(_WIPE_PAGE)
                    self.console.set_alt_screen(False)

    def draw(self, *parts: RenderableType) -> None:
        """Replace the page, or add to the transcript."""
        with self.console.capture() as page:
            for part in parts:
                self.console.print(part, crop=False)
        self._send((_WIPE_PAGE if self.is_live else "\n") + page.get())

    def draw_last(self, picture: RenderableType) -> None:
        """Show a picture that stays when the program has ended."""
        self._send("\n")
        self.console.print(picture, crop=False)

    def farewell(self, text: str) -> None:
        """Add a line that must be seen: never wrapped, and on standard error if output is gone."""
        try:
            self._send(f"{printable(text)}\n")
        except OSError:
            with suppress(OSError):
                print(printable(text), file=sys.stderr)

    def say(self, text: str) -> None:
        """Add a line."""
        self.console.print(printable(text), soft_wrap=not self.is_live)

    def leaf_through(self, document: RenderableType) -> None:
        """Show something long. A page has no scroll-back, so there it comes a pageful at a time."""
        with self.console.capture() as captured:
            self.console.print(document)
        lines = captured.get().splitlines(keepends=True)
        if not self.is_live:
            self._send("".join(lines))
            return
        size = max(self.console.height - 2, 1)
        for start in range(0, len(lines), size):
            self._send(_WIPE_PAGE + "".join(lines[start : start + size]))
            has_more = start + size < len(lines)
            if self.ask("Enter: more, q: back " if has_more else "Enter: back "):
                return

    def hand_over(self, name: str) -> None:
        """Remove all that the last player saw and typed, and wait for the next one."""
        if self._readline:
            self._readline.clear_history()
        if self.is_live:
            self._send(_WIPE_PAGE + _WIPE_SCROLLBACK + "\n" * (self.console.height // 3))
        else:
            self._send("\n" * (_BLANK_LINES if self.is_typed else 1))
        notice = Text(printable(f"Hand over to {name}. Everyone else: look away."), "bold")
        self.console.print(notice, justify="center" if self.is_live else None)
        if self.is_typed:
            prompt = printable(f"Press Enter when {name} is ready. ")
            self.ask(" " * ((self.console.width - len(prompt)) // 2 * self.is_live) + prompt)

    def ask(self, prompt: str, completions: Sequence[str] = ()) -> str:
        """The next line of input. Raises `EOFError` at its end."""
        prompt = printable(prompt)
        if self._readline:

            def complete(start: str, index: int) -> str | None:
                fitting = [text for text in completions if text.lower().startswith(start.lower())]
                return fitting[index] if index < len(fitting) else None

            self._readline.set_completer(complete)
            return input(prompt).strip()
        self._send(prompt)
        try:
            line = rest = sys.stdin.readline(_LONGEST_LINE)
            while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
                rest = sys.stdin.readline(_LONGEST_LINE)
        except OSError:  # a terminal that has hung up
            line = ""
        if not self.is_typed:
            self._send("\n")
        if not line:
            raise EOFError
        return line.replace("\N{ZERO WIDTH NO-BREAK SPACE}", "").strip()

    def _send(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()


def _line_editor() -> ModuleType | None:
    try:
        import readline  # importing it is what gives `input` a history and editing keys
    except ImportError:
        return None
    is_libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
    readline.set_completer_delims(" ")
    return readline
