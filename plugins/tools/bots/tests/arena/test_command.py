from click.testing import CliRunner

import pegbox
from pegbox_bots.arena.command import arena


def test_a_mistyped_bot_is_refused_before_any_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(arena, ["gomoku", "Easy", "random", "strnog", "--games", "1"])
    assert isinstance(result.exception, pegbox.NotFoundError)
    assert "did you mean strong?" in str(result.exception)
    assert not list(tmp_path.iterdir())
