"""The bots' searches run as machine code. A fallback would pass every other test, only slowly."""

import pytest

import pegbox
from pegbox_native.kernel import Kernel

GAMES = ["chinese-checkers", "gaya", "go", "gomoku", "halma", "leapfrog", "morris", "reversi"]


@pytest.mark.parametrize("game", GAMES)
def test_every_call_of_a_search_is_compiled(game, monkeypatch):
    obstacles, real_call = [], Kernel.__call__

    def watched_call(kernel, *arguments, **keywords):
        result = real_call(kernel, *arguments, **keywords)
        obstacles.append(kernel.obstacle)
        return result

    match = pegbox.Match(pegbox.load(game), seed=1)
    assert pegbox.engine(match.rules).name == "native"
    monkeypatch.setattr(Kernel, "__call__", watched_call)
    bot = pegbox.bot("strong", iterations=30, seed=1)
    while not match.outcome and len(match.history) < 16:
        match.play(bot.choose(match.view(match.turn)))
    assert len(obstacles) > 3
    assert {str(obstacle) for obstacle in obstacles if obstacle} == set()


def first_score(advice, state):
    return advice.score(state, 0)


def test_advice_that_lacks_some_methods_compiles_as_it_is_written():
    rules = pegbox.load("halma")
    advice, state = pegbox.game("halma").advice(rules), rules.start(pegbox.Chance())
    compiled = pegbox.engine(rules).compile(first_score, advice, strict=True)
    assert compiled(state) == first_score(advice, state)
