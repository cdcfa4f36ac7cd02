"""The games of the page on moves, through every tool."""

import re
from pathlib import Path

import numpy as np
import pytest
from attrs import evolve

import pegbox
import pegbox_gym
from pegbox_bots.arena import Plan, play_games
from pegbox_bots.arena.standings import Standings
from pegbox_bots.search.budget import Budget
from pegbox_bots.search.deepening import Deepening
from pegbox_cli import find_game
from pegbox_kit.checks.running import Run
from pegbox_kit.playtests.study import Study

PAGE = (Path(__file__).parents[2] / "docs/moves.md").read_text("utf-8")
BLOCKS = re.findall(r"`(\w+)\.py`:\n\n```(python|diff)\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(scope="module")
def paths(settled_author):
    for name, language, body in BLOCKS:
        settled_author._edit(settled_author.folder / f"{name}.py", body, language == "diff")
    return {name: str(settled_author.folder / f"{name}.py") for name, _, _ in BLOCKS}


@pytest.fixture(scope="module")
def games(paths):
    found = {name: find_game(path) for name, path in paths.items()}
    yield found
    for game in found.values():
        pegbox.unregister(game)


def after(game, moves="", seed=0, setup=None):
    match = pegbox.Match(game.load(), seed, setup)
    for move in moves.split():
        match.play(move)
    return match


def choice(match, level="strong", seed=1, seat=None):
    bot = pegbox.bot(level, iterations=300, seed=seed)
    return bot.choose(match.view(match.turn if seat is None else seat))


@pytest.mark.parametrize("name", ["box", "pawns", "bids", "kuhn"])
def test_each_compiles_with_its_search(games, name, caplog):
    rules = games[name].load()
    engine = pegbox.engine(rules)
    assert engine.playouts(50) == pegbox.Engine(rules).playouts(50)
    assert engine.perft(3, turns=True) == pegbox.Engine(rules).perft(3, turns=True)
    choice(next(m for seed in range(9) if len((m := after(games[name], seed=seed)).legal()) > 1))
    assert (engine.name, caplog.text) == ("native", "")


@pytest.mark.parametrize(("moves", "seat"), [("bet", 1), ("check bet", 0)])
def test_strong_never_calls_with_the_jack_and_always_with_the_king(games, moves, seat):
    answers = {"J": set(), "Q": set(), "K": set()}
    for seed in range(60):
        match = after(games["kuhn"], moves, seed)
        [card] = match.view(seat).pieces
        answers[card].add(choice(match, seed=seed))
    assert (answers["J"], answers["K"]) == ({"check"}, {"bet"})


def test_a_fold_stays_unseen_and_a_showdown_is_shown(games):
    assert len(after(games["kuhn"], "bet check").view(0).pieces) == 1
    assert len(after(games["kuhn"], "bet bet").view(None).pieces) == 2


@pytest.mark.parametrize("level", ["easy", "medium", "strong"])
def test_a_bot_seals_its_move_whatever_the_other_has_sealed(games, level):
    views = [after(games["bids"], sealed) for sealed in ("", "bid:1", "bid:4")]
    assert len({choice(match, level, seat=1) for match in views}) == 1


def test_strong_outbids_a_random_rival_from_either_seat(games):
    points = 0
    for seed in range(40):
        match, seat = after(games["bids"]), seed % 2
        while not match.outcome:
            match.play(
                choice(
                    match,
                    "strong" if match.turn == seat else "random",
                    seed * 9 + len(match.history),
                )
            )
        points += match.payoffs[seat]
    assert points >= 15


def test_forcing_moves_keep_a_bot_from_a_guarded_pawn(games):
    match = after(games["pawns"], setup="p..p/.p../P.../...P w")
    advice, moves = games["pawns"].advice_for(match.rules), list(match.view(0).moves.values())

    def value():
        search = Deepening(pegbox.Engine(match.rules), advice, learned=None)
        return search.best(
            match.state,
            moves,
            Budget(iterations=99, threads=1, memory=1 << 20),
            pegbox.Chance(),
            depth=1,
        ).value

    with_forcing, advice.forcing = value(), None
    assert (with_forcing, value()) == (-100, 0)


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("name", ["box", "bids", "kuhn"])
def test_rewards_are_payoffs(games, name, compiled):
    env = pegbox_gym.env(games[name].load(), compiled=compiled)
    for seed in range(5):
        env.reset(seed)
        while not any(env.terminations.values()):
            env.step(int(env.observe(env.agent_selection)["action_mask"].nonzero()[0][-1]))
        assert tuple(env.rewards.values()) == env.match.payoffs


def test_an_agent_does_not_observe_a_sealed_move(games):
    env, seen = pegbox_gym.env(games["bids"].load()), []
    for move in ("bid:1", "bid:4"):
        env.reset(0)
        env.step(env.action_of(move))
        seen.append(env.observe("player_1"))
    assert all(np.array_equal(seen[0][key], seen[1][key]) for key in seen[0])


def test_the_arena_shares_a_game_by_its_payoffs(games, paths):
    plan = Plan(paths["kuhn"], ["random", "random"])
    standings, results = Standings(plan, games["kuhn"].load()), list(play_games(plan, 6, jobs=1))
    for result in results:
        assert result.payoffs == result.scores
        standings.add(result)
    mean = sum(result.payoffs[result.players.index(0)] for result in results) / 6
    first = standings.as_dict()["bots"][0]
    assert (first["payoff"], first["score"]) == pytest.approx((mean, (mean + 2) / 4), abs=1e-4)


def test_a_playtest_counts_a_failed_solitaire_as_lost(games, paths):
    settings = {"seconds": None, "iterations": None, "timeout": None, "opening": 0, "seed": 0}
    variants = {"box": games["box"].load()}
    study = Study(
        game=paths["box"], variants=variants, games=9, bot="random", rivals=(), **settings
    )
    [found] = study.run(1, None, lambda count: None)
    assert found.seats["red"].value == pytest.approx(found.endings.get("the box is shut", 0))
    assert found.draws.value == 0 < found.endings["loss: nothing adds up to the roll"]


def test_people_at_one_terminal_hand_over_between_sealed_moves(settled_author, paths):
    typed = "".join(f"bid:{bid}\n" for bid in (4, 1, 3, 2, 2, 3, 1, 4))
    output = settled_author.run("pegbox play bids.py --players human,human", typed)
    before, _ = output.split("red plays bid:4")
    assert "Hand over to blue" in before
    assert "has chosen" in before
    assert "chosen bid:4" not in before


def test_the_terminal_speaks_a_games_own_notation(settled_author, paths):
    typed = "b2\nc3\nmoves b2\nbxc3\nresign\n"
    output = settled_author.run("pegbox play pawns.py --players human,human", typed)
    assert "Moves: b3 bxc3" in output
    assert "white plays bxc3" in output


def peeking(rules, state):
    yield from (
        m for m in rules.__class__.__mro__[1].moves(rules, state) if m.piece != state.first_bid
    )


@pytest.mark.parametrize(
    ("name", "members", "problem"),
    [
        ("bids", {"moves": peeking}, "the moves of blue depend on a move that is still sealed"),
        ("kuhn", {"payoff_range": (-1, 1)}, "not from -1 to 1"),
        ("kuhn", {"payoff_range": (2, -2)}, "`payoff_range` is (2, -2)"),
        ("pawns", {"write_move": lambda *_: "push"}, "are both written 'push'"),
        ("pawns", {"write_move": lambda *_: "a 2"}, "falls apart"),
        ("pawns", {"read_move": lambda *_: None}, "but typing that plays nothing"),
        ("pawns", {"write_setup": lambda *_: "pppp/..../..../PPPP w"}, "another position"),
    ],
)
def test_the_kit_finds_a_broken_promise(games, name, members, problem):
    game = evolve(games[name], rules=type("Broken", (games[name].rules,), members))
    results = Run(game, ["moves"], games=8).explore({}, positions=8)
    assert any(problem in result.failure.problem for result in results if result.failure)
