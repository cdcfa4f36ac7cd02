"""Playing a record's moves through the game's own rules."""

from collections.abc import Mapping
from typing import Any

from pegbox import Match, MoveError, RecordError
from pegbox.text import quoted
from pegbox_formats.record import COLOURS, MORRIS, PASS, Properties, Record, RecordedMove
from pegbox_formats.results import Result
from pegbox_formats.starts import starting_match


class Replay:
    """Plays a record's moves, and the passes that it leaves unwritten."""

    def __init__(self, record: Record, overrides: Mapping[str, object]) -> None:
        self.record = record
        self.match = starting_match(record, overrides)
        self.steps = 0
        self.notes = list(record.notes)
        self.remarks = [(0, record.start)]

    def run(self) -> Match[Any]:
        for number, entry in enumerate(self.record.entries, self.record.placed + 1):
            try:
                self.follow(entry)
            except MoveError as error:
                who = "" if entry.seat is None else f"{COLOURS[entry.seat]} "
                raise RecordError(f"move {number} ({who}{entry.move}): {error}") from None
            if entry.comment or entry.properties:
                self.remarks.append((self.steps, entry))
        self.finish()
        self._describe()
        return self.match

    def play(self, text: str) -> None:
        self.match.play(text)
        self.steps += 1 + (self.record.game == MORRIS and "x" in text[1:])  # with its removal

    def follow(self, entry: RecordedMove) -> None:
        match = self.match
        if entry.move == PASS and match.outcome:
            return
        if entry.seat is not None and match.turn not in (entry.seat, None):
            if match.legal() != [PASS]:
                raise MoveError(f"it is {COLOURS[1 - entry.seat]}'s turn")
            self.play(PASS)
        try:
            self.play(entry.move)
        except MoveError:
            if entry.seat is not None or match.legal() != [PASS]:
                raise
            self.play(PASS)
            self.play(entry.move)

    def finish(self) -> None:
        if self.record.resigned is not None and not self.match.outcome:
            self.match.resign(self.record.resigned)

    def _describe(self) -> None:
        record = self.record
        told, found = Result.read(record.result), Result.of(self.match)
        if told and found and not told.agrees(found):
            spelled = found.as_points() if record.game == MORRIS else found.as_sgf()
            self.notes.append(
                f"the record gives the result {quoted(record.result)}, but its moves give {spelled}"
            )
        comments: dict[str, list[str]] = {}
        properties: dict[str, Properties] = {}
        for step, entry in self.remarks:
            key = str(step)
            if entry.comment:
                comments.setdefault(key, []).append(entry.comment)
            if entry.properties:
                properties.setdefault(key, {}).update(entry.properties)
        result: dict[str, object] = {"text": record.result, "step": self.steps}
        if told:
            result["winners"] = [] if told.winner is None else [told.winner]
        info = {
            "names": record.names if any(record.names) else None,
            "tags": record.tags,
            "result": record.result and result,
            "comments": {key: "\n\n".join(texts) for key, texts in comments.items()},
            "sgf": properties,
            "notes": list(dict.fromkeys(self.notes)),
        }
        self.match.info = {key: value for key, value in info.items() if value}
