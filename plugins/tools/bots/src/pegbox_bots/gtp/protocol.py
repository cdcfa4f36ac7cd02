"""The engine's end of GTP: reading commands, and writing answers."""

import inspect
import logging
import math
import re
from collections.abc import Callable, Mapping
from typing import IO, TypeAlias

import pegbox

Handler: TypeAlias = Callable[..., str | None]
"""Takes a command's words, and gives its answer. The text of a `PegboxError` is its failure."""

_LONGEST_LINE = 1 << 16
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\ufeff]")
_SEATS = {"b": 0, "black": 0, "w": 1, "white": 1}
_log = logging.getLogger("pegbox")


class CommandError(pegbox.PegboxError):
    """A command has failed."""


def serve(handlers: Mapping[str, Handler], commands: IO[bytes], answers: IO[bytes]) -> None:
    """Answer until `quit`, or the end of the input."""
    known: dict[str, Handler] = {
        "protocol_version": lambda: "2",
        "known_command": lambda name: "true" if name in known else "false",
        "list_commands": lambda: "\n".join(sorted(known)),
        "quit": lambda *_: None,
        **handlers,
    }
    while line := commands.readline(_LONGEST_LINE):
        is_cut, rest = False, line
        while len(rest) == _LONGEST_LINE and not rest.endswith(b"\n"):
            is_cut, rest = True, commands.readline(_LONGEST_LINE)
        text, comment, _ = _CONTROL.sub("", line.decode(errors="replace")).partition("#")
        if not (words := text.split()):
            continue
        number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
        sign, answer = ("?", "line too long") if is_cut and not comment else _run(known, words)
        answers.write(f"{sign}{number} {answer}\n\n".encode(errors="replace"))
        answers.flush()
        if words and words[0].lower() == "quit":
            return


def _run(known: Mapping[str, Handler], words: list[str]) -> tuple[str, str]:
    if not words or (handler := known.get(words[0].lower())) is None:
        return "?", "unknown command"
    try:
        inspect.signature(handler).bind(*words[1:])
    except TypeError:
        return "?", "syntax error"
    try:
        return "=", handler(*words[1:]) or ""
    except pegbox.PegboxError as error:
        return "?", " ".join(str(error).split())
    except Exception:
        _log.exception("%s failed", words[0])
        return "?", "internal error"


def read_colour(word: str) -> pegbox.Seat:
    if word.lower() not in _SEATS:
        raise CommandError("syntax error")
    return _SEATS[word.lower()]


def read_number(word: str) -> float:
    try:
        number = float(word)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise CommandError("syntax error")
    return number


def read_whole(word: str) -> int:
    if not (number := read_number(word)).is_integer():
        raise CommandError("syntax error")
    return int(number)
