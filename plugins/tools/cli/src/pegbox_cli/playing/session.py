"""The turns of a match: bots choose, and people are asked."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from attrs import define, field
from rich.text import Text

import pegbox
from pegbox_cli.drawing import words
from pegbox_cli.drawing.picture import Picture
from pegbox_cli.playing.match_file import MatchFile
from pegbox_cli.playing.players import HUMAN, choose
from pegbox_cli.playing.screen import Screen
from pegbox_cli.streams import printable
from pegbox_cli.wording import sentence

_PAUSE = 0.4  # seconds for which a position stays up, so that people can follow a quick bot


@define
class Session:
    """A match with its players and its screen.

    Attributes:
        viewer: the seat whose view is on the screen, or None for a spectator's.
        seconds: the thinking time for hints.
    """

    match: pegbox.Match[Any]
    players: list[str]
    bots: Mapping[pegbox.Seat, pegbox.Bot]
    file: MatchFile
    screen: Screen
    aid: bool = False
    seconds: float | None = None
    viewer: pegbox.Seat | None = field(init=False)
    _notes: list[str] = field(init=False, factory=list)
    _steps_told: int = field(init=False, default=0)

    def __attrs_post_init__(self) -> None:
        self.viewer = self.people[0] if len(self.people) == 1 else None
        self._steps_told = len(self.match.history) if self._has_begun() else 0

    @property
    def people(self) -> list[pegbox.Seat]:
        """The seats of people."""
        return [seat for seat, name in enumerate(self.players) if name == HUMAN]

    def play_until_asked(self) -> bool:
        """Play for bots, and forced passes, until a person has a choice. False at the end."""
        self.record()
        while (seat := self.match.turn) is not None:
            name = self.match.rules.seats[seat]
            if self.match.legal() == [pegbox.PASS]:
                self.note(f"{name} has no move, and passes.")
                self.match.play(pegbox.PASS)
            elif seat in self.bots:
                self._let_bot_move(seat)
            else:
                self._seat_viewer(seat)
                return True
            self.record()
        if self.match.rules.keeps_secrets is True and len(self.people) > 1:
            self.viewer = None  # everyone sees the last picture
        return False

    def record(self) -> None:
        """After a change: write the match's file, and add the new steps to a transcript."""
        try:
            if news := self.file.update(self.match):
                self.note(news)
        except pegbox.RecordError as error:
            self.note(sentence(f"Not saved: {error}"))
        rules, history = self.match.rules, self.match.history
        for step in () if self.screen.is_live else history[self._steps_told :]:
            text = step.public if rules.has_secrets else step.written
            self.screen.say(f"{words.seat_name(rules, step.seat)} plays {text}")
        self._steps_told = len(history)

    def undo(self) -> None:
        """Go back to the last turn in which a person had a choice. Raises `MoveError`."""
        starts = {}
        for seat in self.people:
            with suppress(pegbox.MoveError):
                starts[self.match.turn_start(seat, past_forced_passes=True)] = seat
        if not starts:
            raise pegbox.MoveError("there is no move to take back")
        self.match.undo_turn(starts[max(starts)], past_forced_passes=True)

    def note(self, text: str) -> None:
        """Tell the players something, under the next picture."""
        if not self.screen.is_live:
            self.screen.say(text)
        elif self.people and text not in self._notes:
            self._notes.append(text)

    def picture(self, pointed_out: frozenset[str] = frozenset()) -> Picture:
        """The viewer's picture of the match."""
        view = self.match.view(self.viewer)
        return Picture(view, words.callings(self.match), self.aid, pointed_out=pointed_out)

    def show(self, footer: str = "", pointed_out: frozenset[str] = frozenset()) -> None:
        """Draw the picture, with the notes that have gathered or else with `footer`."""
        below = Text(printable(" ".join(self._notes))) or Text(printable(footer), "dim")
        self.screen.draw(self.picture(pointed_out), *([below] if below else []))

    def forget_notes(self) -> None:
        """The notes have been read."""
        self._notes.clear()

    def _has_begun(self) -> bool:
        return any(step.seat != pegbox.CHANCE for step in self.match.history)

    def _let_bot_move(self, seat: pegbox.Seat) -> None:
        began = time.monotonic()
        if self.screen.is_live:
            self.show(f"{self.match.rules.seats[seat]} is thinking...")
        view = self.match.view(seat)
        move = choose(self.bots[seat], self.players[seat], view)
        if self.screen.is_live and self.people:
            time.sleep(max(began + _PAUSE - time.monotonic(), 0))
        self.match.play_or_resign(move)

    def _seat_viewer(self, seat: pegbox.Seat) -> None:
        is_sealing = len(self.match.movers) + len(self.match.sealed) > 1
        if seat != self.viewer and (self.match.rules.has_secrets or is_sealing):
            if self.screen.is_live and self.viewer is not None:
                self.show()  # what a move has uncovered is seen now, or perhaps never
                self.screen.ask("Press Enter to hand over. ")
            self.screen.hand_over(self.match.rules.seats[seat])
        self.viewer = seat
