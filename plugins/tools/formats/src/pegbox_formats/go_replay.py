"""Playing a Go record, where colours need not alternate and play may go on after two passes."""

from bisect import bisect
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from pegbox import Match, MoveError
from pegbox_formats import komi
from pegbox_formats.record import PASS, Record, RecordedMove
from pegbox_formats.replay import Replay

_MOST_RESUMPTIONS = 2  # Go's house rule; after the last, two passes end the game with no count


def replay_go(record: Record, overrides: Mapping[str, object]) -> Match[Any]:
    """The match that a record of Go tells of. Raises a `PegboxError`."""
    points, notes = (0, []) if "komi" in overrides else komi.checked(record.komi)
    options = {"komi": points, **record.options}
    if record.territory:  # even under rules that have no dead stones, the marks may show some
        options["agree_dead"] = True
    record = evolve(record, options=options, notes=record.notes + notes)
    replay = _GoReplay(record, overrides, _MOST_RESUMPTIONS)
    match = replay.run()
    if replay.has_lost_its_count:
        return _GoReplay(record, overrides, _MOST_RESUMPTIONS - 1).run()
    return match


class _GoReplay(Replay):
    def __init__(self, record: Record, overrides: Mapping[str, object], resumptions: int) -> None:
        super().__init__(record, overrides)
        self.resumptions_left = resumptions
        self.passes = 0
        self.has_lost_its_count = False
        self.move_steps = [0] * record.placed

    def run(self) -> Match[Any]:
        match = super().run()
        if self.move_steps != list(range(1, len(self.move_steps) + 1)):
            match.info["move_steps"] = self.move_steps
        return match

    def follow(self, entry: RecordedMove) -> None:
        if self.passes < 2 and self.match.turn not in (entry.seat, None):
            self.notes.append("a pass was put in where one colour moves twice")
            self._pass()
        if entry.move == PASS:
            self._pass()
        else:
            self._place(entry)
        self.move_steps.append(self.steps)

    def _place(self, entry: RecordedMove) -> None:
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
        kept = bisect(self.move_steps, self.steps)
        self.move_steps[kept:] = [self.steps] * (len(self.move_steps) - kept)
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
