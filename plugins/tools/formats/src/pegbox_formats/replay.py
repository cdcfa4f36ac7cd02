"""From records to matches: every move goes through the game's own rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from pegbox import Match, MoveError, PegboxError, RecordError
from pegbox_formats.record import COLOURS, GO, GOMOKU, PASS, Entry, Properties, Record
from pegbox_formats.results import Result
from pegbox_formats.starts import opened
from pegbox_formats.text import quoted

Source = TypeVar("Source")

_MOST_RESUMPTIONS = 2  # Go's house rule; after the last, two passes end the game with no count


def matches(
    sources: Iterable[Source], parse: Callable[[Source], Record], overrides: Mapping[str, object]
) -> Iterator[Match[Any] | RecordError]:
    """Each game of a file as a match, or as the error that spoils it."""
    number = 0
    for number, source in enumerate(sources, 1):
        try:
            yield to_match(parse(source), overrides)
        except PegboxError as error:
            yield RecordError(f"game {number}: {error}")
    if not number:
        raise RecordError("it holds no game")


def to_match(record: Record, overrides: Mapping[str, object]) -> Match[Any]:
    """The match that a record tells of. Raises a `PegboxError` that names the move."""
    if record.game == GO:
        replay = _GoReplay(record, overrides, _MOST_RESUMPTIONS)
        match = replay.run()
        if replay.has_lost_its_count:
            return _GoReplay(record, overrides, _MOST_RESUMPTIONS - 1).run()
        return match
    try:
        return _Replay(record, overrides).run()
    except RecordError:
        if record.game == GOMOKU and "overline" not in {**record.options, **overrides}:
            with suppress(RecordError):  # play that goes on after six in a row implies the rule
                return _Replay(record, {**overrides, "overline": False}).run()
        raise


class _Replay:
    """Plays a record's moves, and the passes that it leaves unwritten."""

    def __init__(self, record: Record, overrides: Mapping[str, object]) -> None:
        self.record = record
        self.match = opened(record, overrides)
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
        self.steps += 1

    def follow(self, entry: Entry) -> None:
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
            self.notes.append(
                f"the record gives the result {quoted(record.result)}, "
                f"but its moves give {found.as_sgf()}"
            )
        comments: dict[str, list[str]] = {}
        properties: dict[str, Properties] = {}
        for step, entry in self.remarks:
            key = str(step)
            if entry.comment:
                comments.setdefault(key, []).append(entry.comment)
            if entry.properties:
                properties.setdefault(key, {}).update(entry.properties)
        info = {
            "names": record.names if any(record.names) else None,
            "tags": record.tags,
            "result": record.result and {"text": record.result, "step": self.steps},
            "comments": {key: "\n\n".join(texts) for key, texts in comments.items()},
            "sgf": properties,
            "notes": list(dict.fromkeys(self.notes)),
        }
        self.match.info = {key: value for key, value in info.items() if value}


class _GoReplay(_Replay):
    """In Go records colours need not alternate, and play may go on after two passes."""

    def __init__(self, record: Record, overrides: Mapping[str, object], resumptions: int) -> None:
        super().__init__(record, overrides)
        self.resumptions_left = resumptions
        self.passes = 0
        self.has_lost_its_count = False

    def follow(self, entry: Entry) -> None:
        if self.passes < 2 and self.match.turn not in (entry.seat, None):
            self.notes.append("a pass was put in where one colour moves twice")
            self._pass()
        if entry.move == PASS:
            self._pass()
            return
        if self.passes == 2:
            self._resume()
            if self.match.turn != entry.seat:
                self._pass()
        self.play(entry.move)
        self.passes = 0

    def _pass(self) -> None:
        if self.passes < 2:  # further passes only agree that the game is over
            self.play(PASS)
            self.passes += 1

    def _resume(self) -> None:
        self.passes = 0
        if self.resumptions_left:
            self.resumptions_left -= 1
            self.play("resume")
            return
        self.notes.append("play resumes too often, so some pairs of passes were left out")
        self.match.undo()
        self.match.undo()
        self.steps -= 2
        self.remarks[-3:] = [(min(step, self.steps), entry) for step, entry in self.remarks[-3:]]

    def finish(self) -> None:
        territory, is_over = self.record.territory, self.match.outcome is not None
        if self.passes == 2 and is_over and not self.resumptions_left:
            self.has_lost_its_count = territory is None or bool(self._dead(territory))
        if territory and self.passes == 2 and not is_over and self.record.resigned is None:
            self._count(self._dead(territory))
        super().finish()

    def _dead(self, territory: tuple[set[str], set[str]]) -> list[str]:
        """One stone of each chain that stands in the other colour's territory."""
        rules = self.match.rules
        return [
            names[0]
            for seat, stones in enumerate(rules.pieces(self.match.state, None))
            for names in map(rules.board.names, rules.board.chains(stones))
            if not territory[1 - seat].isdisjoint(names)
        ]

    def _count(self, dead: list[str]) -> None:
        try:
            for step in [*(f"dead:{cell}" for cell in dead), "accept", "accept"]:
                self.play(step)
        except MoveError as error:
            self.notes.append(f"the count could not be finished: {error}")
