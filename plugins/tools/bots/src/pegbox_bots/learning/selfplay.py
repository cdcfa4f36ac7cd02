"""Games of a model against itself, one step deep, which leave samples to learn from."""

from array import array
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from pegbox import CHANCE, Chance, Move, Rules, Seat
from pegbox.search import NO_MOVE, each_move, random_move
from pegbox.timeline import idle_turns_after, is_drawn
from pegbox_bots.learning.encoding import Encoding
from pegbox_bots.learning.evaluator import LAYER, Evaluator
from pegbox_bots.search.budget import Flag
from pegbox_bots.search.values import share_of_logit

_LONGEST_GAME = 1024  # steps, after which a game is judged as it stands
_SHIFT_SAMPLES = 1024  # a shift ends with the game that passes this
SHIFT_ROOM = _SHIFT_SAMPLES + _LONGEST_GAME
# The places in a sample's features. Its patterns' ENTRIES are followed by the ROWS that are on.
FIRST_LAYER, ROWS, ENTRIES = range(3)

_RANDOM_OPENING = 8  # at most so many steps
_SLIPS = 30  # random moves in a thousand
_BLUR = 0.3  # added to each move's logit, at most
_LAMBDA = 0.8  # how much a target rests on the rest of the game, and not on the next step alone
_PATIENCE = 0.998  # a later result counts less, so that a seat that leads gets on with it


@frozen(eq=False)
class Samples:
    """The states of some shifts of games, `SHIFT_ROOM` apart.

    Attributes:
        features: what the model sees of each. A shift's lie close together, and the room that they
            leave is never touched, so it takes no memory.
        starts: where each one's features begin.
        targets: for each output, the share of the prize that it should have expected.
        played: for each output, the share that it expected after the move that was played.
    """

    features: NDArray[np.intc]
    starts: "array[int]"
    targets: "array[float]"
    played: "array[float]"

    @staticmethod
    def blank(encoding: Encoding, count: int) -> "Samples":
        targets, played = (array("f", [0]) * (count * encoding.outputs) for _ in range(2))
        features = np.zeros(count * _largest_sample(encoding), np.intc)
        return Samples(features, array("q", [0]) * count, targets, played)


def _largest_sample(encoding: Encoding) -> int:
    """The most numbers in one sample's features."""
    return ENTRIES + len(encoding.origins) + len(encoding.worths)


def play_shift(
    rules: Rules[Any],
    drawn: float,
    evaluator: Evaluator,
    samples: Samples,
    first: int,
    most_games: int,
    start: Any,
    chance: Chance,
    stop: Flag,
) -> tuple[int, int, int]:
    """Play games from `start`, and write their samples from `first` on. A draw is worth `drawn`.

    Returns how many samples and games there are, and how many of those the rules have ended.
    """
    end, games, finished = first, 0, 0
    samples.starts[first] = first * _largest_sample(evaluator.encoding)
    while games < most_games and end - first < _SHIFT_SAMPLES and not stop[0]:
        evaluator.reset()
        state, began, idle_turns = start, end, 0
        opening = chance.below(_RANDOM_OPENING + 1)
        while end - began < _LONGEST_GAME and not is_drawn(rules, idle_turns, 0):
            if rules.outcome(state) is not None:
                break
            move = _step(rules, evaluator, state, samples, end, end - began < opening, chance)
            after = rules.play(state, move)
            idle_turns = idle_turns_after(rules, idle_turns, state, move, after)
            state, end = after, end + 1
        is_over = rules.outcome(state) is not None
        is_draw = is_drawn(rules, idle_turns, 0) and not is_over
        for output in range(evaluator.encoding.outputs):
            last = drawn if is_draw else _share(rules, evaluator, state, output)
            _look_back(samples, range(began, end), output, evaluator.encoding.outputs, last, drawn)
        games, finished = games + 1, finished + is_over
    return end - first, games, finished


def _step(
    rules: Rules[Any],
    evaluator: Evaluator,
    state: Any,
    samples: Samples,
    sample: int,
    is_random: bool,
    chance: Chance,
) -> Move:
    """Choose a move, and write the sample with what the best move leads to as its target."""
    _write_features(rules, evaluator, state, samples, sample)
    best = move = random_move(rules, state, chance)
    if rules.turn(state) != CHANCE:
        best, blurred = _best_and_blurred(rules, evaluator, state, chance)
        move = move if is_random or chance.below(1000) < _SLIPS else blurred
    for output in range(evaluator.encoding.outputs):
        at = sample * evaluator.encoding.outputs + output
        share = samples.played[at] = _share(rules, evaluator, rules.play(state, move), output)
        if best != move:
            share = _share(rules, evaluator, rules.play(state, best), output)
        samples.targets[at] = share
    return move


def _look_back(
    samples: Samples, game: range, output: int, outputs: int, last: float, drawn: float
) -> None:
    """Add to each target a part of how much better than expected the game went on: TD(lambda)."""
    for sample in range(game.stop - 1, game.start - 1, -1):
        at = sample * outputs + output
        last = samples.targets[at] + _LAMBDA * (last - samples.played[at])
        last = samples.targets[at] = drawn + _PATIENCE * (min(max(last, 0.0), 1.0) - drawn)


def _share(rules: Rules[Any], evaluator: Evaluator, state: Any, seat: Seat) -> float:
    return share_of_logit(evaluator.judge(rules, state, seat))


def _best_and_blurred(
    rules: Rules[Any], evaluator: Evaluator, state: Any, chance: Chance
) -> tuple[Move, Move]:
    """The best move, and the best once each value has been blurred a little."""
    seat, best, blurred = rules.turn(state), NO_MOVE, NO_MOVE
    highest = highest_blurred = -1e30
    for move in each_move(rules, state):
        value = evaluator.judge(rules, rules.play(state, move), seat)
        if value > highest:
            highest, best = value, move
        value += chance.below(1024) * (_BLUR / 1024)
        if value > highest_blurred:
            highest_blurred, blurred = value, move
    return best, blurred


def _write_features(
    rules: Rules[Any], evaluator: Evaluator, state: Any, samples: Samples, sample: int
) -> None:
    encoding, features, start = evaluator.encoding, samples.features, samples.starts[sample]
    evaluator.logit(rules, state, 0)
    features[start + FIRST_LAYER] = evaluator.notes[LAYER]
    for pattern in range(len(encoding.origins)):
        features[start + ENTRIES + pattern] = evaluator.entries[pattern]
    first = start + ENTRIES + len(encoding.origins)
    features[first], end = 0, first + 1
    for slot in range(len(encoding.places)):
        for level in range(evaluator.levels[slot]):
            features[end] = encoding.first_rows[slot] + level
            end += 1
    features[start + ROWS], samples.starts[sample + 1] = end - first, end
