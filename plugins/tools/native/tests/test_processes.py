"""What a new process imports, and what it waits for."""

import json
import os
import subprocess
import sys
import threading

import pegbox
from pegbox_native import build

REPORT = "print(json.dumps([found, [name in sys.modules for name in ('llvmlite', 'numba')]]))"
IN_THE_BACKGROUND = """
engine = pegbox.engine(rules, wait=False)
found = [engine.name, engine.playouts(1).steps]
while engine.name == "python" and not engine.obstacle:
    time.sleep(0.02)
found += [engine.name, engine.playouts(1).steps]
"""


def run(path, program, **environment):
    """The program's `found`, and whether it has imported LLVM and Numba."""
    head = f"import json, sys, time, pegbox, {path.stem}; rules = {path.stem}.Counting()"
    command = [sys.executable, "-c", f"{head}\n{program}\n{REPORT}"]
    printed = subprocess.check_output(
        command, cwd=path.parent, env=os.environ | environment, timeout=120
    )
    return json.loads(printed)


def test_an_environment_variable_turns_the_plugin_off(write_game):
    found = run(write_game(), "found = pegbox.engine(rules).name", PEGBOX_DISABLE="native")
    assert found == ["python", [False, False]]


def test_loading_the_plugin_imports_no_compiler(write_game):
    program = "found = 'bench' in [command.name for command in pegbox.commands()]"
    assert run(write_game(), program) == [True, [False, False]]


def test_a_child_compiles_for_the_background_and_fills_the_cache(write_game):
    path = write_game()
    assert run(path, IN_THE_BACKGROUND) == [["python", 5, "native", 5], [True, False]]
    assert run(path, "found = pegbox.engine(rules).name") == ["native", [True, False]]


def test_python_plays_while_the_compiler_is_busy(counting, monkeypatch):
    class FromANotebook(counting()):  # no child could import this
        pass

    may_finish, real = threading.Event(), build.build

    def slow_build(job, in_background):
        may_finish.wait(60)
        return real(job, in_background=in_background)

    monkeypatch.setattr(build, "build", slow_build)
    rules = FromANotebook()
    engine = pegbox.engine(rules, wait=False)
    meanwhile = engine.playouts(10)
    assert engine.name == "python"
    may_finish.set()
    assert pegbox.engine(rules).playouts(10) == meanwhile
    assert engine.name == "native"
