"""The loops behind `Engine.perft` and `Engine.playouts`, written so that they compile."""

from array import array

from pegbox.chance import Chance
from pegbox.errors import RulesError
from pegbox.rules import Rules, State
from pegbox.search import NO_MOVE, each_move, fingerprint, random_move
from pegbox.timeline import is_same_turn

CHECKSUM_BITS = (1 << 48) - 1
# The places in a tally. The wins go on from the last, seat by seat.
GAMES, STEPS, UNFINISHED, DRAWS, CHECKSUM, WINS = range(6)
_LONGEST_TURN = 200


def count_sequences(
    rules: Rules[State], state: State, depth: int, tally: "array[int]", stop: "array[int]"
) -> None:
    """Add the number of sequences of `depth` steps to `tally[0]`."""
    if depth == 0:
        tally[0] += 1
    elif not stop[0]:
        for group in rules.moves(state):
            if depth == 1:
                tally[0] += group.size
                continue
            for index in range(group.size):
                count_sequences(rules, rules.play(state, group.nth(index)), depth - 1, tally, stop)


def count_turns(
    rules: Rules[State], state: State, depth: int, tally: "array[int]", stop: "array[int]"
) -> None:
    """Add the number of sequences of `depth` turns to `tally[0]`."""
    _count_turns(rules, state, depth, 0, tally, stop)


def _count_turns(
    rules: Rules[State],
    state: State,
    depth: int,
    steps: int,
    tally: "array[int]",
    stop: "array[int]",
) -> None:
    if depth == 0:
        tally[0] += 1
    elif steps > _LONGEST_TURN:
        raise RulesError("a turn can go on for more than 200 steps, so turns cannot be counted")
    elif not stop[0]:
        for move in each_move(rules, state):
            after = rules.play(state, move)
            if is_same_turn(rules, state, after) and rules.outcome(after) is None:
                _count_turns(rules, after, depth, steps + 1, tally, stop)
            else:
                _count_turns(rules, after, depth - 1, 0, tally, stop)


def play_games(
    rules: Rules[State],
    deals: bool,
    start: State,
    chance: Chance,
    first: int,
    end: int,
    limit: int,
    tally: "array[int]",
    stop: "array[int]",
) -> None:
    """Play a random game on each stream from `first` up to `end`, and add it to `tally`."""
    for game in range(first, end):
        chance.restart(game)
        state = rules.start(chance) if deals else start
        steps = 0
        while steps < limit:
            if stop[0]:
                return
            move = random_move(rules, state, chance)
            if move.kind == NO_MOVE.kind:
                break
            state = rules.play(state, move)
            steps += 1
        # A game that fails adds nothing, so that Python can play it again.
        outcome, mark = rules.outcome(state), fingerprint(state) >> 1
        tally[GAMES] += 1
        tally[STEPS] += steps
        tally[CHECKSUM] = (tally[CHECKSUM] + mark) & CHECKSUM_BITS
        if outcome is None:
            tally[UNFINISHED] += 1
        elif not outcome.winners:
            tally[DRAWS] += 1
        else:
            for seat in outcome.winners:
                tally[WINS + seat] += 1
