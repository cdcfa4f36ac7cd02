"""Server-sent events: a viewer's view now, and again after every change."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from pegbox import PegboxError
from pegbox_web.errors import DatabaseError
from pegbox_web.live.match import LiveMatch
from pegbox_web.live.presence import Presence
from pegbox_web.live.seats import find_claim
from pegbox_web.quota import Quota
from pegbox_web.settings import Limits

_HEARTBEAT_SECONDS, _RETRY_SECONDS = 10, 1
_HEARTBEAT = b":\n\n"


class Streams:
    def __init__(self, presence: Presence, limits: Limits) -> None:
        self.quota = Quota("streams", limits.streams, limits.client_streams)
        self.have_ended = False
        self._presence = presence

    @asynccontextmanager
    async def open(
        self, client: str, live: LiveMatch, token: str | None, others: Sequence[str], aid: bool
    ) -> AsyncIterator[AsyncIterator[bytes]]:
        """The events for `token`. Meanwhile its seat is present, and those of the `others` too."""
        claims = [find_claim(live.entry, token=each) for each in (token, *others)]
        with self.quota.take(client):
            async with self._presence.streaming(live, {claim[0] for claim in claims if claim}):
                await live.view(token, aid)  # a failure can still get its own status
                yield self._events(live, token, aid)

    async def _events(self, live: LiveMatch, token: str | None, aid: bool) -> AsyncIterator[bytes]:
        sent = None
        while not self.have_ended:
            changed = live.changed
            try:
                view = await live.view(token, aid, will_return=True)
            except DatabaseError:
                yield _HEARTBEAT
                await _happens(changed, _RETRY_SECONDS)
                continue
            except PegboxError:
                return  # the client comes back, and is told why
            if view != sent:
                yield b"data: %s\n\n" % (sent := view)
            if not await _happens(changed, _HEARTBEAT_SECONDS):
                yield _HEARTBEAT


async def _happens(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
