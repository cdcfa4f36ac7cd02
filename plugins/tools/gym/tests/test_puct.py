import copy
import math

import attrs
import numpy as np
import pytest

import pegbox
import pegbox_gym
from pegbox import CHANCE, SLIDE, Kind, Move, MoveError, Moves, OptionError, Outcome, Position
from pegbox_gym import Puct

ROLL, TAKE, BET, PASS = Kind("roll:{1..2}"), Kind("take:{1..3}"), Kind("bet"), pegbox.PASS


@attrs.frozen
class Heap:
    pieces: tuple[pegbox.Cells, ...]
    seat: int = 0
    is_rolled: bool = False


@attrs.frozen
class Taking(pegbox.Rules[Heap], pegbox.Payoffs):
    """Three seats take free cells for points. A die that always shows 2 comes before each turn."""

    board, seats, kinds = pegbox.grid(7, 1), ("a", "b", "c"), (ROLL, TAKE)
    payoff_range = (0, 7)

    def start(self, chance):
        return Heap((0, 0, 0))

    def turn(self, state):
        return state.seat if state.is_rolled else CHANCE

    def weight(self, state, move):
        return move.piece - 1

    def moves(self, state):
        free = (self.board.cells & ~sum(state.pieces)).bit_count()
        for count in range(1, min(free, 3) + 1 if state.is_rolled else 3 * (free > 0)):
            yield Move(TAKE if state.is_rolled else ROLL, piece=count)

    def play(self, state, move):
        if move.kind == ROLL:
            return attrs.evolve(state, is_rolled=True)
        taken = sum(state.pieces)
        mine = state.pieces[state.seat] | ((taken + 1) << move.piece) - 1 - taken
        goes_again = move.piece == 1
        seat = state.seat if goes_again else (state.seat + 1) % 3
        return Heap(pegbox.replaced(state.pieces, state.seat, mine), seat, goes_again)

    def outcome(self, state):
        scores = [cells.bit_count() for cells in state.pieces]
        return Outcome.by_score(scores, "all taken") if sum(scores) == 7 else None


@attrs.frozen
class Pacing(pegbox.Rules[Position]):
    """Two pieces walk about a small board for ever."""

    repetition: str | None = None
    turn_limit: int | None = None

    board, seats, kinds = pegbox.grid(3, 2), ("white", "black"), (SLIDE,)

    def start(self, chance):
        return Position(self.board.cell("a1"), self.board.cell("c2"))

    def moves(self, state):
        yield Moves(SLIDE, state.mine, self.board.touching(state.mine) & ~state.theirs)

    def play(self, state, move):
        return state.after(move.target, state.theirs)

    def outcome(self, state):
        return None


@attrs.frozen
class Betting(pegbox.Rules[str], pegbox.Payoffs):
    """Pass for 4, or bet on a die that pays 10 with the weight `luck` against 4."""

    luck: int = 1

    seats, kinds, payoff_range = ("player",), (BET, PASS, ROLL), (0, 10)

    def start(self, chance):
        return "start"

    def turn(self, state):
        return CHANCE if state == "bet" else 0

    def weight(self, state, move):
        return self.luck if move.piece == 1 else 4

    def moves(self, state):
        texts = {"start": ("bet", "pass"), "bet": ("roll:1", "roll:2")}.get(state, ())
        return map(self.notation.parse, texts)

    def play(self, state, move):
        return self.notation.text(move)

    def outcome(self, state):
        score = {"pass": 4, "roll:1": 10, "roll:2": 0}.get(state)
        return None if score is None else Outcome((), "paid", [score])


def neutral(observation, mask):
    return np.zeros(mask.shape), np.zeros(len(mask))


def erratic(seats):
    """An evaluator whose answers change with any entry of the observation and the mask."""

    def evaluate(observation, mask):
        seen = np.hstack([observation.reshape(len(mask), -1), mask]).astype(float)
        mark = seen @ np.arange(1, seen.shape[1] + 1)[:, None] ** 2
        logits, values = np.sin(mark + np.arange(mask.shape[1])), np.sin(mark * 3 + range(seats))
        return logits.astype(np.float32), values.astype(np.float32)

    return evaluate


