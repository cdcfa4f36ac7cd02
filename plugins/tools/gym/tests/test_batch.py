import copy
import gc
import pickle
import threading

import attrs
import numpy as np
import pytest

import pegbox
import pegbox_gym
from pegbox import MoveError, NotFoundError, OptionError
from pegbox_gym.sharing import Balance, Stopwatch


def go(count=3, **settings):
    batch = pegbox_gym.batch("go", count, size=5, **settings)
    return batch, batch.reset(seed=1)


def play(batch, moves):
    return batch.step([batch.action_of(move) for move in moves.split()])


def same(one, other):
    pairs = zip(attrs.astuple(one), attrs.astuple(other), strict=True)
    return all(np.array_equal(*pair) for pair in pairs)


def test_the_arrays_have_a_row_for_each_game():
    batch, step = go()
    assert {name: (a.shape, a.dtype.name) for name, a in attrs.asdict(step).items()} == {
        "observation": ((3, 5, 5, len(batch.planes)), "float32"),
        "action_mask": ((3, 53), "bool"),
        "reward": ((3, 2), "float32"),
        "terminated": ((3,), "bool"),
        "truncated": ((3,), "bool"),
        "seat": ((3,), "int64"),
    }


def test_the_pieces_alone_are_bytes_and_earlier_ones_follow():
    batch, _ = go(1, planes="pieces", history=2)
    *_, step = (play(batch, move) for move in ("a1", "b1", "c1"))
    assert batch.planes[1:3] == ("pieces of seat +1", "pieces of seat +0, 1 back")
    assert step.observation.dtype == np.uint8
    assert step.observation[0, 0, :3].tolist() == [[0, 1, 0, 1], [1, 0, 1, 0], [0, 1, 0, 0]]


def test_a_row_that_ends_shows_its_rewards_and_the_next_game():
    batch, first = go(agree_dead=False, max_steps=3)
    play(batch, "c3 c3 pass")
    play(batch, "pass a1 pass")
    step = play(batch, "pass a2 c3")
    assert step.reward.tolist() == [[1, -1], [0, 0], [0, 0]]
    assert (step.terminated.tolist(), step.truncated.tolist()) == ([1, 0, 0], [0, 1, 0])
    assert np.array_equal(step.observation[:2], first.observation[:2])
    assert step.seat.tolist() == [0, 0, 1]
    step = play(batch, "a1 a1 a1")
    assert not (step.reward.any())
    assert not (step.terminated.any())
    assert not (step.truncated.any())


def test_the_arrays_are_the_callers_own():
    batch, first = go()
    kept = copy.deepcopy(first)
    second = play(batch, "a1 a2 a3")
    assert same(first, kept)
    second.action_mask[:] = True
    with pytest.raises(MoveError):
        play(batch, "a1 a2 a3")


@pytest.mark.parametrize(
    "part",
    [
        lambda step: step.observation,
        lambda step: step.observation[1, 2:].T,
        lambda step: step.action_mask.ravel()[50:],
        lambda step: memoryview(step.action_mask),
        lambda step: np.from_dlpack(step.observation),
    ],
)
def test_whatever_is_kept_of_a_step_never_changes(part):
    batch, step = go()
    kept = []
    for _ in range(8):
        step = batch.step(step.action_mask.argmax(axis=1))
        kept.append((part(step), np.array(part(step))))
    assert all(np.array_equal(*pair) for pair in kept)


def test_memory_that_was_changed_and_dropped_leaves_no_trace():
    (batch, step), (other, expected) = go(), go(compiled=False)
    addresses = set()
    for _ in range(8):
        actions = step.action_mask.argmax(axis=1)
        step.observation[:] = step.action_mask[:] = 1
        step, expected = batch.step(actions), other.step(actions)
        assert same(step, expected)
        addresses.add(step.observation.ctypes.data)
    assert len(addresses) == 2


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 0, 12], "row 2: c3 is taken"),
        ([0, -1, 0], "row 1: an action is a number from 0 to 52, not -1"),
        (np.array([0, 0, 53], np.uint8), "row 2: .* not 53"),
        (np.array([0, 0, 1 << 63], np.uint64), f"row 2: .* not {1 << 63}"),
        ([0, 1 << 70, 0], "row 1: "),
        ([0, None, 0], "row 1: .* not None"),
        ([0, [1, 2], 0], "row 1: "),
        (np.zeros(3), "row 0: .* not 0.0"),
        (np.zeros(3, bool), "integer dtype, not bool"),
        ([0, 0], r"shape \(3,\), not \(2,\)"),
        (np.zeros((3, 1), int), r"not \(3, 1\)"),
        (0, "shape"),
    ],
)
def test_bad_actions_are_refused_and_change_nothing(actions, message, threads):
    (batch, _), (other, _) = go(threads=threads), go()
    assert same(play(batch, "c3 c3 c3"), play(other, "c3 c3 c3"))
    with pytest.raises(MoveError, match=message):
        batch.step(actions)
    assert same(play(batch, "a1 a2 a3"), play(other, "a1 a2 a3"))


