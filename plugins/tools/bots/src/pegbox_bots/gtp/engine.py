"""The commands that `pegbox gtp` answers in any game."""

import logging
import re
import time
from abc import ABC, abstractmethod
from importlib import metadata
from typing import Any, ClassVar

import attrs

import pegbox
from pegbox import formats
from pegbox_bots.gtp.clock import Clock
from pegbox_bots.gtp.protocol import CommandError, Handler, read_colour, read_number, read_whole
from pegbox_bots.gtp.timed_bot import TimedBot

_VERTEX = re.compile(r"[a-z]\d{1,2}", re.IGNORECASE)
_LONGEST_THOUGHT = 60
_log = logging.getLogger("pegbox")


class GtpEngine(ABC):
    """Each public method, here and in a subclass, is the command of the same name."""

    _TITLE: ClassVar[str]  # the game's name in `set_game`

    def __init__(self, bot: TimedBot, encoding: str | None) -> None:
        self._bot, self._encoding = bot, encoding
        self._time_limit: Clock | None = None
        self._clocks: dict[pegbox.Seat, Clock] = {}

    # What each game writes

    @property
    @abstractmethod
    def _rules(self) -> pegbox.Rules[Any]: ...

    @property
    @abstractmethod
    def _pieces(self) -> tuple[pegbox.Cells, ...]: ...

    @abstractmethod
    def _begin(self, size: int) -> None:
        """Start a new game. Raises `OptionError`, and changes nothing."""

    @abstractmethod
    def _load(self, match: pegbox.Match[Any], most_moves: int | None) -> None:
        """Take over a record. Raises `PegboxError`, and changes nothing."""

    @abstractmethod
    def _play(self, seat: pegbox.Seat, move: str) -> None:
        """Raises `MoveError`, and changes nothing."""

    @abstractmethod
    def _view(self, seat: pegbox.Seat) -> pegbox.View[Any]:
        """What `seat` needs to choose a move. It offers none if the seat can only wait."""

    # Setting up

    def name(self) -> str:
        return "pegbox"

    def version(self) -> str:
        return metadata.version("pegbox-bots")

    def list_games(self) -> str:
        return self._TITLE

    def set_game(self, *title: str) -> None:
        if " ".join(title).lower() != self._TITLE.lower():
            raise CommandError("unsupported game")

    def boardsize(self, size: str) -> None:
        try:
            self._begin(read_whole(size))
        except pegbox.OptionError:
            raise CommandError("unacceptable size") from None

    def clear_board(self) -> None:
        self._begin(int(self._rules.options["size"]))
        self._reset_clocks()

    def loadsgf(self, path: str, move_number: str | None = None) -> None:
        """Take the record's last position, or the one before its move `move_number`."""
        most_moves = None if move_number is None else max(read_whole(move_number) - 1, 0)
        try:
            match = next(formats.read(formats.read_file(path), path, encoding=self._encoding), None)
            if isinstance(match, Exception):
                raise match
            if match is None or match.rules.id != self._rules.id:
                raise CommandError(f"{path} holds no game of {self._TITLE}")
            self._load(match, most_moves)
        except pegbox.PegboxError as error:
            _log.warning("%s", error)
            raise CommandError("cannot load file") from None

    # Playing

    def play(self, colour: str, vertex: str) -> None:
        seat = read_colour(colour)
        if vertex.lower() != pegbox.PASS and not _VERTEX.fullmatch(vertex):
            raise CommandError("syntax error")
        try:
            self._play(seat, vertex.lower())
        except pegbox.MoveError:
            raise CommandError("illegal move") from None

    def genmove(self, colour: str) -> str:
        seat = read_colour(colour)
        return self._generate(seat, self._view(seat))

    def reg_genmove(self, colour: str) -> str:
        view = self._view(read_colour(colour))
        return _spelled(self._bot.choose(view, None) if view.legal else pegbox.PASS)

    def showboard(self) -> str:
        board, (black, white) = self._rules.board, self._pieces
        rows = sorted(board.rows("right"), key=lambda row: board.place(row[0]))
        letters = "   " + " ".join(board.name(cell)[0].upper() for cell in rows[0])

        def line(row: tuple[pegbox.Cells, ...]) -> str:
            number = board.name(row[0])[1:]
            signs = ("X" if cell & black else "O" if cell & white else "." for cell in row)
            return f"{number:>2} {' '.join(signs)} {number}"

        return "\n".join(["", letters, *map(line, rows), letters])

    def _generate(self, seat: pegbox.Seat, view: pegbox.View[Any]) -> str:
        clock, start = self._clocks.get(seat), time.monotonic()
        empty = len(view.rules.board) - sum(self._pieces).bit_count()
        allowance = min(clock.allowance(empty), _LONGEST_THOUGHT) if clock else None
        move = self._bot.choose(view, allowance) if view.legal else pegbox.PASS
        if move != pegbox.RESIGN:
            self._play(seat, move)
        if clock:
            clock.spend(time.monotonic() - start)
        return _spelled(move)

    # Time

    def time_settings(self, main: str, period: str, stones: str) -> None:
        self._set_limit(Clock(read_number(main), read_number(period), max(read_whole(stones), 0)))

    def kgs_time_settings(self, system: str, *numbers: str) -> None:
        match system.lower(), *numbers:
            case ("none",):
                self.time_settings("0", "0", "0")
            case "absolute", main:
                self.time_settings(main, "0", "0")
            case "byoyomi" | "canadian" as overtime, main, period, count:
                limit = Clock(read_number(main))
                if min(seconds := read_number(period), stones := read_whole(count)) > 0:
                    is_japanese = overtime == "byoyomi"  # the count is of periods, not of stones
                    limit = Clock(limit.left, seconds, 1 if is_japanese else stones)
                self._set_limit(limit)
            case _:
                raise CommandError("syntax error")

    def time_left(self, colour: str, seconds: str, stones: str) -> None:
        seat, left, count = read_colour(colour), read_number(seconds), max(read_whole(stones), 0)
        if clock := self._clocks.get(seat) or (Clock(left) if left > 0 else None):
            # Where each move has a period to itself, the controller counts periods instead.
            stones_left = min(count, 1) if clock.stones == 1 else count
            self._clocks[seat] = attrs.evolve(clock, left=left, stones_left=stones_left)

    def _set_limit(self, limit: Clock) -> None:
        is_unlimited = not limit.stones if limit.period > 0 else limit.left <= 0
        self._time_limit = None if is_unlimited else limit
        self._reset_clocks()

    def _reset_clocks(self) -> None:
        limit = self._time_limit
        self._clocks = {seat: attrs.evolve(limit) for seat in (0, 1)} if limit else {}


def handlers_of(engine: GtpEngine) -> dict[str, Handler]:
    names = (name for name in dir(engine) if not name.startswith("_"))
    return {name.replace("kgs_", "kgs-"): getattr(engine, name) for name in names}


def spelled_lead(lead: float) -> str:
    """Black's lead as `final_score` gives it."""
    return f"{'B' if lead > 0 else 'W'}+{abs(lead):.15g}" if lead else "0"


def _spelled(move: str) -> str:
    return move if move in (pegbox.PASS, pegbox.RESIGN) else move.upper()
