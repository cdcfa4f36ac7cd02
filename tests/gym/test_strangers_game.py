"""A game that pegbox has never seen: dice, a secret, three seats, and a state of dicts."""

import numpy as np
import pytest
from attrs import frozen

import pegbox
import pegbox_gym

ROLL = pegbox.Kind("roll:{1..3}")


@frozen
class Treasure(pegbox.Rules[dict]):
    """Dig in the row that the die shows, until someone finds the treasure."""

    board = pegbox.grid(3)
    seats = ("red", "blue", "green")
    kinds = (ROLL, pegbox.PLACE, pegbox.PASS)

    def start(self, chance):
        return {"treasure": self.board.cell_at(chance.below(9)), "dug": {}, "die": 0, "seat": 0}

    def turn(self, state):
        return state["seat"] if state["die"] else pegbox.CHANCE

    def moves(self, state):
        if self.outcome(state):
            return
        if not state["die"]:
            yield from (pegbox.Move(ROLL, piece=pips) for pips in (1, 2, 3))
            return
        row = self.board.rows("right")[state["die"] - 1]
        for cell in row:  # groups that differ only in their targets
            yield pegbox.Moves(pegbox.PLACE, targets=cell & ~sum(state["dug"]))
        yield pegbox.Move(pegbox.PASS)

    def play(self, state, move):
        if move.kind == ROLL:
            return state | {"die": move.piece}
        dug = state["dug"] | ({move.target: state["seat"]} if move.target else {})
        return state | {"dug": dug, "die": 0, "seat": (state["seat"] + 1) % 3}

    def outcome(self, state):
        finder = state["dug"].get(state["treasure"])
        return None if finder is None else pegbox.Outcome.win(finder, "found it")

    def pieces(self, state, seat):
        return [sum(cell for cell, who in state["dug"].items() if who == n) for n in range(3)]

    def seen(self, state, seat):
        return state | {"treasure": None}


@pytest.fixture
def env():
    pegbox.register(game := pegbox.Game(Treasure))
    yield pegbox_gym.env("treasure", render_mode="ansi")
    pegbox.unregister(game)


def test_api_test_and_seed_test(pettingzoos_tests, env):
    pettingzoos_tests(lambda: pegbox_gym.env("treasure"))


def test_the_observation_shows_the_die_and_hides_the_treasure(env):
    seen, treasures = {}, set()
    for seed in range(40):
        env.reset(seed)
        observation = env.last()[0]["observation"]
        assert np.array_equal(seen.setdefault(env.match.state["die"], observation), observation)
        treasures.add(env.match.state["treasure"])
    assert len({observation.tobytes() for observation in seen.values()}) == 3
    assert len(treasures) > 3


def test_chance_plays_by_itself_until_one_seat_wins(env):
    env.reset(seed=1)
    while not env.match.outcome:
        (legal,) = env.last()[0]["action_mask"].nonzero()
        assert {env.move_of(action) for action in legal} == set(env.match.legal())
        env.step(legal[0])
    assert sorted(env.rewards.values()) == [-1, -1, 1]
    assert "found it" in env.render()
