"""The commands that `pegbox gtp` answers."""

import logging
import re
import time
from importlib import metadata
from typing import Any

import attrs

import pegbox
from pegbox import formats
from pegbox_bots.gtp.clock import Clock
from pegbox_bots.gtp.game import LooseGame
from pegbox_bots.gtp.handicap import fixed_points, free_points
from pegbox_bots.gtp.protocol import CommandError, Handler, read_colour, read_number, read_whole
from pegbox_bots.gtp.thinker import Thinker

_WHITE = 1
_VERTEX = re.compile(r"[a-z]\d{1,2}", re.IGNORECASE)
_MOST_KOMI = 1000  # that the rules take; no board holds as many points
_LONGEST_THOUGHT = 60
_log = logging.getLogger("pegbox")


class GoEngine:
    """Each public method but `handlers` is the command of the same name."""

    def __init__(self, rules: pegbox.Rules[Any], thinker: Thinker) -> None:
        self._thinker = thinker
        self._komi = float(rules.options["komi"])
        self._game = LooseGame(_changed(rules, handicap=0))
        self._time_limit: Clock | None = None
        self._clocks: dict[pegbox.Seat, Clock] = {}
        self._counted: tuple[object, tuple[pegbox.Cells, float]] | None = None
        if handicap := rules.options["handicap"]:
            self.fixed_handicap(str(handicap))

    def handlers(self) -> dict[str, Handler]:
        names = [name for name in vars(GoEngine) if not name.startswith(("_", "handlers"))]
        return {name.replace("kgs_", "kgs-"): getattr(self, name) for name in names}

    def name(self) -> str:
        return "pegbox"

    def version(self) -> str:
        return metadata.version("pegbox-bots")

    # Setting up

    def boardsize(self, size: str) -> None:
        try:
            self._game = LooseGame(_changed(self._game.rules, size=read_whole(size)))
        except pegbox.OptionError:
            raise CommandError("unacceptable size") from None

    def clear_board(self) -> None:
        self._game = LooseGame(self._game.rules)
        self._reset_clocks()

    def komi(self, points: str) -> None:
        self._komi = read_number(points)
        within = max(-_MOST_KOMI, min(self._komi, _MOST_KOMI))
        self._game.rules = _changed(self._game.rules, komi=within)

    def fixed_handicap(self, count: str) -> str:
        return self._give(fixed_points(self._game.rules, read_whole(count)))

    def place_free_handicap(self, count: str) -> str:
        return self._give(free_points(self._game.rules, read_whole(count)))

    def set_free_handicap(self, *vertices: str) -> None:
        board = self._game.rules.board
        try:
            points = sum({board.cell(vertex) for vertex in vertices})
        except pegbox.NotFoundError:
            raise CommandError("bad vertex list") from None
        if not 2 <= points.bit_count() == len(vertices) < len(board):
            raise CommandError("bad vertex list")
        self._give(points)

    def loadsgf(self, path: str, move_number: str | None = None) -> None:
        """Take the record's last position, or the one before its move `move_number`."""
        last = None if move_number is None else max(read_whole(move_number) - 1, 0)
        try:
            match = next(formats.read(formats.read_file(path), path), None)
            if not isinstance(match, pegbox.Match) or match.rules.id != self._game.rules.id:
                raise match if isinstance(match, Exception) else CommandError(f"{path}: not Go")
            size, komi = match.rules.options["size"], match.rules.options["komi"]
            start = match.view(None, 0)
            rules = _changed(self._game.rules, size=size, komi=komi)
            game = LooseGame(rules, match.rules.pieces(start.state, None), start.turn or 0)
            kinds = (pegbox.PLACE, pegbox.PASS)
            moves = [(s.seat, s.move) for s in match.history if s.move and s.move.kind in kinds]
            for seat, move in moves[:last]:
                game.play(seat, move)
        except pegbox.PegboxError as error:
            _log.warning("%s", error)
            raise CommandError("cannot load file") from None
        self._game, self._komi = game, float(komi)

    # Playing

    def play(self, colour: str, vertex: str) -> None:
        seat = read_colour(colour)
        if vertex.lower() != pegbox.PASS and not _VERTEX.fullmatch(vertex):
            raise CommandError("syntax error")
        try:
            self._game.play(seat, self._game.rules.notation.parse(vertex))
        except pegbox.MoveError:
            raise CommandError("illegal move") from None

    def genmove(self, colour: str) -> str:
        return self._move(colour, self._game.rules)

    def kgs_genmove_cleanup(self, colour: str) -> str:
        """A move for when every button will count as alive."""
        return self._move(colour, _changed(self._game.rules, agree_dead=False))

    def reg_genmove(self, colour: str) -> str:
        view = self._game.view(read_colour(colour), self._game.rules)
        return _spelled(self._thinker.choose(view, None))

    def undo(self) -> None:
        self._game.undo()

    def time_settings(self, main: str, period: str, stones: str) -> None:
        limit = Clock(read_number(main), read_number(period), max(read_whole(stones), 0))
        is_unlimited = not limit.stones if limit.period > 0 else limit.left <= 0
        self._time_limit = None if is_unlimited else limit
        self._reset_clocks()

    def time_left(self, colour: str, seconds: str, stones: str) -> None:
        seat, left, stones_left = read_colour(colour), read_number(seconds), read_whole(stones)
        if clock := self._clocks.get(seat) or (Clock(left) if left > 0 else None):
            self._clocks[seat] = attrs.evolve(clock, left=left, stones_left=max(stones_left, 0))

    # Looking

    def showboard(self) -> str:
        board, size = self._game.rules.board, int(self._game.rules.options["size"])
        black, white = self._game.pieces
        cells = list(pegbox.each(board.cells))
        signs = ["X" if cell & black else "O" if cell & white else "." for cell in cells]
        letters = "   " + " ".join(board.name(cell)[0].upper() for cell in cells[:size])
        rows = [
            f"{n:2} {' '.join(signs[(n - 1) * size : n * size])} {n}" for n in range(size, 0, -1)
        ]
        return "\n".join(["", letters, *rows, letters])

    def final_score(self) -> str:
        lead = self._count()[1] - self._komi
        return f"{'B' if lead > 0 else 'W'}+{abs(lead):.15g}" if lead else "0"

    def final_status_list(self, status: str) -> str:
        """One chain a line. Those in seki are listed as alive."""
        if status.lower() not in ("alive", "dead", "seki"):
            raise CommandError("syntax error")
        board, dead, lines = self._game.rules.board, self._count()[0], []
        listed = {"alive": ~dead, "dead": dead, "seki": 0}[status.lower()]
        for own in self._game.pieces:
            rest = own & listed
            while rest:
                chain = board.chain(pegbox.nth(rest, 0), own)
                lines.append(" ".join(board.names(chain)).upper())
                rest &= ~chain
        return "\n".join(lines)

    def _give(self, points: pegbox.Cells) -> str:
        if any(self._game.pieces):
            raise CommandError("board not empty")
        self._game = LooseGame(self._game.rules, (points, 0), _WHITE)
        return " ".join(self._game.rules.board.names(points)).upper()

    def _move(self, colour: str, rules: pegbox.Rules[Any]) -> str:
        seat, start = read_colour(colour), time.monotonic()
        clock = self._clocks.get(seat)
        empty = len(rules.board) - sum(self._game.pieces).bit_count()
        allowance = min(clock.allowance(empty), _LONGEST_THOUGHT) if clock else None
        move = self._thinker.choose(self._game.view(seat, rules), allowance)
        if move != "resign":
            self._game.play(seat, rules.notation.parse(move))
        if clock:
            clock.spend(time.monotonic() - start)
        return _spelled(move)

    def _reset_clocks(self) -> None:
        limit = self._time_limit
        self._clocks = {seat: attrs.evolve(limit) for seat in (0, _WHITE)} if limit else {}

    def _count(self) -> tuple[pegbox.Cells, float]:
        """The count is kept, so that the score and the lists of one position agree."""
        key = (self._game.rules.options["size"], self._game.state)
        if self._counted is None or self._counted[0] != key:
            self._counted = key, self._game.count(self._thinker.judge)
        return self._counted[1]


def _changed(rules: pegbox.Rules[Any], **options: object) -> pegbox.Rules[Any]:
    changed = pegbox.load(rules.id, **rules.options | options)
    return rules if changed == rules else changed


def _spelled(move: str) -> str:
    return move if move in (pegbox.PASS, "resign") else move.upper()
