"""Running a plugin's code beside the event loop, so that it can hang or fail by itself."""

import asyncio
import ctypes
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from pegbox import PegboxError, RulesError
from pegbox_web.errors import RefusedError

T = TypeVar("T")

_MOST_IDLE = 64
_AT_ONCE, _HEAD_START_SECONDS = 4, 0.02
_log = logging.getLogger("pegbox.web")
_idle: list["_Worker"] = []
_places: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()


class _Worker(Thread):
    """A daemon, unlike an executor's threads, so that a hung one cannot block the exit."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        self.start()

    def run(self) -> None:
        while order := self.jobs.get():
            job, future = order
            answer: tuple[object, BaseException | None]
            try:
                answer = job(), None
            except BaseException as error:  # a plugin may even call sys.exit
                answer = None, error
            with suppress(RuntimeError):  # the loop has closed
                future.get_loop().call_soon_threadsafe(_settle, future, answer)

    def retire(self) -> None:
        self.jobs.put(None)

    def interrupt(self) -> None:
        """Break an endless loop, which would otherwise take its share of the CPU for ever."""
        thread = ctypes.c_ulong(self.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))


def _settle(future: "asyncio.Future[Any]", answer: object) -> None:
    if not future.done():
        future.set_result(answer)


@asynccontextmanager
async def _head_start() -> AsyncIterator[None]:
    """Lets few jobs begin at once, or a backlog would spend its time fighting for the GIL."""
    loop = asyncio.get_running_loop()
    places = _places.get(loop) or _places.setdefault(loop, asyncio.Semaphore(_AT_ONCE))
    await places.acquire()
    held = [places]

    def give_way() -> None:
        if held:
            held.pop().release()

    timer = loop.call_later(_HEAD_START_SECONDS, give_way)
    try:
        yield
    finally:
        timer.cancel()
        give_way()


async def supervised(job: Callable[[], T], seconds: float) -> T:
    """The result of `job`. A slow job keeps the others waiting for its head start at most.

    Errors of bad input pass through. Any other, or overrunning `seconds`, becomes a `RefusedError`
    that does not quote the plugin, whose words may hold a secret.
    """
    async with _head_start():
        return await _in_thread(job, seconds)


async def _in_thread(job: Callable[[], T], seconds: float) -> T:
    worker = _idle.pop() if _idle else _Worker()
    future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
    worker.jobs.put((job, future))
    try:
        async with asyncio.timeout(seconds):
            result, error = await future
    except BaseException as stop:
        worker.retire()
        if not isinstance(stop, TimeoutError):
            raise
        worker.interrupt()
        reason = f"a plugin was stopped at its limit of {seconds:g} seconds"
        _log.error("%s", reason)
        raise RefusedError(HTTPStatus.INTERNAL_SERVER_ERROR, reason) from None

    if len(_idle) < _MOST_IDLE:
        _idle.append(worker)
    else:
        worker.retire()
    if error is None:
        return cast("T", result)
    if isinstance(error, PegboxError) and not isinstance(error, RulesError):
        raise error
    _log.error("a plugin failed", exc_info=error)
    reason = "a plugin failed; the server's terminal has the details"
    raise RefusedError(HTTPStatus.INTERNAL_SERVER_ERROR, reason)
