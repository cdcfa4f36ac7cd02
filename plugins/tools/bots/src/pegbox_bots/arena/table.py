"""Playing games in another process, which a bot may crash or hang without harm to the run."""

import json
import signal
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import attrs
from attrs import Factory, define

import pegbox
from pegbox_bots.arena.plan import Pairing, Plan
from pegbox_bots.arena.result import Forfeit, Result, from_data
from pegbox_process import Child, describe_exit

_SLOWEST_SECONDS = 600  # for all that is on no bot's clock: starting, compiling, the rules
_KILLED_FROM_OUTSIDE = (-9, -signal.SIGTERM)


class ArenaError(pegbox.PegboxError):
    """The run cannot go on."""


def sketch_of(plan: Plan) -> str | None:
    """The text of the plan's game, if that is a file."""
    return Path(plan.game).read_text("latin-1") if plan.game.endswith(".py") else None


@define
class _Game:
    """What the process has told of a game so far."""

    patience: float
    moves: list[str] = Factory(list)
    seat: int | None = None  # whose clock is running
    is_compiling: bool = False
    spent: dict[bool, float] = Factory(lambda: {False: 0.0, True: 0.0})  # by `is_compiling`

    def hear(self, child: Child) -> dict[str, Any]:
        allowed = _SLOWEST_SECONDS if self.is_compiling or self.seat is None else self.patience
        start = time.monotonic()
        event: dict[str, Any] = json.loads(child.receive(allowed - self.spent[self.is_compiling]))
        self.spent[self.is_compiling] += time.monotonic() - start
        self.is_compiling = event.get("compiling", self.is_compiling)
        if "clock" in event:
            self.seat, self.spent = event["clock"], {False: 0.0, True: 0.0}
        if "move" in event:
            self.moves.append(event["move"])
        return event


class Table:
    """Plays one game at a time. Its process is kept from game to game, and so is compiled code."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._child: Child | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    def play(self, pairing: Pairing) -> Result:
        """Play a game. Raises `ArenaError` for what is no bot's fault."""
        for may_repeat in (True, False):
            game = _Game(self._plan.patience)
            try:
                return self._run(game, pairing)
            except TimeoutError:
                self._drop()
                waited = _SLOWEST_SECONDS if game.is_compiling else game.patience
                cause, detail = "hang", f"it gave no answer within {waited:g} s"
            except EOFError:
                status = self._drop(patient=True)
                if may_repeat and (game.seat is None or status in _KILLED_FROM_OUTSIDE):
                    continue
                cause, detail = "crash", f"its process ended with {describe_exit(status)}"
            break
        try:
            if game.seat is not None:
                forfeit = Forfeit(game.seat, cause, detail)
                return self._run(_Game(game.patience), pairing, game.moves, forfeit)
        except (TimeoutError, EOFError):
            self._drop()
        raise ArenaError(f"game {pairing.number} ended in a {cause} that is no bot's fault")

    def close(self) -> None:
        """End the process. Another thread may call this to stop a game."""
        with self._lock:
            self._is_closed = True
        self._drop()

    def _run(
        self,
        game: _Game,
        pairing: Pairing,
        moves: list[str] | None = None,
        forfeit: Forfeit | None = None,
    ) -> Result:
        job = {
            "plan": attrs.asdict(self._plan),
            "pairing": attrs.asdict(pairing),
            "moves": moves,
            "forfeit": forfeit and attrs.asdict(forfeit),
        }
        child = self._started()
        child.send(json.dumps(job))
        while "result" not in (event := game.hear(child)):
            if "error" in event:
                raise ArenaError(event["error"])
        try:
            while "ready" not in json.loads(child.receive(game.patience)):
                pass
        except (TimeoutError, EOFError):  # a bot's `close` went wrong, but the result stands
            self._drop()
        return from_data(event["result"])

    def _started(self) -> Child:
        with self._lock:
            if self._is_closed:
                raise ArenaError("the run was stopped")
            if self._child is None:
                command = [sys.executable, "-P", "-m", "pegbox_bots.arena.worker"]
                self._child = Child(command, own_group=True)
            return self._child

    def _drop(self, *, patient: bool = False) -> int:
        with self._lock:
            child, self._child = self._child, None
        return child.close(patient=patient) if child else 0


class Tables:
    """As many tables as there are threads that play at once.

    A cluster's machine may lack the plan's sketch, so its text comes along.
    """

    def __init__(self, plan: Plan, sketch: str | None) -> None:
        self._plan = plan
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        if sketch is not None and not (Path(plan.game).is_file() and sketch_of(plan) == sketch):
            self._folder = tempfile.TemporaryDirectory(prefix="pegbox-")
            copy = Path(self._folder.name, Path(plan.game).name)
            copy.write_text(sketch, "latin-1")
            self._plan = attrs.evolve(plan, game=str(copy))
        self._all: list[Table] = []
        self._free: list[Table] = []
        self._is_closed = False
        self._lock = threading.Lock()

    def play(self, pairing: Pairing) -> Result:
        with self._lock:
            if self._is_closed:
                raise ArenaError("the run was stopped")
            if not self._free:
                self._all.append(Table(self._plan))
                self._free.append(self._all[-1])
            table = self._free.pop()
        try:
            return table.play(pairing)
        finally:
            self._free.append(table)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for table in self._all:
            table.close()
        if self._folder:
            self._folder.cleanup()
