"""Sharing out a player's time."""

from attrs import define

_SHORTEST = 0.02
_SAFE_SHARE = 0.8  # a bot may run a little over, and its answer has a way to go
_FEWEST_MOVES_LEFT = 20


@define
class Clock:
    """Main time, then `period` seconds for every `stones` moves: one, in Japanese byo-yomi."""

    left: float
    period: float = 0
    stones: int = 0
    stones_left: int = 0  # 0 in the main time

    def allowance(self, empty_points: int) -> float:
        """The seconds for the next move."""
        if self.stones_left:
            share = self.left / self.stones_left
        else:
            in_overtime = self.period / self.stones if self.stones else 0
            share = max(self.left / max(empty_points / 2, _FEWEST_MOVES_LEFT), in_overtime)
        return max(share * _SAFE_SHARE, _SHORTEST)

    def spend(self, seconds: float) -> None:
        """Keep time, for a controller that does not say what is left."""
        self.left -= seconds
        if self.left <= 0 and self.stones and not self.stones_left:  # this move began the overtime
            self.left, self.stones_left = self.left + self.period, self.stones
        if self.stones_left == 1:
            self.left, self.stones_left = self.period, self.stones
        elif self.stones_left:
            self.stones_left -= 1
