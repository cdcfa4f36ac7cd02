import tracemalloc

import pytest
from attrs import evolve

import pegbox
from pegbox import Match, MoveError
from pegbox_bots.search import budget

LEVELS = ["random", "easy", "medium", "strong", "mcts"]


def opening(game, level, steps=4, **settings):
    match, bot = Match(game), pegbox.bot(level, **settings)
    for _ in range(steps):
        match.play(bot.choose(match.view(match.turn)))
    return tuple(step.text for step in match.history)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", ["go", "gomoku"])
def test_a_seed_and_iterations_repeat_exactly(game, level, threads):
    rules = pegbox.load(game, size=5)
    games = {opening(rules, level, seed=7, iterations=6, threads=threads) for _ in range(2)}
    assert len(games) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_other_seeds_give_other_games(level):
    rules = pegbox.load("reversi", opening="othello")
    assert len({opening(rules, level, seed=seed, iterations=2) for seed in range(6)}) > 1


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", ["go", "gomoku", "reversi"])
def test_there_is_a_move_even_without_time_or_memory(choose, game, level):
    match = Match(pegbox.load(game))
    match.play("e5")
    assert choose(match, level, seconds=1e-9, memory_mb=1, threads=2) in match.legal()


@pytest.mark.parametrize(("clock", "reader"), [("wall", "perf_counter"), ("cpu", "process_time")])
@pytest.mark.parametrize("game", ["go", "reversi"])
def test_the_deadline_ends_a_search(choose, monkeypatch, game, clock, reader):
    ticks = iter(range(10**9))  # a clock that gains ten minutes whenever it is read
    monkeypatch.setattr(budget, reader, lambda: 600 * next(ticks))
    monkeypatch.setattr(budget, "_LONGEST_WAIT", 0.001)
    match = Match(pegbox.load(game))
    assert choose(match, seconds=30_000, memory_mb=1, clock=clock) in match.legal()
    assert 0.9 * 30_000 < 600 * next(ticks) < 1.2 * 30_000


def test_a_short_budget_is_used_nearly_in_full(monkeypatch):
    monkeypatch.setattr(budget, "perf_counter", lambda: 0.0)
    assert 0.0085 < budget.Budget().starting_now(0.01).seconds < 0.01


def test_a_search_goes_on_within_its_memory(choose, register):
    rules = register(pegbox.load("gomoku", size=19), advice=Clueless)
    match = Match(rules)
    choose(match, iterations=1)
    tracemalloc.start()
    try:
        assert choose(match, iterations=50, memory_mb=1) in match.legal()
        assert tracemalloc.get_traced_memory()[1] < 1.25 * 2**20
    finally:
        tracemalloc.stop()


class Clueless:
    """Advice for a tree search that costs nothing but memory."""

    def __init__(self, rules):
        pass

    def rollout(self, state, chance):
        return pegbox.search.NO_MOVE


@pytest.mark.parametrize("level", LEVELS)
def test_only_the_moves_of_the_view_are_chosen(level):
    view = evolve(Match(pegbox.load("go", size=5)).view(0), legal=("a1", "b1"))
    assert pegbox.bot(level, iterations=5).choose(view) in view.legal


@pytest.mark.parametrize("level", LEVELS)
def test_a_view_without_a_move_is_refused(level):
    match = Match(pegbox.load("gomoku"))
    with pytest.raises(MoveError, match="the seat that is to move"):
        pegbox.bot(level).choose(match.view(1))
    match.resign()
    with pytest.raises(MoveError, match="the game is over"):
        pegbox.bot(level).choose(match.view(0))


@pytest.mark.parametrize(
    ("level", "wait", "asked"),
    [("easy", True, []), ("medium", False, [False]), ("strong", True, [True])],
)
def test_the_engine_is_waited_for_only_as_asked(choose, monkeypatch, level, wait, asked):
    waits = []

    def engine(rules, wait):
        waits.append(wait)
        return pegbox.Engine(rules)

    monkeypatch.setattr(pegbox, "engine", engine)
    for _ in range(2):
        choose(Match(pegbox.load("reversi")), level, iterations=1, wait=wait)
    assert waits == asked


@pytest.mark.parametrize("name", ["random", "strong"])
def test_a_match_in_place_of_a_view_names_the_cure(name):
    with pytest.raises(TypeError, match=r"bot.choose\(match.view"):
        pegbox.bot(name).choose(pegbox.Match(pegbox.load("gomoku")))
