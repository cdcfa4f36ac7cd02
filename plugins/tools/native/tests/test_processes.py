"""What a new process imports, and what it waits for."""

import json
import os
import subprocess
import sys
import threading

import pytest

import pegbox
from pegbox_native import machine, scheduling
from pegbox_native.scheduling import Task

REPORT = "print(json.dumps([found, 'llvmlite' in sys.modules]))"
IN_THE_BACKGROUND = """
engine = pegbox.engine(rules, wait=False)
found = [engine.name, engine.playouts(1).steps]
while engine.name == "python" and not engine.obstacle:
    time.sleep(0.02)
found += [engine.name, engine.playouts(1).steps]
"""
WITHOUT_LLVM = "from pegbox_native import machine; machine.object_code = None\n"
FORKING = """
import os, signal, warnings
warnings.simplefilter("ignore")
engine, found = pegbox.engine(rules, wait=False), []
for wait in (0, 0.05, 0.3):
    time.sleep(wait)
    if (child := os.fork()) == 0:
        signal.alarm(100)
        os._exit(pegbox.engine(rules).name != "native")
    found.append(os.waitpid(child, 0)[1])
"""
INTERRUPTED = """
import signal, threading

class Interrupter:
    def find_spec(self, name, *_):
        if name == "llvmlite.binding.module":
            sys.meta_path.remove(self)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

sys.meta_path.insert(0, Interrupter())
try:
    found = [pegbox.engine(rules).name]
except KeyboardInterrupt:
    found = ["interrupted", pegbox.engine(rules).name]
"""
needs_unix = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and signals")


def run(path, program, **environment):
    """The program's `found`, and whether it has imported LLVM."""
    head = f"import json, sys, time, pegbox, {path.stem}; rules = {path.stem}.Counting()"
    command = [sys.executable, "-c", f"{head}\n{program}\n{REPORT}"]
    printed = subprocess.check_output(
        command, cwd=path.parent, env=os.environ | environment, timeout=240
    )
    return json.loads(printed)


def test_an_environment_variable_turns_the_plugin_off(write_game):
    found = run(write_game(), "found = pegbox.engine(rules).name", PEGBOX_DISABLE="native")
    assert found == ["python", False]


def test_loading_the_plugin_imports_no_compiler(write_game):
    program = "found = 'bench' in [command.name for command in pegbox.commands()]"
    assert run(write_game(), program) == [True, False]


def test_without_llvmlite_python_plays(counting, monkeypatch):
    monkeypatch.setitem(sys.modules, "llvmlite", None)
    assert type(pegbox.engine(counting()())) is pegbox.Engine


def test_a_child_compiles_for_the_background_and_the_cache_is_filled(write_game, tmp_path):
    path, cache = write_game(), {"PEGBOX_CACHE": str(tmp_path)}
    assert run(path, IN_THE_BACKGROUND, **cache) == [["python", 5, "native", 5], True]
    assert run(path, WITHOUT_LLVM + "found = pegbox.engine(rules).name", **cache)[0] == "native"


@needs_unix
def test_a_fork_gets_an_engine_whatever_its_parent_is_compiling(write_game):
    assert run(write_game(), FORKING, PEGBOX_CACHE=os.devnull)[0] == [0, 0, 0]


@needs_unix
def test_ctrl_c_while_llvm_is_imported_spoils_nothing(write_game):
    assert run(write_game(), INTERRUPTED)[0] == ["interrupted", "native"]


def test_python_plays_while_the_compiler_is_busy(counting, monkeypatch):
    may_finish, real = threading.Event(), machine.load
    monkeypatch.setattr(machine, "load", lambda *code: may_finish.wait(60) and real(*code))
    rules = counting(("BONUS = 0", "BONUS = -1"))()
    engine = pegbox.engine(rules, wait=False)
    meanwhile = engine.playouts(10)
    assert engine.name == "python"
    may_finish.set()
    assert pegbox.engine(rules).playouts(10) == meanwhile
    assert engine.name == "native"


def test_the_latest_wish_comes_first_and_a_forgotten_one_never(monkeypatch):
    class Asker:
        pass

    monkeypatch.setattr(scheduling, "_FORGOTTEN_SECONDS", 0)
    has_begun, may_go_on, done, asker = threading.Event(), threading.Event(), [], Asker()
    Task(lambda: has_begun.set() or may_go_on.wait(60)).ask(asker)
    assert has_begun.wait(60)
    for name in ("early", "deleted", "late"):
        Task(lambda name=name: done.append(name) or name).ask(
            Asker() if name == "deleted" else asker
        )
    thread = scheduling._shared.thread
    may_go_on.set()
    thread.join(60)
    assert done == ["late", "early"]
