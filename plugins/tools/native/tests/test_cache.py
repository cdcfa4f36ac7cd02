"""When code on disk is used again, and when it must not be."""

import importlib
import os
import sys
from collections import OrderedDict

import pytest

import pegbox
from pegbox_native import build, cache, identity, machine
from pegbox_native.compiler import linker
from pegbox_native.identity import Identity
from pegbox_native.job import Job


def goal_of(rules):
    return rules.goal


def job_for(rules, conduct=0):
    return Job(goal_of, (rules,), (), 64, conduct)


def key_of(rules, conduct=0):
    return Identity(job_for(rules, conduct)).disk_key


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PEGBOX_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "native"


@pytest.fixture
def compiles(folder, monkeypatch):
    """Tells whether a process that has nothing in memory needs the compiler for `goal_of`."""
    real = linker.object_code

    def run(rules):
        jobs = []
        monkeypatch.setattr(build, "_built", OrderedDict())
        monkeypatch.setattr(linker, "object_code", lambda job: jobs.append(job) or real(job))
        assert build.build(job_for(rules), in_background=False)(b"") == rules.goal
        return bool(jobs)

    return run


def test_each_set_of_options_is_compiled_once(counting, compiles):
    game = counting()
    assert [compiles(game(goal=goal)) for goal in (2, 2, 3, 2)] == [True, False, True, False]


def test_an_edit_of_the_rules_is_compiled_afresh(write_game, compiles):
    path = write_game()
    module = importlib.import_module(path.stem)
    assert compiles(module.Counting())
    write_game(("Fill a row", "Crowd a row"), path=path)
    assert compiles(importlib.reload(module).Counting())


def test_so_is_an_edit_of_a_module_that_they_import(write_game, counting, compiles):
    helper = write_game()
    rules = counting(("BONUS = 0", f"import {helper.stem}"))()
    assert [compiles(rules), compiles(rules)] == [True, False]
    write_game(("BONUS = 0", "BONUS = 1"), path=helper)
    assert compiles(rules)


def test_the_key_holds_constants_and_conduct_that_the_source_does_not_show(counting):
    rules = counting()()
    keys = {key_of(rules), key_of(rules), key_of(rules, conduct=1)}
    sys.modules[type(rules).__module__].BONUS = 1
    assert len(keys | {key_of(rules)}) == 3


@pytest.mark.parametrize(
    ("owner", "name", "value"),
    [
        (identity.metadata, "version", lambda name: "0.0"),
        (machine, "processor", lambda: ("another", "kind of", "processor")),
        (sys, "version", "another Python"),
    ],
)
def test_the_key_holds_the_versions_and_the_processor(counting, monkeypatch, owner, name, value):
    rules = counting()()
    before = key_of(rules)
    monkeypatch.setattr(identity, "_tools", identity._tools.__wrapped__)
    assert key_of(rules) == before
    monkeypatch.setattr(owner, name, value)
    assert key_of(rules) != before


def test_rules_that_another_process_could_mistake_are_not_stored(write_game, counting):
    class Local(counting()):
        pass

    path = write_game()
    edited = importlib.import_module(path.stem).Counting()
    path.touch()
    assert (key_of(Local()), key_of(edited)) == (None, None)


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
    assert compiles(game(goal=2))
    entry, other = (folder / f"{key_of(game(goal=goal))}.code" for goal in (1, 2))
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


def test_rules_that_read_other_data_get_other_code(write_game, folder, tmp_path, monkeypatch):
    data = tmp_path / "bonus.txt"
    edits = ("BONUS = 0", f"import pathlib\nBONUS = [*pathlib.Path({str(data)!r}).read_bytes()]")
    path = write_game(edits, ("placed + BONUS", "placed + BONUS[0]"))
    for bonus, steps in [(0, 5), (1, 3)]:
        data.write_bytes(bytes([bonus]))
        monkeypatch.delitem(sys.modules, path.stem, raising=False)
        engine = pegbox.engine(importlib.import_module(path.stem).Counting())
        assert (engine.name, engine.playouts(1).steps) == ("native", steps)
