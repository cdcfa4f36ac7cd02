"""The step that engines compile. Here Python runs it, beside a match."""

import copy
import pickle
import random

import numpy as np
import pytest
from attrs import frozen

import pegbox
from pegbox import Match, MoveError
from pegbox_gym import kernel
from pegbox_gym.actions import Actions
from pegbox_gym.compiled import CompiledEpisode, Stepper, agrees_with_the_match
from pegbox_gym.episode import Episode
from pegbox_gym.observations import Observer
from pegbox_gym.packing import packing_of


def stepper(rules):
    packing = packing_of(rules.board, rules.start(pegbox.Chance()))
    return Stepper(pegbox.Engine(rules), packing, Observer(rules).plain_planes)


class Both:
    def __init__(self, rules, seed=0, setup=None):
        self.rules, parts = rules, (Actions(rules), Observer(rules))
        self.plain = Episode(Match(rules, seed, setup), *parts)
        self.fast = CompiledEpisode(Match(rules, seed, setup), *parts, stepper(rules))

    def play(self, moves):
        for move in moves.split():
            for episode in (self.plain, self.fast):
                episode.play(self.rules.notation.number(self.rules.notation.parse(move)))
            assert (self.fast.turn, self.fast.payoffs) == (self.plain.turn, self.plain.payoffs)
            for seat in range(len(self.rules.seats)):
                found, expected = self.fast.observe(seat), self.plain.observe(seat)
                assert all(np.array_equal(found[key], expected[key]) for key in expected)
        return self


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "options"), [("go", {"size": 6}), ("morris", {}), ("gaya", {}), ("gaya", {"first": 1})]
)
def test_a_random_game_is_the_same_both_ways(game, options, seed):
    both, chance = Both(pegbox.load(game, **options), seed), random.Random(seed)
    while legal := both.plain.match.legal():
        both.play(chance.choice(legal))
    assert both.fast.match.history == both.plain.match.history


def test_a_third_repetition_draws():
    both = Both(pegbox.load("morris"), setup="white=a1,b2,c3,g7 black=a7,b6,c5,g1")
    both.play("a1-d1 a7-d7 d1-a1 d7-a7 " * 2)
    assert "three times" in both.fast.match.outcome.reason


@pytest.mark.parametrize("first", [0, "lot"])
def test_a_turn_limit_draws(first):
    both = Both(pegbox.load("gaya", first=first)).play("a1=RB" + " flip:a1" * 40)
    assert "forty turns" in both.fast.match.outcome.reason


def test_play_goes_on_after_a_look_at_the_match():
    both = Both(pegbox.load("go")).play("e5 c3")
    assert len(both.fast.match.history) == 2
    assert len(both.play("d4").fast.match.history) == 3


@pytest.mark.parametrize("action", [40, -165, -1, 165, 1 << 70, 1.0, "1", None])
def test_a_bad_action_changes_nothing(action):
    both = Both(pegbox.load("go")).play("e5")
    with pytest.raises(MoveError):
        both.fast.play(action)
    both.play("c3")


def test_the_match_takes_over_when_a_number_outgrows_its_word():
    def overflow(words, planes, mask):
        words[0] = -1
        raise pegbox.CompileError(pegbox.Obstacle("a number is too large"))

    both = Both(pegbox.load("go")).play("e5")
    both.fast._stepper.step = overflow
    assert len(both.play("c3 d4").fast.match.history) == 3


def test_a_step_that_differs_from_the_match_is_found_out(monkeypatch):
    rules = pegbox.load("go", size=5)
    assert agrees_with_the_match(rules, stepper(rules))
    monkeypatch.setattr(kernel, "_fill", lambda *_: None)
    assert not agrees_with_the_match(rules, stepper(rules))


def test_a_state_with_text_cannot_be_packed():
    @frozen
    class State:
        cells: pegbox.Cells = 0
        phase: str = "opening"

    assert packing_of(pegbox.grid(3), State()) is None


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(after, clone):
    env = after("e5", "go")
    other = clone(env)
    other.step(other.action_of("c3"))
    assert (len(env.match.history), len(other.match.history)) == (1, 2)
