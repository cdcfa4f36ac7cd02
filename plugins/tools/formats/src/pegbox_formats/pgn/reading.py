"""From a PGN game to a record."""

import re
from collections.abc import Mapping

from pegbox import RecordError
from pegbox_formats import morris, othello
from pegbox_formats.decoding import decode
from pegbox_formats.loading import Games, to_matches
from pegbox_formats.pgn.games import GAMES, SEATS, game_of, refusal
from pegbox_formats.pgn.tags import read_tags, split
from pegbox_formats.record import MORRIS, OTHELLO, Record
from pegbox_formats.results import Result
from pegbox_formats.text import plain
from pegbox_formats.tokens import follow, is_prose, no_move

LARGEST_GAME = 1 << 20
DEEPEST = 1000

_PART = re.compile(
    r"\{(?P<comment>[^}]*+)\}|(?:^[%#]|;(?! ?[a-h][1-8]| ?\d+[.)]))(?P<rest>.*)|\$\d+"
    r"|(?P<bracket>[(){])|(?P<moves>[^{();$\n]++|\S)",
    re.MULTILINE | re.IGNORECASE,
)


def read(data: bytes, options: Mapping[str, object], encoding: str | None = None) -> Games:
    """Each game of a PGN file."""
    reading = decode(data, encoding)
    return to_matches(split(reading.text), _record, options, reading.notes)


def _record(text: str) -> Record:
    if len(text) > LARGEST_GAME:
        raise RecordError(f"it is larger than the limit of {LARGEST_GAME >> 20} MB for one game")
    tags, moves = read_tags(text)
    game = game_of(tags, moves) or OTHELLO
    if game not in GAMES:
        raise RecordError(refusal(game))
    if "Fen" in tags:
        raise RecordError("it starts from a set-up (FEN), which pegbox does not read from PGN")
    record = morris.new_record() if game == MORRIS else othello.new_record()
    record.names = [tags.pop(colour, "") for colour in SEATS[game]]
    record.result = tags.pop("Result", "")
    record.tags = tags
    if game == MORRIS:  # these are written afresh from the match
        tags.pop("PlyCount", None)
        if tags.pop("Variant", "").lower() == "custom":
            record.notes.append("the game had rules of its own, and was replayed by the usual ones")
    _take_moves(record, moves)
    result = Result.read(record.result)
    if result and result.winner is not None and "resign" in tags.get("Termination", "").lower():
        record.resigned = 1 - result.winner
        del tags["Termination"]
    return record


def _take_moves(record: Record, text: str) -> None:
    tokens = morris.tokens if record.game == MORRIS else othello.tokens
    depth, title, prose = 0, "", ""
    for part in _PART.finditer(text):
        if part["bracket"] == "{":
            raise record.bad_move("a comment is never closed")
        if part["bracket"] == ")" and not depth and text[part.start() - 1].isdigit():
            continue  # a move number, written "1)"
        if part["bracket"]:
            depth += 1 if part["bracket"] == "(" else -1
            if not 0 <= depth <= DEEPEST:
                problem = f"variations nest deeper than the limit of {DEEPEST:,}"
                raise record.bad_move("a ')' closes no variation" if depth < 0 else problem)
        elif depth:
            record.notes[:] = ["variations were left out"]
        elif part["moves"]:
            found = list(tokens(part["moves"]))
            if is_prose(found) and found[0][0] != "number":
                if record.entries:
                    prose = prose or part["moves"].strip()
                else:
                    title = title or part["moves"].strip()
                continue
            if prose and any(kind == "move" for kind, _ in found):
                raise no_move(record, prose)
            for token in found:
                follow(record, token)
        else:
            record.last.remark(plain(part["comment"] or part["rest"] or ""))
    if depth:
        raise record.bad_move("a variation is never closed")
    if title and not record.entries:
        raise no_move(record, title)
    if title or prose:
        record.notes.append("text around the moves was left out")
