"""The pytest plugin. Every pytest run imports it, so it loads nothing until a `suite` is met."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pegbox", "checks of pegbox games")
    group.addoption(
        "--pegbox-games", type=int, default=0, metavar="N", help="Play N matches in each suite."
    )
    group.addoption(
        "--pegbox-seed", type=int, default=0, metavar="N", help="The seed of the first match."
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if metafunc.function.__module__ == "pegbox_kit.suites":
        from pegbox_kit.checks.catalogue import BY_NAME

        metafunc.parametrize("pegbox_check", list(BY_NAME))
