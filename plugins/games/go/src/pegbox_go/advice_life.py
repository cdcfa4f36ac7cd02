"""Which buttons are dead when play has stopped.

The work is fixed, and so is its luck: every bot on every machine judges one position alike.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import isqrt

from pegbox import Board, Cells, Chance
from pegbox_go.advice_rollouts import Rollouts
from pegbox_go.advice_tactics import Tactics
from pegbox_go.advice_trials import Trials
from pegbox_go.rules import BLACK, WHITE, Go

_TRIALS = 32
_DOOMED, _SAFE = 0.25, 0.8  # the share of the trials that a chain survives


@lru_cache(maxsize=64)  # a count asks at each of its steps
def dead_buttons(size: int, pieces: tuple[Cells, Cells], seed: int = 0) -> Cells:
    """The dead ones among black's and white's `pieces`, on a board of so many lines."""
    trials, chance = _trials(size), Chance(seed)
    starts = [trials.rules.arrange(pieces, seat) for seat in (BLACK, WHITE)]
    survivors = [trials.survivors(starts[n % 2], chance) for n in range(_TRIALS)]
    return _verdict(trials.rules.board, pieces, survivors)


@lru_cache
def _trials(size: int) -> Trials:
    rules = Go(size=size)
    tactics = Tactics(rules)
    return Trials(rules, tactics, Rollouts(rules, tactics))


def _verdict(board: Board, pieces: tuple[Cells, Cells], survivors: Sequence[Cells]) -> Cells:
    """Where the trials leave doubt, the players' passes decide: they held the borders closed.

    So a doubtful group is dead if it is shut in by the opponent, and encloses nothing itself.
    """
    shares = {
        chain: sum((chain & left).bit_count() for left in survivors)
        / (chain.bit_count() * len(survivors))
        for own in pieces
        for chain in board.chains(own)
    }
    dead = sum(chain for chain, share in shares.items() if share < _DOOMED)
    safe = sum(chain for chain, share in shares.items() if share > _SAFE)
    for chain in sorted(shares, key=shares.__getitem__):
        if chain & (dead | safe):
            continue
        own, other = pieces if chain & pieces[BLACK] else pieces[::-1]
        walls = other & ~dead
        area = board.chain(chain, ~walls)
        group = area & own & ~dead
        enclosed = area & ~group & ~board.chain(board.touching(walls), area & ~group)
        is_walled = (board.touching(area) & walls).bit_count() >= isqrt(len(board))
        is_shut_in = is_walled or area.bit_count() < len(board) / 2
        if is_shut_in and not group & safe and not enclosed:
            dead |= group
    return dead
