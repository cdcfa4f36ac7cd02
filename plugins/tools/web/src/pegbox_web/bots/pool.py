"""Asking bots for moves. They run in other processes, where they can hold the GIL or crash."""

import asyncio
import itertools
import json
import logging
import pickle
import sys
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import cache
from subprocess import PIPE
from typing import Any

from pegbox import View, bots
from pegbox_web.bots.worker import HEADER_BYTES
from pegbox_web.settings import Settings

RESIGN = "resign"
_log = logging.getLogger("pegbox.web")


class _BotProcess:
    """One process. When it ends, every open question gets None."""

    def __init__(self, sketches: Sequence[str]) -> None:
        self._numbers = itertools.count()
        self._open: dict[int, asyncio.Future[str | None]] = {}
        self._questions: asyncio.Queue[bytes] = asyncio.Queue()
        self.life = asyncio.create_task(self._live(sketches))
        self.has_ended = False

    async def ask(self, question: bytes, seconds: float) -> str | None:
        number = next(self._numbers)
        self._open[number] = asyncio.get_running_loop().create_future()
        header = number.to_bytes(HEADER_BYTES) + len(question).to_bytes(HEADER_BYTES)
        self._questions.put_nowait(header + question)
        try:
            async with asyncio.timeout(seconds):
                return await self._open[number]
        except TimeoutError:
            self.end()
            return None
        finally:
            del self._open[number]

    def end(self) -> None:
        if not self.has_ended:
            self.life.cancel()
            self._give_up()

    def _give_up(self) -> None:
        self.has_ended = True
        for number in self._open:
            self._settle(number, None)

    def _settle(self, number: int, move: str | None) -> None:
        if (answer := self._open.get(number)) and not answer.done():
            answer.set_result(move)

    async def _live(self, sketches: Sequence[str]) -> None:
        command = (sys.executable, "-P", "-m", "pegbox_web.bots.worker", *sketches)
        # In a session of its own, Ctrl-C does not reach it. It ends when its input does.
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, start_new_session=True
        )
        assert process.stdin
        assert process.stdout
        sender = asyncio.create_task(self._send(process.stdin))
        try:
            async for line in process.stdout:
                self._settle(*json.loads(line))
        finally:
            self._give_up()
            sender.cancel()
            process.stdin.close()
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _send(self, pipe: asyncio.StreamWriter) -> None:
        while True:
            pipe.write(await self._questions.get())


class BotPool:
    """The bots of one package share a process, and so one compiler.

    If that process hangs or dies, each bot that was thinking in it gets a process of its own for
    that game, so that the culprit cannot spoil the others' moves twice.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._running: dict[Hashable, _BotProcess] = {}
        self._suspects: set[Hashable] = set()

    def warm_up(self, bot: str) -> None:
        self._thinker(_package(bot))

    async def choose(
        self, bot: str, view: View[Any], seconds: float | None, **settings: int
    ) -> str | None:
        """A legal move, `RESIGN`, or None if the bot fails. `settings` are `BotSettings`."""
        limits, pair = self._settings.limits, (bot, view.rules.id)
        deadline = (seconds or limits.bot_seconds) + limits.bot_grace_seconds
        try:
            question = pickle.dumps((bot, {"seconds": seconds, **settings}, view))
        except Exception as error:
            _log.error("bots cannot be sent a view of %s: %s", view.rules.id, error)
            return None
        move = None
        if pair not in self._suspects:
            shared = self._thinker(_package(bot))
            move = await shared.ask(question, deadline)
            if move is None and shared.has_ended:
                self._suspects.add(pair)
        if move is None and pair in self._suspects:
            move = await self._thinker(pair).ask(question, deadline)
        if move not in (*view.legal, RESIGN):
            _log.error("the bot %s gave no legal move in %s", *pair)
            return None
        return move

    async def close(self) -> None:
        for thinker in self._running.values():
            thinker.end()
        await asyncio.gather(*(t.life for t in self._running.values()), return_exceptions=True)

    def _thinker(self, owner: Hashable) -> _BotProcess:
        if owner not in self._running or self._running[owner].has_ended:
            self._running[owner] = _BotProcess(self._settings.sketches)
        return self._running[owner]


@cache
def _package(bot: str) -> str:
    makers = (getattr(kind.create, "func", kind.create) for kind in bots() if kind.name == bot)
    return str(getattr(next(makers, None), "__module__", bot)).partition(".")[0]
