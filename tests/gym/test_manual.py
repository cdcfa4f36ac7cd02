"""The examples in docs/learning.md."""

import re
from pathlib import Path

import pegbox

PAGE = Path(__file__).parents[2] / "docs" / "learning.md"
BLOCKS = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
RANDOM_PLAY, AGAINST_A_BOT, A_BATCH, SEEDS = BLOCKS


def test_random_play_ends_with_a_reward_for_each_agent(capsys):
    exec(RANDOM_PLAY, {})
    rewards = dict(line.split() for line in capsys.readouterr().out.splitlines())
    assert rewards.keys() == {"player_0", "player_1"}
    assert sum(map(float, rewards.values())) == 0


def test_a_bot_answers_and_the_game_is_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(AGAINST_A_BOT, {})
    assert [step.seat for step in pegbox.Match.load("game.json").history] == [0, 1]


def test_a_batch_finishes_games_that_either_seat_wins():
    exec(A_BATCH, names := {})
    assert names["step"].observation.shape == (1024, 9, 9, 16)
    assert names["won"].min() > 100


def test_a_row_follows_an_environment_into_its_later_games():
    exec(SEEDS, names := {})
    assert names["env"].match.seed != 13
