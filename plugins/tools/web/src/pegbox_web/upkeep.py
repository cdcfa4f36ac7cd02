"""What a server does unasked: it stays in touch with the others, and tidies up after the dead."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from pegbox_web.errors import DatabaseError, RefusedError
from pegbox_web.service import Service

_DAY = 24 * 60 * 60
_ROUNDS_PER_TAKEOVER = 6
_RESUMED_SECONDS = 60 * 60  # the bots of older matches carry on when somebody looks
_LONGEST_EXPIRY_PAUSE, _EXPIRED_AT_ONCE = 60, 500


@asynccontextmanager
async def running(service: Service) -> AsyncIterator[None]:
    """Keeps up a service meanwhile, and closes it afterwards."""
    loop = asyncio.get_running_loop()
    service.store.database.listen(
        lambda which: loop.call_soon_threadsafe(service.matches.doubt, which)
    )
    has_begun = False
    with suppress(DatabaseError):
        await _round(service, may_judge=not service.store.database.is_shared)
        has_begun = True
    tasks = [loop.create_task(_stay_in_touch(service, has_begun))]
    if days := service.settings.expire_days:
        tasks.append(loop.create_task(_expire(service, days * _DAY)))
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await service.close()


async def _stay_in_touch(service: Service, has_begun: bool) -> None:
    patience, connected = service.limits.takeover_seconds, time.monotonic()
    while True:
        await asyncio.sleep(patience / _ROUNDS_PER_TAKEOVER)
        try:
            if service.store.database.is_shared:
                # After the database was away, everybody looks dead until they have reported.
                await _round(service, may_judge=time.monotonic() - connected > patience / 2)
            elif has_begun:  # a server that is alone lets the disk sleep
                await service.presence.catch_up(everything=False)
            else:
                await _round(service, may_judge=True)
                has_begun = True
        except DatabaseError:
            connected = time.monotonic()


async def _round(service: Service, *, may_judge: bool) -> None:
    store = service.store
    was_listed = await store.report_alive()
    await service.presence.catch_up(everything=not was_listed)
    patience = service.limits.takeover_seconds if store.database.is_shared else 0
    if may_judge and await store.drop_silent_servers(patience):
        service.matches.doubt(None)
    for match_id in await store.unclaimed_bots(_RESUMED_SECONDS):
        with suppress(RefusedError):  # it has been removed just now
            await service.find(match_id)


async def _expire(service: Service, seconds: float) -> None:
    while True:
        expired = []
        with suppress(DatabaseError):
            expired = await service.store.expire(seconds, _EXPIRED_AT_ONCE)
        for match_id in expired:
            service.matches.forget(match_id)
        if len(expired) < _EXPIRED_AT_ONCE:
            await asyncio.sleep(min(seconds / 2, _LONGEST_EXPIRY_PAUSE))