class Reference:
    """The search as a textbook has it, over copies of an environment."""

    def __init__(self, env, evaluate):
        self.env, self.evaluate, self.children, self.visits = env, evaluate, {}, 0
        self.totals = np.zeros(len(env.possible_agents))

    def simulate(self):
        env, seat = self.env, self.env.possible_agents.index(self.env.agent_selection)
        if env.terminations[env.agent_selection]:
            payoffs = np.array([*env.rewards.values()])
        elif not self.visits:
            seen = env.observe(env.agent_selection)
            [logits], [values] = self.evaluate(seen["observation"][None], seen["action_mask"][None])
            weights = {a: math.exp(logits[a]) for a in seen["action_mask"].nonzero()[0]}
            self.priors = {a: weight / sum(weights.values()) for a, weight in weights.items()}
            payoffs = np.roll(values, seat)
        else:
            action = max(self.priors, key=lambda action: self.merit(action, seat))
            if action not in self.children:
                self.children[action] = Reference(copy.deepcopy(env), self.evaluate)
                self.children[action].env.step(action)
            payoffs = self.children[action].simulate()
        self.visits, self.totals = self.visits + 1, self.totals + payoffs
        return payoffs

    def merit(self, action, seat):
        lowest, highest = pegbox.payoffs.payoff_range(self.env.match.rules)
        child = self.children.get(action)
        mean = (child or self).totals[seat] / (child or self).visits
        bonus = self.priors[action] * math.sqrt(self.visits) / (1 + (child.visits if child else 0))
        return (mean - lowest) / (highest - lowest) + 1.25 * bonus


@pytest.mark.parametrize(
    ("rules", "settings", "moves"),
    [
        (pegbox.load("morris"), {}, "a1 b2 a4 b4"),
        (Taking(), {"history": 4}, "take:1 take:2"),
        (Pacing("draw"), {"planes": "pieces"}, "a1-a2 c2-c1 a2-a1 c1-c2 a1-a2 c2-c1"),
        (Pacing("forbidden"), {"history": 2}, "a1-a2 c2-c1 a2-a1"),
        (Pacing(turn_limit=5), {}, "a1-a2 c2-c1"),
    ],
    ids=["mills", "three seats", "repetition", "forbidden", "turn limit"],
)
def test_a_batch_and_a_view_are_searched_as_the_reference_does(rules, settings, moves):
    env, batch = pegbox_gym.env(rules, **settings), pegbox_gym.batch(rules, 2, **settings)
    env.reset(seed=1)
    batch.reset(seed=1)
    for action in map(env.action_of, moves.split()):
        env.step(action)
        batch.step([action, action])
    evaluate, seat = erratic(len(rules.seats)), env.match.turn
    root = Reference(env, evaluate)
    for _ in range(1 + 60):
        root.simulate()

    search = Puct(batch, evaluate)
    for found in (search.run(60), search.run(60, env.match.view(seat))):
        visits = {action: count for action, count in enumerate(found.visits[-1]) if count}
        assert visits == {action: child.visits for action, child in root.children.items()}
        assert found.value[-1] == pytest.approx(root.totals[seat] / root.visits, abs=1e-5)


@pytest.mark.parametrize("leaves", [1, 8])
def test_it_closes_a_mill_and_takes_the_button_that_wins(leaves):
    rules = pegbox.load("morris")
    red, blue = rules.colours
    view = pegbox.Match(rules, setup=f"{red}=a1,d1,g4,c5 {blue}=b6,d6,e3").view(0)
    batch = pegbox_gym.batch(rules, 1)
    found = Puct(batch, neutral, leaves=leaves).run(300, view)
    assert batch.move_of(found.visits[0].argmax()) == "g4-g1"
    assert found.visits.sum() == 300
    assert found.value[0] > 0.5


