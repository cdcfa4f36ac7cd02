import asyncio
import importlib
import os
import pickle
import queue
import signal
import sys
import time
from concurrent.futures import wait
from functools import partial

import pytest

from pegbox_process import JobError, Worker, WorkerEndedError

PATIENCE = 120
JOBS = """
import subprocess, sys, time
from pegbox_process import current_job

class Unusual(Exception):
    def __init__(self, one, two):
        super().__init__(one + two)

def raise_unusual():
    raise Unusual("a", "b")

def wait_for_cancel(path):
    current_job().report("begun")
    while not current_job().is_cancelled:
        time.sleep(0.01)
    path.touch()

def start_a_helper():
    return subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"]).pid

def chatter():
    print("chatter", repr(sys.stdin.read()))
"""


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    """A module that a worker finds only through our `sys.path`."""
    (tmp_path / "some_jobs.py").write_text(JOBS)
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("some_jobs")
    del sys.modules["some_jobs"]


def test_results_and_errors_come_back_and_the_worker_goes_on(jobs, tmp_path):
    with Worker(partial(os.chdir, tmp_path)) as worker:
        with pytest.raises(ValueError, match=r"(?s)invalid literal.*In the worker"):
            worker.submit(int, "x").result(PATIENCE)
        with pytest.raises(JobError, match="SystemExit: 3"):
            worker.submit(sys.exit, 3).result(PATIENCE)
        with pytest.raises(JobError, match="Unusual: ab"):
            worker.submit(jobs.raise_unusual).result(PATIENCE)
        with pytest.raises((pickle.PicklingError, AttributeError)):
            worker.submit(lambda: None)
        large = b"a\n" * 1_000_000
        assert worker.submit(bytes.upper, large).result(PATIENCE) == large.upper()
        assert tmp_path.samefile(worker.submit(os.getcwd).result(PATIENCE))


@pytest.mark.parametrize("quiet", [False, True])
def test_a_job_may_print_and_read(jobs, capfd, quiet):
    with Worker(quiet=quiet) as worker:
        worker.submit(jobs.chatter).result(PATIENCE)
    assert capfd.readouterr() == ("", "" if quiet else f"chatter ''{os.linesep}")


def test_a_crash_fails_open_and_later_jobs():
    worker = Worker()
    futures = [worker.submit(os._exit, 7), worker.submit(int)]
    assert [future.exception(PATIENCE).status for future in futures] == [7, 7]
    assert worker.has_ended
    with pytest.raises(WorkerEndedError, match="ended with exit status 7"):
        worker.submit(int).result(0)


def test_a_cancelled_job_is_told_or_never_starts(jobs, tmp_path):
    reports = queue.SimpleQueue()
    with Worker() as worker:
        running = worker.submit(jobs.wait_for_cancel, tmp_path / "told", on_report=reports.put)
        waiting = worker.submit(os._exit, 1)
        assert reports.get(timeout=PATIENCE) == "begun"
        assert waiting.cancel()
        assert running.cancel()
        assert not wait([running, waiting], 0).not_done
        assert worker.submit(os.path.exists, tmp_path / "told").result(PATIENCE)


def test_with_threads_a_slow_job_holds_up_no_other():
    async def ask(worker):
        worker.submit(time.sleep, 600)
        return await asyncio.wait_for(asyncio.wrap_future(worker.submit(pow, 2, 5)), PATIENCE)

    with Worker(threads=True) as worker:
        assert asyncio.run(ask(worker)) == 32


def test_closing_kills_a_hung_job_and_what_it_started(jobs, wait_until_ended):
    with Worker() as worker:
        helper = worker.submit(jobs.start_a_helper).result(PATIENCE)
        hung = worker.submit(time.sleep, 600)
    assert isinstance(hung.exception(PATIENCE), WorkerEndedError)
    wait_until_ended(worker.pid, helper)


def test_a_forgotten_or_idle_worker_ends(wait_until_ended):
    assert Worker().submit(pow, 2, 5).result(PATIENCE) == 32
    idle = Worker(idle_seconds=0.01)
    wait_until_ended(Worker().pid, idle.pid)


def test_a_ctrl_c_that_reaches_a_worker_does_not_fail_its_job():
    with Worker() as worker:
        assert worker.submit(signal.raise_signal, signal.SIGINT).result(PATIENCE) is None
