"""Parents that are killed or fork, and Windows."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from pegbox_process import Worker, process

PATIENCE = 120
HOLDS_THE_GIL = "import re; report(0); re.match('(a*)*b', 'a' * 99)"
SLEEPS = "import time; report(0); time.sleep(600)"
PARENT = """
import os, queue, sys, types
from pegbox_process import Worker, process

process.sys = types.SimpleNamespace(platform=sys.argv[1])
worker, begun = Worker(), queue.SimpleQueue()
job = "import pegbox_process; report = pegbox_process.current_job().report; " + sys.argv[2]
worker.submit(exec, job, {}, on_report=begun.put)
begun.get()
if os.fork():
    print(worker.pid, flush=True)
sys.stdin.read()
"""
FORKS = """
import os, sys
from pegbox_process import Child, Worker, WorkerEndedError

worker, child = Worker(), Child(["cat"])
worker.submit(int).result()
if not os.fork():
    assert worker.has_ended
    assert isinstance(worker.submit(int).exception(), WorkerEndedError)
    try:
        child.receive()
    except EOFError:
        child.close()
    sys.exit(Worker().submit(int, "5").result())
child.send("alive")
print(os.waitstatus_to_exitcode(os.wait()[1]), worker.submit(int, "6").result(), child.receive())
"""
can_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")


@can_fork
@pytest.mark.parametrize(("system", "job"), [("linux", HOLDS_THE_GIL), ("darwin", SLEEPS)])
def test_a_busy_worker_dies_with_its_parent_though_a_fork_lives(system, job, wait_until_ended):
    if system == "linux" != sys.platform:
        pytest.skip("only Linux can kill a worker that holds the GIL")
    command = [sys.executable, "-W", "ignore", "-c", PARENT, system, job]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        worker = int(parent.stdout.readline())
        parent.kill()
        wait_until_ended(worker)


@can_fork
def test_a_fork_has_workers_of_its_own_and_leaves_its_parents_alone():
    command = [sys.executable, "-W", "error", "-W", "ignore::DeprecationWarning", "-c", FORKS]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.stdout, done.stderr) == ("5 6 alive\n", "")


def test_on_windows_a_worker_has_its_own_group_and_its_tree_is_killed(monkeypatch):
    started, called = [], []

    def popen(command, creationflags, **options):
        started.append((creationflags, options.keys() & {"start_new_session", "pass_fds"}))
        return subprocess.Popen(command, **options)

    monkeypatch.setattr(process, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(process, "Popen", popen)
    monkeypatch.setattr(subprocess, "call", lambda command, **_: called.append(command))
    monkeypatch.delattr(os, "killpg", raising=False)
    with Worker() as worker:
        assert worker.submit(pow, 2, 5).result(PATIENCE) == 32
    assert started == [(0x200, set())]  # CREATE_NEW_PROCESS_GROUP
    assert called == [["taskkill", "/F", "/T", "/PID", str(worker.pid)]]
