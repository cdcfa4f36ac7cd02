import attrs
import pytest

from pegbox import PASS, SLIDE, Chance, Match, Move, MoveError
from pegbox.timeline import NO_POSITION, Timeline, idle_turns_after, is_drawn, position_key


@pytest.mark.parametrize("declared", [{"repetition": "draw"}, {"turn_limit": 4}])
def test_a_draw_is_foreseen_and_counted_as_the_match_does(shuffle, declared):
    rules = shuffle(**declared)
    for seed in range(20):
        match, chance = Match(rules), Chance(seed)
        line, idle_turns, keys = Timeline(rules, match.state), 0, [position_key(rules, match.state)]
        while not match.outcome:
            text = match.legal()[chance.below(len(match.legal()))]
            before, move = match.state, rules.notation.parse(text)
            foreseen = line.is_drawn_by(move)
            match.play(text)
            line.push(move)
            idle_turns = idle_turns_after(rules, idle_turns, before, move, match.state)
            keys.append(position_key(rules, match.state))
            counted = is_drawn(rules, idle_turns, keys.count(keys[-1]))
            assert foreseen == counted == bool(match.outcome)
        assert (line.states[-1], len(line), line.idle_turns) == (match.state, len(keys), idle_turns)


def test_without_repetition_no_position_counts(noughts):
    assert position_key(noughts, Match(noughts).state) == NO_POSITION


def test_a_pass_may_repeat_a_position_which_then_counts(shuffle, played):
    class Passing(shuffle):
        kinds = (SLIDE, PASS)

        def moves(self, state):
            return [*super().moves(state), Move(PASS)]

        def play(self, state, move):
            return state.after(move.target or state.mine, state.theirs)

    rules = Passing(repetition="forbidden-but-for-passes")
    assert "a2-a1" not in played(rules, "pass pass a1-a2 pass").legal()
    with pytest.raises(MoveError, match="pass brings back"):
        played(attrs.evolve(rules, repetition="forbidden"), "pass pass")
