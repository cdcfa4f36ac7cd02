"""A real Dask cluster on loopback."""

import json
import socket
import subprocess
from pathlib import Path

import psutil
import pytest

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@pytest.fixture
def cluster(arena, tmp_path):
    """A scheduler's address, its process, and its two workers, which have a folder of their own."""
    (folder := tmp_path / "elsewhere").mkdir()
    (folder / "gate").touch()
    local = "--host 127.0.0.1 --dashboard-address 127.0.0.1:0 --no-dashboard"
    words = f"distributed.cli.dask_scheduler {local} --port 0 --scheduler-file cluster.json"
    scheduler = arena.spawn(*words.split(), **QUIET)
    file = Path("cluster.json")
    arena.wait_for(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    words = f"distributed.cli.dask_worker {address} {local} --nthreads 1 --no-nanny"
    workers = [
        arena.spawn(*words.split(), "--local-directory", ".", cwd=folder, **QUIET) for _ in "ab"
    ]
    return address, scheduler, workers


def test_a_killed_worker_or_scheduler_loses_no_game(arena, cluster):
    address, scheduler, workers = cluster
    folder = Path("elsewhere")
    run = "fill.py waits random --games 12"
    process = arena.start(f"{run} --scheduler {address} --results dask --timeout 600 --json")
    arena.wait_for(lambda: len(list(folder.glob("*.waiting"))) == 2)
    (referee,) = psutil.Process(workers[0].pid).children()
    workers[0].kill()
    arena.wait_for(lambda: arena.has_ended(referee.pid))
    (folder / "gate").unlink()
    found = json.loads(arena.finish(process)[0])
    assert (found["games"], found["forfeits"]) == (12, [])
    assert not psutil.Process(workers[1].pid).children()
    arena.run(f"{run} --results local")
    assert arena.games("dask") == arena.games("local")

    study = "fill.py --bot random --games 4 --iterations 5 --opening 1 --json"
    assert arena.playtest(f"{study} --scheduler {address}") == arena.playtest(study)

    found = arena.run(f"gomoku segfaults random --games 1 --scheduler {address}")
    assert [forfeit["cause"] for forfeit in found["forfeits"]] == ["crash"]
    assert "did you mean random?" in arena.refuse(f"go random randon --scheduler {address}")

    for path in folder.glob("*.waiting"):
        path.unlink()
    (folder / "gate").touch()
    process = arena.start(f"{run} --games 14 --scheduler {address} --results dask")
    arena.wait_for(lambda: list(folder.glob("*.waiting")))
    scheduler.kill()
    assert "the cluster failed" in arena.finish(process, status=1)[1]
    assert arena.run(f"{run} --games 14 --results dask")["games"] == 14


def test_a_scheduler_that_is_not_there_gets_a_short_message(arena):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        assert "cannot reach" in arena.refuse(f"gomoku random random --scheduler {address}")
