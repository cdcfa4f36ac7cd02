"""Batches beside matches: in Python's own form, and in the form that engines compile."""

from enum import Enum

import numpy as np
import pytest
from attrs import evolve, field, frozen

import pegbox
import pegbox_gym
from pegbox import CHANCE, PASS, PLACE, Cells, Counts, Kind, Match, Move, Moves, Outcome

ROLL = Kind("roll:{1..3}")
both_ways = pytest.mark.parametrize("compiled", [False, True])


class Weather(Enum):
    SUN, RAIN = 1, 2


@frozen
class Walk:
    pieces: tuple[Counts, Cells, Cells]
    goal: Cells
    seat: int = 0
    die: int | None = None
    weather: Weather = Weather.SUN
    mood: str = "calm"
    trail: tuple[int, ...] = (0, 1 << 20, -70_000, 0, 0)
    last: tuple[int, bool] | None = None
    luck: float = 0


@frozen
class Walking(pegbox.Rules[Walk], pegbox.Payoffs):
    """A deal, loaded dice, a secret, three seats, both kinds of draw, and each kind of field."""

    board, seats, kinds = pegbox.grid(3), ("red", "blue", "green"), (ROLL, PLACE, PASS)
    repetition, turn_limit, payoff_range = "draw", 7, (-0.1, 9)

    def start(self, chance):
        return Walk((Counts(), 0, 0), chance.pick(self.board.cells))

    def turn(self, state):
        return CHANCE if state.die is None else state.seat

    def weight(self, state, move):
        return move.piece

    def moves(self, state):
        if self.outcome(state):
            return
        if state.die is None:
            yield from (Move(ROLL, piece=pips) for pips in (1, 2, 3))
            return
        yield from (Moves(PLACE, targets=cell) for cell in self.board.rows("right")[state.die - 1])
        yield Move(PASS)

    def play(self, state, move):
        if move.kind == ROLL:
            return evolve(state, die=move.piece, weather=Weather(1 + move.piece % 2))
        heaps, blue, green = state.pieces
        return evolve(
            state,
            pieces=(heaps.plus(move.target), green, move.target),
            seat=(state.seat + 1) % 3,
            die=None,
            mood="keen" if move.target else "calm",
            trail=(*state.trail[1:], move.target << 12),
            last=(state.die, blue > green) if move.target else None,
            luck=state.luck + 0.25,
        )

    def outcome(self, state):
        found = state.pieces[0][state.goal] > 1
        return (
            Outcome.by_score([9 if n == state.seat else -0.1 for n in range(3)], "")
            if found
            else None
        )

    def position(self, state):
        return state.pieces[2], state.die

    def is_progress(self, state, move):
        return move.target == state.goal

    def seen(self, state, seat):
        return state if seat == 0 else evolve(state, goal=None)


@frozen
class Bids:
    pieces: tuple[Cells, ...] = (0, 0, 0)
    seat: int = 0
    rounds: int = 0


@frozen
class Bidding(pegbox.Rules[Bids], pegbox.Simultaneous):
    """Three seats each show a cell at once. The turn limit falls inside a round."""

    board, seats, turn_limit = pegbox.grid(2), ("red", "blue", "green"), 8

    def start(self, chance):
        return Bids()

    def moves(self, state):
        return [] if self.outcome(state) else [Moves(PLACE, targets=self.board.cells)]

    def play(self, state, move):
        pieces = pegbox.replaced(state.pieces, state.seat, move.target)
        return Bids(pieces, (state.seat + 1) % 3, state.rounds + (state.seat == 2))

    def outcome(self, state):
        is_won = state.seat == 0 and state.pieces[0] == state.pieces[1] != 0
        return Outcome.win(0, "") if is_won else None


GAMES = {
    "walking": Walking(),
    "bidding": Bidding(),
    "superko": pegbox.load("go", size=5, ko="superko"),
    "gaya": pegbox.load("gaya", size=5),
}


def random_actions(chance, step):
    return (chance.random(step.action_mask.shape) + step.action_mask).argmax(axis=1)


def pieces_seen(match, seat):
    rules = match.rules
    pieces = list(rules.pieces(rules.seen(match.state, seat), seat))
    pieces = pieces[seat:] + pieces[:seat] if rules.colours == rules.seats else pieces
    cells = list(pegbox.each(rules.board.cells))
    return [[p[cell] if isinstance(p, Counts) else p & cell > 0 for cell in cells] for p in pieces]


@both_ways
@pytest.mark.parametrize("name", GAMES)
def test_each_row_plays_the_matches_of_its_seed(name, compiled):
    rules, chance, reasons = GAMES[name], np.random.default_rng(0), set()
    batch = pegbox_gym.batch(rules, 2, compiled=compiled, planes="pieces", history=3)
    step, seeds = batch.reset(seed=7), [pegbox.Chance(7 + row, -1) for row in range(2)]
    assert batch.is_compiled == compiled
    matches, pasts = [Match(rules, 7 + row) for row in range(2)], [[], []]
    for _ in range(150):
        actions = random_actions(chance, step)
        before, step = step, batch.step(actions)
        for row, match in enumerate(matches):
            assert before.seat[row] == match.turn
            assert {*map(batch.move_of, before.action_mask[row].nonzero()[0])} == {*match.legal()}
            pasts[row].insert(0, [pieces_seen(match, seat) for seat in range(len(rules.seats))])
            expected = [plane for past in pasts[row][:3] for plane in past[match.turn]]
            planes = before.observation[row].reshape(len(rules.board), -1).T
            assert planes[: len(expected)].tolist() == expected
            assert not planes[len(expected) :].any()

            match.play(batch.move_of(actions[row]))
            assert step.terminated[row] == (match.outcome is not None)
            assert step.reward[row] == pytest.approx(match.payoffs or [0] * len(rules.seats))
            if match.outcome:
                reasons.add(match.outcome.reason)
                seed = seeds[row].below(1 << 31) << 31 | seeds[row].below(1 << 31)
                matches[row], pasts[row] = Match(rules, seed), []
    assert len(reasons) >= {"walking": 3, "bidding": 2}.get(name, 1)


