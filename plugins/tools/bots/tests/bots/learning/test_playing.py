"""Which bots play with which weights."""

import pytest

import pegbox
from pegbox import Match, RecordError


def learned_by(level, rules):
    return pegbox.bot(level)._searches_for(rules).learned


def test_the_learned_bot_plays_and_analyses_with_its_file(pair, weights, analyse):
    match, bot = Match(pair()), pegbox.bot(f"learned:{weights}", iterations=1)
    bot.depth = 1  # so the winning starts are known from the weights alone
    values = {entry.move: entry.value for entry in bot.analyse(match.view(0)).moves}
    assert values == pytest.approx({"a1": 0.5, "b1": 1, "c1": 1, "d1": 0.5}, abs=0.05)
    assert analyse(match, f"learned:{weights}", iterations=50).win_chance == 1


def test_a_missing_or_foreign_file_is_refused_by_name(weights, choose):
    with pytest.raises(RecordError, match="nowhere"):
        pegbox.bot("learned:nowhere")
    with pytest.raises(RecordError, match=r"version-1\.weights: it is for 'pair', not for go"):
        choose(Match(pegbox.load("go")), f"learned:{weights}", iterations=1)


def test_strong_alone_uses_what_a_game_ships_and_only_under_its_options(pair, weights, register):
    register(pair(), weights=weights)
    assert learned_by("strong", pair())
    assert learned_by("strong", pair(is_loud=True))
    assert not learned_by("strong", pair(length=5))
    assert not any(learned_by(level, pair()) for level in ("easy", "medium", "mcts"))


def test_a_bad_shipped_file_is_logged_and_passed_over(pair, weights, register, caplog):
    register(pair(), weights=[weights.with_name("pair.py"), weights])
    assert learned_by("strong", pair())
    assert "pair plays without" in caplog.text
    assert "pair.py: it is not a file" in caplog.text


def test_a_file_that_was_trained_again_is_read_again(samples, pair, weights):
    first = learned_by(f"learned:{weights}", pair())
    assert learned_by(f"learned:{weights}", pair()) is first
    (samples / "version-1.weights.unfinished").replace(weights)
    assert learned_by(f"learned:{weights}", pair()) is not first


@pytest.mark.parametrize("opening", ["free", "othello"])
def test_reversis_weights_serve_both_openings(opening):
    assert learned_by("strong", pegbox.load("reversi", opening=opening))
