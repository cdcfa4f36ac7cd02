import pytest
from attrs import evolve

import pegbox
from pegbox import Match, MoveError

LEVELS = ["random", "easy", "medium", "strong", "mcts"]


def values(analysis):
    return {entry.move: entry.value for entry in analysis.moves}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", ["go", "gomoku"])
def test_an_analysis_repeats_and_leaves_the_bots_moves_alone(analyse, game, level):
    match = Match(pegbox.load(game, size=5))
    match.play("c3")
    view, (bot, other) = match.view(1), (pegbox.bot(level, seed=1, iterations=8) for _ in "ab")
    assert bot.analyse(view) == bot.analyse(view) == analyse(match, level, iterations=8)
    assert bot.choose(view) == other.choose(view)


@pytest.mark.parametrize("game", ["go", "reversi"])
def test_every_move_has_a_value_even_without_time(analyse, game):
    assert 0 < analyse(Match(pegbox.load(game)), seconds=1e-9, threads=2).win_chance < 1


@pytest.mark.parametrize("level", ["medium", "strong", "mcts"])
def test_moves_that_the_advice_rules_out_are_shown_to_lose(analyse, level):
    setup = "black=a2,b2,c2,d2 white=a1,c4,d5 turn=white"
    found = values(analyse(Match(pegbox.load("gomoku", size=5), setup=setup), level, iterations=60))
    assert found.pop("e2") > 0.1
    assert set(found.values()) == {0}


@pytest.mark.parametrize("level", LEVELS)
def test_a_win_is_worth_one_and_ends_the_line(analyse, level):
    setup = "black=a2,b2,c2,d2 white=a4,b4,c4,d4 turn=white"
    analysis = analyse(Match(pegbox.load("gomoku", size=5), setup=setup), level, iterations=60)
    assert (analysis.win_chance, analysis.line) == (1, ("e4",))
    assert 0 < values(analysis)["e2"] <= 1
    assert values(analysis)["a1"] == 0


@pytest.mark.parametrize("level", ["strong", "mcts"])
def test_a_single_move_is_searched_even_if_the_advice_would_drop_it(level):
    setup = "black=a2,b2,c2,d2 white=a1,c4,d5 turn=white"
    view = evolve(Match(pegbox.load("gomoku", size=5), setup=setup).view(1), legal=("e5",))
    analysis = pegbox.bot(level, iterations=20).analyse(view)
    assert (analysis.win_chance, analysis.line, len(analysis.moves)) == (0, ("e5", "e2"), 1)


def test_in_a_count_the_fair_mark_is_the_best_step(analyse):
    black = ",".join(f"{file}{rank}" for file in "bd" for rank in range(1, 6))
    match = Match(pegbox.load("go", size=5), setup=f"black={black},c3 white=a3")
    match.play("pass")
    match.play("pass")
    analysis = analyse(match, iterations=40)
    assert (analysis.moves[0].move, match.turn) == ("dead:a3", 0)
    assert analysis.win_chance > 0.9


@pytest.mark.parametrize("level", LEVELS)
def test_a_view_without_a_move_is_not_analysed(level):
    with pytest.raises(MoveError, match="the seat that is to move"):
        pegbox.bot(level).analyse(Match(pegbox.load("gomoku")).view(1))
