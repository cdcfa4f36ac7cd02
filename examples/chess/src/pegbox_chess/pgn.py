"""Portable Game Notation: the main line of each game, with its tags and comments."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from attrs import Factory, define

import pegbox as pb
from pegbox.formats import Format, Written
from pegbox.text import quoted
from pegbox_chess import fen
from pegbox_chess.state import BLACK, WHITE

RESULTS = {"1-0": (WHITE,), "0-1": (BLACK,), "1/2-1/2": ()}
VARIANTS = ("standard", "chess", "classical", "normal", "from position")
ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
TOKEN = re.compile(
    r'\[\s*+(?P<tag>\w++)\s*+"(?P<value>(?:[^\n\\"]|\\.|"(?! *+\]))*+)" *+\]'
    r"|\{(?P<comment>[^}]*+)\}|;(?P<remark>.*)|^%.*|\$\d+|\d++\.++|\.++|[!?]++|e\.p\."
    r"|(?P<result>1-0|0-1|1/2-1/2|\*)|(?P<bracket>[(){])|(?P<move>[^\s(){;$]++)",
    re.MULTILINE,
)
ONLY_IN_CHESS = re.compile(r"[KQRBN][a-h1-8]?x?[a-h][1-8]|[a-h]x[a-h][1-8]|O-O|[a-h]2-?[a-h][34]$")


@define
class Record:
    """One game as its file tells it."""

    tags: dict[str, str] = Factory(dict)
    moves: list[str] = Factory(list)
    comments: dict[int, list[str]] = Factory(dict)  # by the number of moves before them
    notes: set[str] = Factory(set)
    fault: str = ""

    @property
    def is_standard(self) -> bool:
        return self.tags.get("Variant", "standard").lower() in VARIANTS


def records(text: str) -> Iterator[Record]:
    """The games of a file. One ends with its result, or where the tags of the next begin."""
    record, depth = Record(), 0
    for token in TOKEN.finditer(text):
        if token["tag"]:
            if record.moves or token["tag"] in record.tags:
                yield _closed(record, depth)
                record, depth = Record(), 0
            record.tags[token["tag"]] = re.sub(r"\\(.)", r"\1", token["value"])
        elif token["bracket"] == "{":
            record.fault = "a comment is never closed"
            break
        elif token["bracket"]:
            depth += 1 if token["bracket"] == "(" else -1
            record.notes.add("variations were left out")
        elif depth:
            continue
        elif token["move"]:
            record.moves.append(token["move"])
        elif words := (token["comment"] or token["remark"] or "").split():
            record.comments.setdefault(len(record.moves), []).append(" ".join(words))
        elif token["result"]:
            record.tags.setdefault("Result", token["result"])
            yield record
            record = Record()
    if record.tags or record.moves or record.fault:
        yield _closed(record, depth)


def _closed(record: Record, depth: int) -> Record:
    if depth:
        record.fault = "the brackets of a variation do not match"
    return record


def _decoded(data: bytes) -> str:
    """UTF-8, UTF-16 with its mark, or else the Latin-1 of the standard."""
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    return re.sub("\r\n?", "\n", text)


def recognises(data: bytes) -> bool:
    """Whether a file is PGN, and one of its first games is chess. Othello has PGN too."""
    text = _decoded(data)[:20_000]
    is_pgn = re.search(r'^\s*\[\w+\s+"', text[:2000], re.MULTILINE) or re.match(r"\s*1\.", text)
    return bool(is_pgn) and any(map(_is_chess, islice(records(text), 5)))


def _is_chess(record: Record) -> bool:
    if not record.is_standard:
        return False
    if "K" in record.tags.get("FEN", "") or any(map(ONLY_IN_CHESS.match, record.moves)):
        return True
    try:  # only pawns have moved, if anything has
        _played(record, {})
    except pb.PegboxError:
        return False
    return [tag for tag in record.tags if tag in ("White", "Black")] == ["White", "Black"]


def read(data: bytes, options: Mapping[str, object]) -> Iterator[pb.Match[Any] | pb.RecordError]:
    """Each game of a file, or the error that spoils it."""
    for number, record in enumerate(records(_decoded(data)), 1):
        try:
            yield _match(record, options)
        except pb.PegboxError as error:
            yield pb.RecordError(f"game {number}: {error}")


def _match(record: Record, options: Mapping[str, object]) -> pb.Match[Any]:
    if record.fault or not record.is_standard:
        raise pb.RecordError(record.fault or f"it is a game of {quoted(record.tags['Variant'])}")
    match = _played(record, options)
    if len(match.history) < len(record.moves):  # nobody claimed the draw
        match = _played(record, {"play_on": True, **options})
    if len(match.history) < len(record.moves):
        record.notes.add("moves after the game was drawn were left out")

    tags = {name: value for name, value in record.tags.items() if value.strip("?*.")}
    names = [tags.pop("White", ""), tags.pop("Black", "")]
    text, steps = tags.pop("Result", ""), len(match.history)
    winners = RESULTS.get(text)
    if winners and not match.outcome and "resign" in tags.get("Termination", "").lower():
        match.resign(1 - winners[0])
        del tags["Termination"]
    info = {
        "names": any(names) and names,
        "tags": {name: value for name, value in tags.items() if name not in ("FEN", "SetUp")},
        "result": text in RESULTS and {"text": text, "step": steps, "winners": [*RESULTS[text]]},
        "comments": {str(n): " ".join(texts) for n, texts in record.comments.items() if n <= steps},
        "notes": sorted(record.notes),
    }
    match.info = {key: value for key, value in info.items() if value}
    return match


def _played(record: Record, options: Mapping[str, object]) -> pb.Match[Any]:
    """The record's moves, up to any draw."""
    match = pb.Match(pb.load("chess", **options), setup=record.tags.get("FEN"))
    for move in record.moves:
        if match.outcome and not match.outcome.winners:
            break
        try:
            match.play(move)
        except pb.MoveError as error:
            raise pb.RecordError(f"move {match.state.number}, {quoted(move)}: {error}") from None
    return match


def write(matches: Iterable[pb.Match[Any]]) -> Written:
    """A file of games in the standard's export format."""
    return Written("".join(map(_game, matches)).encode())


def _game(match: pb.Match[Any]) -> str:
    if match.rules.id != "chess":
        raise pb.RecordError(f"chess-pgn cannot hold a game of {match.rules.id}; try json")
    start, result = match.view(None, 0).state, _result(match)
    white, black = match.info.get("names") or ("", "")
    own = {"White": white or "?", "Black": black or "?", "Result": result}
    if start != fen.START:
        own |= {"SetUp": "1", "FEN": fen.write(start)}
    if match.resigned is not None:
        own["Termination"] = "resignation"
    tags = ROSTER | own | match.info.get("tags", {}) | own
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]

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
    told = match.info.get("result", {})
    holds = told.get("step") == len(match.history) and told.get("text") in RESULTS
    return told["text"] if holds else "*"


def _escaped(value: object) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", " ".join(str(value).split()))


def _comment(match: pb.Match[Any], step: int) -> list[str]:
    text = match.info.get("comments", {}).get(str(step), "")
    return ["{" + text.replace("{", "(").replace("}", ")") + "}"] if text else []


FORMAT = Format(
    name="chess-pgn",
    suffixes=(".pgn",),
    games=("chess",),
    recognises=recognises,
    read=read,
    write=write,
)
