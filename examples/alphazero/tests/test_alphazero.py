import os
import time
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

import pegbox
from pegbox_alphazero import GAME, WEIGHTS


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_an_untrained_bot_says_what_to_do():
    with pytest.raises(pegbox.OptionError, match="run python -m pegbox_alphazero"):
        pegbox.bot("alphazero")


def test_it_learns_and_then_plays(monkeypatch):
    if not (find_spec("torch") or os.environ.get("CI")):
        pytest.skip("PyTorch is not installed")
    from pegbox_alphazero import alphazero

    alphazero.torch.set_num_threads(1)  # more would only wait for each other on a busy machine
    clock = iter(range(100))  # a second passes with each round, on any machine
    monkeypatch.setattr(alphazero, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    monkeypatch.setattr(alphazero, "SIMULATIONS", 16)
    alphazero.train(seconds=4, seed=1)
    monkeypatch.setattr(alphazero, "time", time)
    assert WEIGHTS.exists()

    rules = pegbox.load(GAME)
    bots = pegbox.bot("alphazero", iterations=1), pegbox.bot("random", seed=1)
    wins = 0
    for game in range(60):  # with one simulation, it plays what the network likes best
        match = pegbox.Match(rules)
        while not match.outcome:
            match.play(bots[(match.turn + game) % 2].choose(match.view(match.turn)))
        wins += match.outcome.winners == (game % 2,)
    assert wins >= 48  # an untrained network wins about half

    match = pegbox.Match(rules, setup="red=a1,a2,a3 yellow=d1,e1 turn=yellow")
    assert pegbox.bot("alphazero", iterations=500).choose(match.view(1)) == "a4"
