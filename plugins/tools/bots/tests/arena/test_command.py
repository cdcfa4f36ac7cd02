import pytest
from click.testing import CliRunner

import pegbox
from pegbox_bots.arena.command import arena


def test_a_mistyped_bot_is_refused_before_any_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(arena, ["gomoku", "Easy", "random", "strnog", "--games", "1"])
    assert isinstance(result.exception, pegbox.NotFoundError)
    assert "did you mean strong?" in str(result.exception)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("gtp:engine", "the bot gtp does not play gomoku, only go, reversi"),
        ("easy --seconds 1,2,3", "give seconds once, or for each of the 2 bots, but not 3 times"),
        ("easy --seconds 1,0", "seconds must be a number above 0"),
        ("easy --seconds 1,20 --timeout 10", "the timeout must be above the bots' seconds"),
        ("easy --threads 1,x", "give a whole number, or one for each bot"),
    ],
)
def test_a_bad_budget_or_a_bot_for_other_games_is_refused(tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(arena, ["gomoku", "random", *words.split()])
    assert message in f"{result.exception} {result.output}"
    assert not list(tmp_path.iterdir())