@pytest.mark.parametrize(("luck", "best", "value"), [(1, "pass", 4), (16, "bet", 8)])
def test_dice_are_rolled_by_weight(luck, best, value):
    batch = pegbox_gym.batch(Betting(luck), 1)
    batch.reset(seed=1)
    found = Puct(batch, neutral, seed=1).run(1000)
    assert batch.move_of(found.visits[0].argmax()) == best
    assert found.value[0] == pytest.approx(value, abs=0.4)


def test_one_value_is_the_movers_and_its_rival_gets_the_opposite():
    def one(observation, mask):
        logits, values = erratic(1)(observation, mask)
        return np.where(mask, logits, np.nan), values[:, 0]

    def both(observation, mask):
        logits, values = one(observation, mask)
        return logits, np.stack([values, -values], axis=1)

    batch = pegbox_gym.batch("morris", 1)
    batch.reset()
    assert (Puct(batch, one).run(50).visits == Puct(batch, both).run(50).visits).all()


def test_noise_differs_by_game_and_repeats_under_a_seed_whatever_the_threads():
    def visits(seed, threads):
        batch = pegbox_gym.batch("morris", 3, threads=threads)
        batch.reset()
        return Puct(batch, neutral, noise=0.25, seed=seed).run(30).visits.tolist()

    assert visits(1, threads=1) == visits(1, threads=2) != visits(2, threads=1)
    assert len(set(map(tuple, visits(1, threads=1)))) == 3


def test_leaves_come_in_batches_until_it_is_stopped():
    def counting(observation, mask):
        sizes.append(len(mask))
        return neutral(observation, mask)

    sizes, batch = [], pegbox_gym.batch("morris", 3)
    batch.reset()
    found = Puct(batch, counting, leaves=4).run(10**9, stop=lambda: len(sizes) == 3)
    assert sizes == [3, 12, 12]
    assert found.visits.sum(axis=1).tolist() == [8, 8, 8]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (np.zeros((1, 5)), "must return a pair"),
        ((np.zeros(5), np.zeros((1, 3))), r"logits have shape \(5,\), not \(1, 5\)"),
        ((np.zeros((1, 5)), np.zeros(1)), r"values have shape \(1,\), not \(1, 3\)"),
        ((np.full((1, 5), np.nan), np.zeros((1, 3))), "logits for the legal actions are NaN"),
        ((np.full((1, 5), -np.inf), np.zeros((1, 3))), "NaN or infinite"),
        ((np.zeros((1, 5)), np.full((1, 3), np.nan)), "values are NaN"),
        ((None, np.zeros((1, 3))), "logits are no array of numbers"),
    ],
)
def test_a_bad_answer_is_named_and_the_next_search_is_unharmed(answer, message):
    answers, batch = [answer], pegbox_gym.batch(Taking(), 1)
    batch.reset()
    search = Puct(batch, lambda *leaves: answers.pop() if answers else erratic(3)(*leaves))
    with pytest.raises(OptionError, match=message):
        search.run(5)
    assert search.run(5).visits.sum() == 5


def test_what_cannot_be_searched_is_refused():
    with pytest.raises(OptionError, match="cannot search gaya: a tree would show its secrets"):
        Puct(pegbox_gym.batch("gaya", 1), neutral)
    batch = pegbox_gym.batch("morris", 1)
    with pytest.raises(OptionError, match="noise must be a number from 0 to 1"):
        Puct(batch, neutral, noise=2)
    search = Puct(batch, neutral)
    with pytest.raises(MoveError, match="call reset"):
        search.run(5)
    with pytest.raises(MoveError, match="no move to choose"):
        search.run(5, pegbox.Match(batch.rules).view(1))
    with pytest.raises(OptionError, match="not of the batch's game"):
        search.run(5, pegbox.Match(pegbox.load("morris", flying=True)).view(0))
