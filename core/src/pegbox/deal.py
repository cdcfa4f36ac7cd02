"""The draws that a game's `start` makes, kept so that a saved match needs no generator."""

from collections.abc import Sequence

from pegbox.chance import Chance
from pegbox.errors import RecordError


class Deal(Chance):
    """Notes each draw in `draws`. Given the draws of a record, it repeats them instead."""

    def __init__(self, seed: int, recorded: Sequence[int] | None) -> None:
        super().__init__(seed)
        self._recorded = recorded
        self.draws: list[int] = []

    def below(self, count: int) -> int:
        if self._recorded is None:
            draw = super().below(count)
        elif len(self.draws) < len(self._recorded):
            draw = self._recorded[len(self.draws)]
        else:
            raise RecordError("the deal is too short for this game")
        if not 0 <= draw < count:
            raise RecordError(f"draw {len(self.draws) + 1} of the deal is out of range")
        self.draws.append(draw)
        return draw
