"""The checks as pytest tests."""

from collections.abc import Callable, Mapping
from functools import cache

import pegbox
from pegbox import Game
from pegbox_kit.checks.results import Result
from pegbox_kit.checks.running import GAMES, POSITIONS, Run


def suite(
    game: str | Game,
    *,
    games: int = GAMES,
    positions: int = POSITIONS,
    options: Mapping[str, object] | None = None,
) -> Callable[..., None]:
    """The checks of `pegbox check`, one test each: write `test_kit = suite("my-game")`.

    Args:
        game: an installed game's id, or a `Game`.
        games: how many matches to play.
        positions: how many positions of each match get the slower checks.
        options: the options to fix. The others are varied.

    Returns:
        A test function, which pytest runs once for each check.

    Raises:
        OptionError: `games` or `positions` is below 1.
    """
    import pytest  # only those who write tests have it

    if games < 1 or positions < 1:
        raise pegbox.OptionError("games and positions must be at least 1")

    @cache
    def results(games: int, seed: int) -> dict[str, Result]:
        run = Run(pegbox.game(game) if isinstance(game, str) else game, games=games)
        return {result.check: result for result in run.explore(options or {}, seed, positions)}

    def test(pegbox_check: str, pytestconfig: pytest.Config) -> None:
        asked, seed = pytestconfig.getoption("pegbox_games"), pytestconfig.getoption("pegbox_seed")
        result = results(max(asked, 0) or games, seed)[pegbox_check]
        if result.failure:
            name = game if isinstance(game, str) else game.id
            pytest.fail(result.failure.describe(name), pytrace=False)
        if result.verdict == "skipped":
            pytest.skip(result.note)

    return test