@pytest.mark.parametrize("name", GAMES)
def test_both_forms_of_a_batch_agree_with_an_environment(name):
    settings = {"history": 2, "max_steps": 9}
    env = pegbox_gym.env(GAMES[name], compiled=False, **settings)
    batches = [pegbox_gym.batch(GAMES[name], 2, compiled=way, **settings) for way in (True, False)]
    steps, chance = [batch.reset(seed=3) for batch in batches], np.random.default_rng(0)
    env.reset(seed=4)
    for _ in range(60):
        for step in steps:
            assert np.array_equal(step.observation[1], env.last()[0]["observation"])
            assert batches[0].observation_space.contains(step.observation[1])
        actions = random_actions(chance, steps[0])
        steps = [batch.step(actions) for batch in batches]
        env.step(actions[1])
        ends = env.last()[2:4]
        assert all((step.terminated[1], step.truncated[1]) == ends for step in steps)
        if any(ends):
            env.reset()
    assert batches[0].is_compiled


@both_ways
def test_history_keeps_a_far_face_secret(after, compiled):
    red, blue = (
        after(f"a1={faces} b1=RB c1=RR", "gaya", None, compiled, first=0, history=4)
        for faces in ("RR", "BR")
    )
    same = [
        np.array_equal(red.observe(agent)["observation"], blue.observe(agent)["observation"])
        for agent in red.agents
    ]
    assert same == [False, True]


@both_ways
def test_a_third_repetition_draws(after, compiled):
    setup = "white=a1,b2,c3,g7 black=a7,b6,c5,g1"
    env = after("a1-d1 a7-d7 d1-a1 d7-a7 " * 2, "morris", setup, compiled)
    assert env.last()[1:3] == (0, True)
    assert "three times" in env.match.outcome.reason


@frozen
class Tally:
    count: int = 0
    seat: int = 0
    note: int = 0


@frozen
class Counting(pegbox.Rules[Tally]):
    """One seat counts round and round, until a number comes up for the third time."""

    base: int = 500
    factor: int = 0
    seats, kinds, repetition = ("one",), (PASS,), "draw"

    def start(self, chance):
        return Tally()

    def moves(self, state):
        yield Move(PASS)

    def play(self, state, move):
        note = state.note * self.factor + 1 if state.count > 450 else state.note
        return evolve(state, count=(state.count + 1) % self.base, note=note)

    def outcome(self, state):
        return None

    def position(self, state):
        return state.count


def steps_to_the_end(batch):
    batch.reset(seed=0)
    for steps in range(1, 2000):
        step = batch.step([0] * len(batch))
        assert batch.observation_space.contains(step.observation[-1])
        if step.terminated.all():
            return steps
    return None


def test_a_long_game_outgrows_its_table_of_positions():
    batch = pegbox_gym.batch(Counting(), 1)
    assert (steps_to_the_end(batch), batch.is_compiled) == (1000, True)


def test_python_takes_over_from_a_number_that_outgrows_its_word_until_the_next_reset(caplog):
    batch = pegbox_gym.batch(Counting(base=480, factor=1000), 2, history=2)
    assert batch.is_compiled
    assert (steps_to_the_end(batch), batch.is_compiled) == (960, False)
    assert caplog.text.count("goes on in Python") == 1
    batch.reset()
    assert batch.is_compiled


def test_positions_with_an_equality_of_their_own_are_compared_by_it():
    @frozen
    class Noted:
        count: int
        note: int = field(eq=False)

    @frozen
    class Noting(Counting):
        def position(self, state):
            return Noted(state.count % 4, state.count)

    assert steps_to_the_end(pegbox_gym.batch(Noting(), 1)) == 8


@both_ways
def test_a_game_that_ends_before_any_action_is_passed_over(compiled):
    @frozen
    class Lottery(Counting):
        def start(self, chance):
            return Tally(chance.below(4))

        def moves(self, state):
            return [] if state.count else [Move(PASS)]

        def outcome(self, state):
            return Outcome.win(0, "") if state.count == 1 else Outcome.loss("")

    batch = pegbox_gym.batch(Lottery(), 20, compiled=compiled)
    first, second = batch.reset(seed=0), batch.step([0] * 20)
    assert first.action_mask.all()
    assert not first.terminated.any()
    assert not first.reward.any()
    assert second.action_mask.all()
    assert (second.reward == 1).all()


@both_ways
def test_a_fault_in_the_rules_is_raised_on_any_thread_and_asks_for_a_reset(compiled):
    @frozen
    class Faulty(Counting):
        def start(self, chance):
            return Tally(note=chance.below(1 << 30))

        def play(self, state, move):
            if state.note == self.start(pegbox.Chance(6)).note:
                raise pegbox.RulesError("not this one")
            return state

    batch = pegbox_gym.batch(Faulty(), 2, threads=2, compiled=compiled)
    batch.reset(seed=5)
    with pytest.raises(pegbox.RulesError, match="not this one"):
        batch.step([0, 0])
    with pytest.raises(pegbox.MoveError, match="reset"):
        batch.step([0, 0])
