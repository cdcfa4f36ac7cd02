"""The reference names every hook and every public name, and promises nothing else."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

import pegbox
from pegbox import hookspecs
from pegbox_kit.checks.catalogue import CHECKS

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")
KIT = (ROOT / "docs/kit.md").read_text("utf-8")
HOOKS = [name for name in vars(hookspecs) if name.startswith("pegbox_")]
MODULES = re.findall(r"(?m)^## (pegbox[\w.]*)$", REFERENCE)
CLASSES = [
    value
    for module in map(import_module, ["pegbox", "pegbox_gym", "pegbox_bots.arena"])
    for value in map(vars(module).get, module.__all__)
    if inspect.isclass(value) and not issubclass(value, Exception | int)
]


def section(title, page=REFERENCE):
    """The text under a heading, down to the next of its rank or above."""
    heading = re.search(rf"(?m)^(#+) {re.escape(title)}\n", page)
    assert heading, f"there is no heading {title}"
    return re.split(rf"(?m)^#{{1,{len(heading[1])}}} ", page[heading.end() :])[0]


def entries(text):
    """The names in the first column of the tables."""
    cells = re.findall(r"(?m)^\| (`.*?) \| ", text)
    return {name for cell in cells for name in re.findall(r"(?:^| )`([\w.]+)", cell)}


@pytest.mark.parametrize("hook", HOOKS)
def test_a_hook_has_a_section_with_its_signature_and_a_docstring(hook):
    specification = getattr(hookspecs, hook)
    arguments = ", ".join(inspect.signature(specification).parameters)
    assert f"def {hook}({arguments}):" in section(hook)
    assert specification.__doc__


def test_no_other_hook_is_described():
    assert sorted(re.findall(r"(?m)^### (pegbox_\w+)", section("Hooks"))) == sorted(HOOKS)


@pytest.mark.parametrize("module", MODULES)
def test_the_exports_are_just_the_documented_ones(module):
    assert entries(section(module)) == set(import_module(module).__all__)


@pytest.mark.parametrize("kind", CLASSES, ids=lambda kind: kind.__name__)
def test_each_member_of_a_class_is_documented(kind):
    name = kind.__name__
    has_section = f"\n### {name}\n" in REFERENCE
    text = section(name) if has_section else re.search(rf"(?m)^\| `{name}\b.*", REFERENCE)[0]
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", text))))
    assert {member for member in vars(kind) if not member.startswith("_")} - words == set()


@pytest.mark.parametrize("hook", HOOKS)
def test_the_example_of_a_hook_is_taken_up(hook):
    [code] = re.findall(r"```python\n(.*?)```", section(hook), re.DOTALL)
    rules = pegbox.load("gomoku")
    plugin = type(pegbox)("example")
    vars(plugin).update(pegbox=pegbox, MyRules=type("MyRules", (type(rules),), {}), MyBot=object)
    exec(code, vars(plugin))
    pegbox.register(plugin)
    try:
        offers = {
            "pegbox_games": lambda: [game.id for game in pegbox.games()],
            "pegbox_bots": lambda: [bot.name for bot in pegbox.bots()],
            "pegbox_commands": lambda: [command.name for command in pegbox.commands()],
            "pegbox_formats": lambda: [f.name for f in import_module("pegbox.formats").installed()],
            "pegbox_engine": lambda: [pegbox.engine(rules).name],
        }
        assert any(name.startswith("my-") for name in offers[hook]())
    finally:
        pegbox.unregister(plugin)


def test_the_kits_page_lists_every_check():
    assert entries(section("The checks", KIT)) == {check.name for check in CHECKS}


@pytest.mark.parametrize("name", ["check", "playtest"])
def test_the_kits_page_lists_every_flag(name):
    [target] = (command.target for command in pegbox.commands() if command.name == name)
    command = getattr(import_module(target.partition(":")[0]), name)
    flags = {parameter.opts[0] for parameter in command.params[1:]}
    assert set(re.findall(r"(?:(?m:^)\| |, )`(-[\w-]+)", section(f"pegbox {name}", KIT))) == flags
