"""The checks that every request passes first: its Host, its Origin and the size of its body."""

import re
from http import HTTPStatus

from fastapi import HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pegbox_web.settings import Settings

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_FOR_MONITORS = ("/health", "/metrics")  # which call a server by any of its addresses
_PORT = re.compile(r":\d+$")
_POLICY = (
    b"default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'self'; "
    b"frame-ancestors 'none'"
)
_JSON = (b"content-type", b"application/json")
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    """The Host check stops DNS rebinding, and the Origin check stops other sites' pages."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._hosts = {*_LOOPBACK, *(host.lower() for host in settings.lan_hosts)}
        self._public = (settings.public_url or "").removesuffix("/")  # as an origin
        if self._public:
            self._hosts.add(_PORT.sub("", self._public.partition("://")[2]))
        self._limits = settings.limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        is_file = scope["path"].startswith("/api/files")
        most = self._limits.file_bytes if is_file else self._limits.body_bytes
        caching = b"no-store" if scope["path"].startswith("/api/") else b"no-cache"
        received = 0

        async def receive_counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise _too_large(most)
            return message

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", caching)]
            await send(message)

        if refusal := self._refusal(scope["path"], Headers(scope=scope), most):
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code)
            return await answer(scope, receive, send_marked)
        # curl and urllib call every body a form. The first header of a name is the one that counts.
        scope["headers"] = [_JSON, *scope["headers"]]
        return await self._app(scope, receive_counted, send_marked)

    def _refusal(self, path: str, headers: Headers, most: int) -> HTTPException | None:
        host = headers.get("host", "").lower()
        name = _PORT.sub("", host)
        if name not in self._hosts and not (self._public and path in _FOR_MONITORS):
            return HTTPException(HTTPStatus.FORBIDDEN, "this server does not answer to that Host")
        own = f"http://{host}" if not self._public or name in _LOOPBACK else self._public
        if headers.get("origin", own).lower() not in {own, self._public or own}:
            return HTTPException(HTTPStatus.FORBIDDEN, "pages of another Origin may not ask here")
        if int(headers.get("content-length", 0)) > most:
            return _too_large(most)
        return None


def _too_large(most: int) -> HTTPException:
    return HTTPException(413, f"that is larger than the limit of {most // 1024:,} KB")
