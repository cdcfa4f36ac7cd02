"""Reading what people type, and wording messages for them."""

import os
import re
import shlex
import sys
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

__all__ = ["command_line", "nearest", "printing_aside", "quoted", "unknown"]

_LONGEST_QUOTE = 40
_MOST_CHOICES = 16
_DASHES = "\N{HYPHEN}\N{FIGURE DASH}\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}"
_PLAIN = str.maketrans(dict.fromkeys(_DASHES, "-") | {"\N{MULTIPLICATION SIGN}": "x"})


def fold(text: str) -> str:
    """One spelling for all the ways to type a name: any case, width, dash or accent form."""
    if text.isascii():
        return text.strip().lower()
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    caseless = unicodedata.normalize("NFKC", visible).casefold()
    return unicodedata.normalize("NFKC", caseless).translate(_PLAIN).strip()


def quoted(text: object) -> str:
    """Someone's input for a message: in quotes, cut short, with control characters spelled out."""
    try:
        shown = repr(text[: _LONGEST_QUOTE + 1] if isinstance(text, str) else text)
    except (ValueError, RecursionError):  # a number of thousands of digits, or a deep nest
        return f"a huge {type(text).__name__}"
    return shown if len(shown) <= _LONGEST_QUOTE + 2 else f"{shown[:_LONGEST_QUOTE]}..."


def nearest(name: object, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """The choice that `name` is most likely a slip for, or None if none has that `likeness`.

    `likeness` runs from 0, for any text, to 1, for the same text in any case.
    """
    import difflib  # slow to import, and only mistakes need it

    typed = str(name)[:_LONGEST_QUOTE].casefold()
    return next(iter(difflib.get_close_matches(typed, choices, 1, likeness)), None)


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """The message that there is no `what` called `name`, with the `choices` and the nearest one."""
    known = list(choices)
    message = f"there is no {what} {quoted(name)}"
    if meant := nearest(name, known):
        message += f" (did you mean {meant}?)"
    return f"{message}; choose from {some_of(known)}" if known else message


def some_of(choices: list[str]) -> str:
    """The choices in a row, cut short if they are many."""
    more = len(choices) - _MOST_CHOICES
    return ", ".join(choices[:_MOST_CHOICES]) + (f" and {more} more" if more > 0 else "")


def command_line(words: Iterable[str]) -> str:
    """A program and its arguments as one line for a person to paste into a shell.

    Words get double quotes where they need any, which sh and cmd.exe read alike. Only a word that
    no quotes would serve in both is written for the shell of this system.
    """
    return " ".join(map(_shell_word, words))


def _shell_word(word: str) -> str:
    if re.fullmatch(r"[\w@+=:,./-]+", word):
        return word
    if os.name == "nt":
        # Backslashes are doubled before a quote, and a doubled quote stands for one.
        escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
        return word if re.fullmatch(r"[\w:.\\-]+", word) else f'"{escaped}"'
    return shlex.quote(word) if re.search(r'["$`!]|\\(\\|\n|$)', word) else f'"{word}"'


@contextmanager
def printing_aside() -> Iterator[None]:
    """Send what is printed to standard error, so that it cannot spoil JSON or a protocol.

    It is for running a plugin's code. A stream that this code keeps is standard output afterwards.
    In the main thread it also catches the output of C libraries and of child processes.
    """
    sys.stdout = detour = _Detour()
    try:
        with _descriptor_aside():
            yield
    finally:
        detour.target = detour.output
        if sys.stdout is detour:
            sys.stdout = detour.output


def _descriptor_aside() -> ExitStack:
    """Point descriptor 1 at standard error, until the stack is closed."""
    undo = ExitStack()
    # Another thread would take with it whatever the main one writes meanwhile.
    if threading.current_thread() is threading.main_thread():
        with suppress(OSError):  # either descriptor may be closed
            _flush_output()
            undo.callback(os.close, output := os.dup(1))
            undo.callback(os.dup2, output, 1)
            undo.callback(_flush_output)
            os.dup2(2, 1)
    return undo


def _flush_output() -> None:
    """Empty the buffers of Python and of C, which both lead to descriptor 1."""
    with suppress(AttributeError, OSError, ValueError):
        sys.__stdout__.flush()  # type: ignore[union-attr]
    with suppress(AttributeError, ImportError, OSError):
        import ctypes

        ctypes.CDLL("ucrtbase" if os.name == "nt" else None).fflush(None)


class _Detour:
    """Standard output, but for where its text goes."""

    def __init__(self) -> None:
        self.output, self.target = sys.stdout, sys.stderr

    def write(self, text: str) -> int:
        return self.target.write(text) if self.target else 0

    def __getattr__(self, name: str) -> object:
        return getattr(self.target if name in ("flush", "writelines") else self.output, name)
