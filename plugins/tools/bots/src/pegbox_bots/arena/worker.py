"""The program behind a `Table`: it reads jobs, and writes what happens, as lines of JSON."""

import contextlib
import faulthandler
import json
import os
import queue
import signal
import sys
import threading
from collections.abc import Iterable
from typing import Any, NoReturn

import pegbox
from pegbox_bots.arena.compiling import CompilerWatch
from pegbox_bots.arena.plan import Pairing, Plan
from pegbox_bots.arena.referee import Referee
from pegbox_bots.arena.result import Forfeit, to_data
from pegbox_cli import find_game

_IDLE_SECONDS = 120  # a cluster's worker outlives a killed run, and would keep this process


class _Worker:
    def __init__(self) -> None:
        # The pipes move out of the way of bots that print or read.
        self._output = os.fdopen(os.dup(1), "w", encoding="utf-8")
        requests = os.fdopen(os.dup(0), encoding="utf-8")
        os.dup2(2, 1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self._lock = threading.Lock()
        self._jobs: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._watch = CompilerWatch(lambda compiling: self._tell(compiling=compiling))
        self._rules: pegbox.Rules[Any] | None = None
        threading.Thread(target=self._listen, args=(requests,), daemon=True).start()

    def serve(self) -> NoReturn:
        while True:
            try:
                job = json.loads(self._jobs.get(timeout=_IDLE_SECONDS))
            except queue.Empty:
                _leave()
            try:
                self._do(job)
            except pegbox.PegboxError as error:
                self._tell(error=str(error))
            except Exception as error:
                self._tell(error=f"the game's own code failed: {type(error).__name__}: {error}")

    def _do(self, job: dict[str, Any]) -> None:
        plan = Plan(**job["plan"])
        if self._rules is None:
            self._rules = find_game(plan.game).load(**plan.options)
            pegbox.bots()  # loads the plugins, so that the watch is asked before any of them
            pegbox.register(self._watch)
        referee = Referee(plan, self._rules, Pairing(**job["pairing"]), self._watch, self._tell)
        with contextlib.ExitStack() as bots:
            if job["forfeit"]:
                result = referee.write_off(job["moves"], Forfeit(**job["forfeit"]))
            else:
                result = referee.play(bots)
            self._tell(result=to_data(result))
        sys.stdout.flush()
        self._tell(ready=True)

    def _tell(self, **event: object) -> None:
        with self._lock:
            try:
                print(json.dumps(event), file=self._output, flush=True)
            except OSError:
                _leave()

    def _listen(self, requests: Iterable[str]) -> None:
        for line in requests:
            self._jobs.put(line)
        _leave()  # the run is gone, perhaps killed: do not think on


def _leave() -> NoReturn:
    if sys.platform != "win32" and os.getpgid(0) == os.getpid():
        os.killpg(0, signal.SIGKILL)  # outside engines too
    os._exit(0)


if __name__ == "__main__":
    faulthandler.enable()
    _Worker().serve()