def test_threads_change_no_result_and_end_with_their_batch():
    before = set(threading.enumerate())
    batches = [pegbox_gym.batch("gaya", 5, max_steps=2, threads=n) for n in (1, 3, 9)]
    steps = [batch.reset(seed=1) for batch in batches]
    for _ in range(6):
        assert all(same(step, steps[0]) for step in steps)
        steps = [batch.step(steps[0].action_mask.argmax(axis=1)) for batch in batches]
    threads = set(threading.enumerate()) - before
    assert len(threads) == 2 + 4
    batches[1].close()
    batches.pop()
    gc.collect()
    for thread in threads:
        thread.join(5)
        assert not thread.is_alive()


@pytest.mark.parametrize("has_to_wait", [False, True])
@pytest.mark.parametrize(("rows", "threads"), [(2, 2), (32, 32), (1024, 3), (100_000, 2)])
def test_each_row_has_one_thread_however_they_are_balanced(rows, threads, has_to_wait):
    balance = Balance(threads)
    first = balance.ends(rows)
    for _ in range(100):
        balance.note(has_to_wait)
        ends = balance.ends(rows)
        assert (len(ends), ends[-1], ends) == (threads, rows, sorted(ends))
    assert ends[0] >= first[0] if has_to_wait else ends[0] <= first[0]


def test_threads_share_steps_only_while_that_is_faster():
    stopwatch = Stopwatch()

    def shared_steps(together, alone):
        found = []
        for _ in range(2000):
            found.append(stopwatch.shares)
            stopwatch.note(together if stopwatch.shares else alone)
        return sum(found[1000:])

    assert shared_steps(together=3, alone=2) < 30
    assert shared_steps(together=1, alone=2) > 980
    assert shared_steps(together=9, alone=2) < 30


def test_a_core_that_is_slow_to_wake_is_not_given_up():
    stopwatch, awake, found = Stopwatch(), -40, []
    for _ in range(1000):
        found.append(stopwatch.shares)
        awake = awake + 1 if stopwatch.shares else 0
        stopwatch.note(2 if not stopwatch.shares else 1 if awake > 6 else 3)
    assert sum(found) > 900


def test_a_seed_fixes_later_resets_and_may_be_given_for_each_row():
    def starters(seed):
        batch = pegbox_gym.batch("gaya", 12)
        return [step.seat.tolist() for step in (batch.reset(seed), batch.reset())]

    first, second = starters(5)
    assert first != second
    assert starters(np.arange(16, 4, -1)) == [first[::-1], second[::-1]]


def test_every_game_starts_from_a_set_up_until_the_next_reset():
    batch, empty = go(1, max_steps=1)
    first = batch.reset(options={"setup": "black=a1 turn=white"})
    assert first.seat == 1
    assert np.array_equal(play(batch, "c3").observation, first.observation)
    assert same(batch.reset(), empty)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))]
)
def test_a_copy_plays_on_by_itself(clone):
    batch, _ = go(history=3, threads=2)
    play(batch, "c3 c3 c3")
    other = clone(batch)
    assert other.is_compiled
    assert same(play(other, "a1 a2 a3"), play(batch, "a1 a2 a3"))


def test_a_row_is_drawn_like_an_environment(after):
    batch, _ = go(render_mode="ansi", agree_dead=False)
    for moves in ("a1 pass a1", "a2 pass a2", "a3 c3 a3"):
        play(batch, moves)
    assert batch.render(1) == after("c3", "go", size=5, render_mode="ansi").render()
    with pytest.raises(NotFoundError, match="row 3"):
        batch.render(3)


def test_a_games_own_option_keeps_its_name():
    @attrs.frozen
    class Remembering(type(pegbox.load("morris"))):
        history: int = pegbox.option(1, pegbox.between(1, 9), "Its own")

    pegbox.register(game := pegbox.Game(Remembering))
    try:
        batch = pegbox_gym.batch("remembering", 1, history=5, planes="pieces", compiled=False)
    finally:
        pegbox.unregister(game)
    assert (batch.rules.history, len(batch.planes)) == (5, 2)


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: go(0), OptionError, "number of games"),
        (lambda: go(threads=0), OptionError, "threads"),
        (lambda: go(history=1.5), OptionError, "history"),
        (lambda: go(planes="bytes"), OptionError, '"all" or "pieces"'),
        (lambda: go()[0].reset(seed=[1, 2]), OptionError, "each of the 3 rows"),
        (lambda: go()[0].reset(seed=[1, [2, 3], 4]), OptionError, "each of the 3 rows"),
        (lambda: go()[0].reset(options="black=a1"), OptionError, "must be a dict"),
        (lambda: go()[0].reset(options={"setup": 3}), OptionError, "must be a dict"),
        (lambda: go(render_mode="ansi")[0].render(1.0), NotFoundError, "no row 1.0"),
        (lambda: pegbox_gym.Puct(go()[0], print, seed="1"), OptionError, "whole number"),
        (lambda: pegbox_gym.Puct(go()[0], print).run(9, stop=0.5), OptionError, "a function"),
        (lambda: go()[0].reset(seed=1.5), OptionError, "whole number"),
        (lambda: go()[0].reset(options={"setup": "red=a1"}), OptionError, "red"),
        (lambda: pegbox_gym.batch("go", 1, size=5).step([0]), MoveError, "reset"),
    ],
)
def test_a_mistake_is_named(make, error, message):
    with pytest.raises(error, match=message):
        make()
