"""When code on disk is used again, and when it must not be."""

import importlib
import os
import sys
from collections import OrderedDict

import pytest

import pegbox
from pegbox_native import build, cache, machine
from pegbox_native.shapes import INT

PRICES = [1, 2, 3]
HANDICAP = (
    "    board = grid(8, 1)",
    "    komi: float = option(0.0, between(0, 4))\n    board = grid(8, 1)",
)


def beyond_the_goal(rules, number):
    return number & 255 ^ rules.goal


def price(index):
    return PRICES[index]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PEGBOX_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(build, "_loaded", OrderedDict())
    return tmp_path / "cache" / "native"


@pytest.fixture
def programs(monkeypatch):
    """What LLVM is given."""
    texts, real = [], machine.object_code
    monkeypatch.setattr(machine, "object_code", lambda *job: texts.append(job[0]) or real(*job))
    return texts


@pytest.fixture
def compiles(folder, programs):
    """Tells whether a process that has nothing in memory needs LLVM for `beyond_the_goal`."""

    def run(rules):
        programs.clear()
        build._loaded.clear()
        assert build.build(beyond_the_goal, (rules,), (INT,), rules)(bytes(8), {}) == rules.goal
        return bool(programs)

    return run


def test_each_set_of_options_is_compiled_once(counting, compiles):
    game = counting()
    assert [compiles(game(goal=goal)) for goal in (2, 2, 3, 2)] == [True, False, True, False]


def test_an_option_that_is_a_float_needs_no_compile_of_its_own(counting, folder, programs):
    game = counting(HANDICAP, ("placed + BONUS", "placed + self.komi"))
    assert pegbox.engine(game(komi=0.0)).playouts(1).steps == 5
    programs.clear()
    engines = [pegbox.engine(game(komi=komi)) for komi in (1.5, 2.0)]
    assert [(engine.name, engine.playouts(1).steps) for engine in engines] == [
        ("native", 3),
        ("native", 1),
    ]
    assert programs == []


def test_a_float_that_must_be_known_is_compiled_in(counting):
    line = ("placed + BONUS >= self.goal", "self.board.has_line(state.theirs, int(self.komi))")
    rules = counting(HANDICAP, line)(komi=2.0)
    engine = pegbox.engine(rules)
    assert (engine.name, engine.playouts(9)) == ("native", pegbox.Engine(rules).playouts(9))


def test_a_list_that_has_changed_gets_other_code(engine, monkeypatch):
    assert engine.compile(price, strict=True)(1) == 2
    monkeypatch.setitem(globals(), "PRICES", [7, 8, 9])
    assert engine.compile(price, strict=True)(1) == 8


def test_so_does_one_that_the_rules_read(counting):
    rules = counting(("BONUS = 0", "BONUS = [0]"), ("placed + BONUS", "placed + BONUS[0]"))()
    assert pegbox.engine(rules).playouts(1).steps == 5
    sys.modules[type(rules).__module__].BONUS[0] = 1
    engine = pegbox.engine(rules)
    assert (engine.name, engine.playouts(1).steps) == ("native", 3)


@pytest.mark.parametrize("made", ["[0]", "bytearray(1)", "__import__('array').array('b', [0])"])
def test_so_does_one_that_only_a_helper_without_arguments_reads(counting, made):
    helper = f"TABLE = {made}\n\n\ndef bonus():\n    return TABLE[0]"
    rules = counting(("+ BONUS", "+ bonus()"), ("BONUS = 0", helper))()
    assert pegbox.engine(rules).playouts(1).steps == 5
    sys.modules[type(rules).__module__].TABLE[0] = 1
    engine = pegbox.engine(rules)
    assert (engine.name, engine.playouts(1).steps) == ("native", 3)


def test_rules_that_read_other_data_get_other_code(write_game, folder, tmp_path, monkeypatch):
    data = tmp_path / "bonus.txt"
    edits = ("BONUS = 0", f"import pathlib\nBONUS = [*pathlib.Path({str(data)!r}).read_bytes()]")
    path = write_game(edits, ("placed + BONUS", "placed + BONUS[0]"))
    for bonus, steps in [(0, 5), (1, 3)]:
        data.write_bytes(bytes([bonus]))
        monkeypatch.delitem(sys.modules, path.stem, raising=False)
        engine = pegbox.engine(importlib.import_module(path.stem).Counting())
        assert (engine.name, engine.playouts(1).steps) == ("native", steps)


def test_what_a_module_imports_does_not_matter(counting, folder, programs, monkeypatch):
    class Hostile:
        def __getattr__(self, name):
            raise RuntimeError(name)

    assert pegbox.engine(counting()()).name == "native"
    programs.clear()
    monkeypatch.setitem(sys.modules, "a_library", Hostile())
    rules = counting(("BONUS = 0", "BONUS = 0\ndef unused():\n    import a_library"))()
    assert (pegbox.engine(rules).name, programs) == ("native", [])


@pytest.mark.parametrize(
    ("owner", "name", "value"),
    [
        (machine.llvmlite, "__version__", "0.0"),
        (machine, "processor", lambda: ("another", "kind of", "processor")),
    ],
)
def test_the_key_holds_the_version_and_the_processor(monkeypatch, owner, name, value):
    before = machine.identity()
    monkeypatch.setattr(owner, name, value)
    assert machine.identity.__wrapped__() != before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, other: b"",
        lambda data, other: data[: len(data) // 2],
        lambda data, other: data[:-200] + bytes([data[-200] ^ 1]) + data[-199:],
        lambda data, other: other,
    ],
    ids=["empty", "cut short", "one bit", "another entry"],
)
def test_a_damaged_entry_is_replaced(counting, compiles, folder, damage):
    game = counting()
    assert compiles(game(goal=1))
    (entry,) = folder.glob("*.code")
    assert compiles(game(goal=2))
    (other,) = set(folder.glob("*.code")) - {entry}
    entry.write_bytes(damage(entry.read_bytes(), other.read_bytes()))
    assert [compiles(game(goal=1)), compiles(game(goal=1))] == [True, False]


@pytest.mark.skipif(not hasattr(os, "getuid"), reason="needs Unix permissions")
def test_a_folder_that_others_can_write_to_is_not_trusted(counting, compiles, folder):
    rules = counting()()
    assert compiles(rules)
    folder.chmod(0o777)
    assert compiles(rules)


def test_a_cache_that_cannot_be_made_only_costs_time(counting, compiles, folder):
    folder.parent.write_text("a file is in the way")
    rules = counting()()
    assert [compiles(rules), compiles(rules)] == [True, True]


def test_the_cache_is_bounded(counting, compiles, folder, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_ENTRIES", 2)
    game = counting()
    assert all(compiles(game(goal=goal)) for goal in (1, 2, 3))
    assert len(list(folder.glob("*.code"))) == 2
