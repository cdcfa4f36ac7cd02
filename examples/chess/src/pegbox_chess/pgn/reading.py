"""From the games of a PGN file to matches."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import pegbox as pb
from pegbox.text import quoted
from pegbox_chess.pgn.records import RESULTS, Record, decoded, records

ONLY_IN_CHESS = re.compile(r"[KQRBN][a-h1-8]?x?[a-h][1-8]|[a-h]x[a-h][1-8]|O-O|[a-h]2-?[a-h][34]$")


def recognises(data: bytes) -> bool:
    """Whether a file is PGN, and most of its first games are chess. Othello has PGN too."""
    text = decoded(data[:20_000])
    is_pgn = re.search(r'^\s*\[\w+\s+"', text[:2000], re.MULTILINE) or re.match(r"\s*1\.", text)
    votes = [_is_chess(record) for record in islice(records(text), 10 if is_pgn else 0)]
    return any(votes) and 2 * sum(votes) >= len(votes)


def _is_chess(record: Record) -> bool:
    if not record.is_standard:
        return False
    if "K" in record.tags.get("FEN", "") or any(map(ONLY_IN_CHESS.match, record.moves)):
        return True
    try:  # only pawns have moved, if anything has
        _played(record, {})
    except pb.PegboxError:
        return False
    colours = [tag for tag in record.tags if tag in ("White", "Black")]
    return colours == ["White", "Black"] or (not colours and record.moves[:1] in (["e4"], ["d4"]))


def read(data: bytes, options: Mapping[str, object]) -> Iterator[pb.Match[Any] | pb.RecordError]:
    """Each game of a file, or the error that spoils it."""
    for number, record in enumerate(records(decoded(data)), 1):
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
