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

    def register(rules, advice=None, weights=()):
        games.append(pegbox.Game(type(rules), advice=advice, weights=weights))
        pegbox.register(games[-1])
        return rules

    yield register
    for game in games:
        pegbox.unregister(game)


@pytest.fixture
def analyse():
    def analyse(match, level="strong", **settings):
        """The analysis, once it has been checked for what holds of every one."""
        view = match.view(match.turn)
        analysis = pegbox.bot(level, **{"seed": 1} | settings).analyse(view)
        values = [entry.value for entry in analysis.moves]
        assert sorted(entry.move for entry in analysis.moves) == sorted(view.legal)
        assert values == sorted(values, reverse=True)
        assert 0 <= values[-1] <= values[0] == analysis.win_chance <= 1
        assert analysis.line[0] == analysis.moves[0].move
        replay = pegbox.Match.from_record(match.to_record(), match.rules)
        for move in analysis.line:
            replay.play(move)
        return analysis

    return analyse
