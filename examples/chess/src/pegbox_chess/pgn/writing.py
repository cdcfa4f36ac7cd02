"""From matches to a PGN file."""

import re
import textwrap
from collections.abc import Iterable
from typing import Any

import pegbox as pb
from pegbox.formats import Written
from pegbox_chess import fen
from pegbox_chess.pgn.records import RESULTS
from pegbox_chess.state import WHITE

ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}


def write(matches: Iterable[pb.Match[Any]]) -> Written:
    """A file of games in the standard's export format."""
    return Written("".join(map(_game, matches)).encode())


def _game(match: pb.Match[Any]) -> str:
    if match.rules.id != "chess":
        raise pb.RecordError(f"chess-pgn cannot hold a game of {match.rules.id}; try json")
    start, result = match.view(None, 0).state, _result(match)
    white, black = [*_told(match, "names", list), "", ""][:2]
    own = {"White": white or "?", "Black": black or "?", "Result": result}
    if start != fen.START:
        own |= {"SetUp": "1", "FEN": fen.write(start)}
    if match.resigned is not None:
        own["Termination"] = "resignation"
    tags = ROSTER | own | _told(match, "tags", dict) | own
    lines = [f'[{name} "{_escaped(text)}"]' for name, text in tags.items() if name.isidentifier()]

    words = _comment(match, 0)
    for index, step in enumerate(match.history):
        number = start.number + (index + start.seat) // 2
        if step.seat == WHITE or not words or words[-1].endswith("}"):
            words.append(f"{number}." if step.seat == WHITE else f"{number}...")
        words += [step.written, *_comment(match, index + 1)]
    moves = textwrap.wrap(
        " ".join([*words, result]), 79, break_long_words=False, break_on_hyphens=False
    )
    return "\n".join([*lines, "", *moves, "", ""])


def _result(match: pb.Match[Any]) -> str:
    if match.outcome:
        return next(text for text, winners in RESULTS.items() if winners == match.outcome.winners)
    told = _told(match, "result", dict)
    holds = told.get("step") == len(match.history) and told.get("text") in list(RESULTS)
    return told["text"] if holds else "*"


def _told(match: pb.Match[Any], key: str, shape: type) -> Any:
    """A part of the match's `info`, where anyone may have put anything."""
    return match.info[key] if isinstance(match.info.get(key), shape) else shape()


def _escaped(value: object) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", " ".join(str(value).split()))


def _comment(match: pb.Match[Any], step: int) -> list[str]:
    text = str(_told(match, "comments", dict).get(str(step), ""))
    return ["{" + text.replace("{", "(").replace("}", ")") + "}"] if text else []
