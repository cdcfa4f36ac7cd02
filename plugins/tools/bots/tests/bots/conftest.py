import pytest

import pegbox
from pegbox_bots import searches


@pytest.fixture(autouse=True)
def python_engine(monkeypatch):
    """No test here waits for a compiler, whatever else is installed."""
    monkeypatch.setattr(pegbox, "engine", lambda rules, wait=True: pegbox.Engine(rules))
    yield
    searches._searches.cache_clear()


@pytest.fixture
def choose():
    def choose(match, level="strong", **settings):
        return pegbox.bot(level, **{"seed": 1} | settings).choose(match.view(match.turn))

    return choose


@pytest.fixture
def register():
    games = []

    def register(rules, advice):
        games.append(pegbox.Game(type(rules), advice=advice))
        pegbox.register(games[-1])
        return rules

    yield register
    for game in games:
        pegbox.unregister(game)
