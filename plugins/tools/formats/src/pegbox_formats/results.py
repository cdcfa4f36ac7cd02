"""Results as records spell them: "B+3.5" in SGF, and "21-43" in Othello's own files."""

import re
from typing import Any

from attrs import frozen

from pegbox import Match, Seat
from pegbox_formats.record import BLACK, OTHELLO, WHITE

SQUARES = 64
_WIN = re.compile(r"(b|black|w|white) ?\+ ?(?:(\d{1,4}(?:[.,]\d{1,4})?)|(r|res|resign\w*)|.*)")
_DISCS = re.compile(r"(\d{1,3}) ?[-:] ?(\d{1,3})")


@frozen
class Result:
    """Who won, or None for a draw; by how much, if it was counted; whether the loser gave up."""

    winner: Seat | None
    margin: float | None = None
    resigned: bool = False

    @staticmethod
    def read(text: str) -> "Result | None":
        """The result that a text spells, or None for one such as "?" or "Void"."""
        text = text.lower()
        if win := _WIN.fullmatch(text):
            margin = float(win[2].replace(",", ".")) if win[2] else None
            return Result(BLACK if text[0] == "b" else WHITE, margin, bool(win[3]))
        if discs := _DISCS.fullmatch(text):
            black, white = int(discs[1]), int(discs[2])
            if black + white == 1:  # as in chess: it names the winner only
                return Result(BLACK if black else WHITE)
            return Result._by_lead(black - white)
        return Result._by_lead(0) if text in ("0", "draw", "jigo", "1/2-1/2", "½-½") else None

    @staticmethod
    def of(match: Match[Any]) -> "Result | None":
        """How a match ended, or None while it runs."""
        outcome = match.outcome
        if outcome is None:
            return None
        if not outcome.scores:
            winner = outcome.winners[0] if outcome.winners else None
            return Result(winner, resigned=match.resigned is not None)
        black, white = outcome.scores
        lead = round(black - white, 4)
        if match.rules.id == OTHELLO and lead:  # tournaments give the empty squares to the winner
            empty = len(match.rules.board) - black - white
            lead += empty if lead > 0 else -empty
        return Result._by_lead(lead)

    @staticmethod
    def _by_lead(lead: float) -> "Result":
        return Result(None if lead == 0 else BLACK if lead > 0 else WHITE, abs(lead))

    def agrees(self, other: "Result") -> bool:
        """Whether both can be true of one game."""
        margins = {self.margin, other.margin} - {None}
        return self.winner == other.winner and len(margins) < 2

    def as_sgf(self) -> str:
        """The value of `RE`."""
        if self.winner is None:
            return "0"
        how = "R" if self.resigned else f"{self.margin:g}" if self.margin else ""
        return f"{'BW'[self.winner]}+{how}"

    def as_points(self) -> str:
        """As in chess: the first seat's points, then the second's."""
        return "1/2-1/2" if self.winner is None else "0-1" if self.winner else "1-0"

    def as_discs(self) -> str:
        """Black's discs, then White's. A win that was not counted takes them all."""
        lead = 0 if self.winner is None else min(int(self.margin or SQUARES), SQUARES)
        most = (SQUARES + lead) // 2
        return f"{most - lead}-{most}" if self.winner == WHITE else f"{most}-{most - lead}"


def who_resigned(text: str) -> Seat | None:
    """The seat that gave up, if a result says so."""
    result = Result.read(text)
    return 1 - result.winner if result and result.resigned and result.winner is not None else None


def is_discs(text: str) -> bool:
    """Whether a result is spelled in the way of Othello's files."""
    return _DISCS.fullmatch(text) is not None
