"""What an analysis finds, in the same terms for both searches."""

from collections.abc import Sequence

from attrs import frozen

from pegbox import Move

LONGEST_LINE = 20
_DOUBT = 0.001


@frozen
class Finding:
    """A move, the mover's chance to win after it, and the rollouts or positions behind that."""

    move: Move
    value: float
    visits: int


@frozen
class Findings:
    """A finding for each move, best first, and the steps that are expected after the first."""

    moves: Sequence[Finding]
    replies: Sequence[Move] = ()


def unproved(chance: float) -> float:
    """`chance`, kept away from 0 and 1, which are for proofs."""
    return min(max(chance, _DOUBT), 1 - _DOUBT)
