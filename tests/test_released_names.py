"""What a release has made public can still be imported and reached."""

from importlib import import_module
from pathlib import Path

import pytest

import pegbox

LINES = Path(__file__).with_name("released-names.txt").read_text("utf-8").splitlines()


@pytest.fixture(scope="module")
def instances():
    """Of the classes that set their attributes in `__init__`."""
    rules = pegbox.load("gomoku")
    return {type(one): one for one in (pegbox.Match(rules), rules.board, pegbox.Engine(rules))}


@pytest.mark.parametrize(
    "line", [line for line in LINES if line[0] != "#"], ids=lambda line: line.partition(":")[0]
)
def test_a_released_name_keeps_its_members(line, instances):
    path, _, members = line.partition(":")
    module, _, export = path.partition(" ")
    found = import_module(module)
    if export:
        assert export in found.__all__
        found = getattr(found, export)
    if isinstance(found, type):
        found = instances.get(found, found)
    assert [name for name in members.split() if not hasattr(found, name)] == []
