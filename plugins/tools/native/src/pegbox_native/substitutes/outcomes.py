"""The parts of an `Outcome`, without lists."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from pegbox import Seat, nth
from pegbox_native.substitutes import InexactError

_SEATS = 62


@frozen
class Winners:
    """A sorted tuple of seats of any length, as one bit for each."""

    bits: int

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __iter__(self) -> Iterator[Seat]:
        rest = self.bits
        while rest:
            yield min((rest & -rest).bit_length() - 1 & 63, _SEATS)
            rest &= rest - 1

    def __getitem__(self, index: int) -> Seat:
        if not -len(self) <= index < len(self):
            raise IndexError("tuple index out of range")
        return nth(self.bits, index if index >= 0 else index + len(self)).bit_length() - 1


def winners_of(seats: Iterable[Seat]) -> Winners:
    bits = 0
    for seat in seats:
        if not 0 <= seat < _SEATS or bits >> seat & 1:
            raise InexactError("an outcome names a seat twice, or a winner that is no seat")
        bits |= 1 << seat & (1 << _SEATS) - 1
    return Winners(bits)


def leaders_of(scores: Sequence[float]) -> Winners:
    """The winners of `Outcome.by_score`."""
    best = max(scores)
    leaders = winners_of(seat for seat, score in enumerate(scores) if score == best)
    return leaders if len(leaders) < len(scores) else Winners(0)


def tidied(score: float) -> float:
    return int(score) if score == int(score) else score
