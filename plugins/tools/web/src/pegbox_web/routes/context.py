"""What routes need to know about a request. Plain calls: dependencies cost too much per move."""

from collections.abc import Callable
from ipaddress import ip_address, ip_network
from typing import Any, TypeVar

from fastapi import Request

from pegbox import Seat
from pegbox_web.live.match import LiveMatch
from pegbox_web.live.seats import seat_of
from pegbox_web.service import Service
from pegbox_web.threads import supervised
from pegbox_web.tokens import digest

T = TypeVar("T")

NEEDS_TOKEN: dict[str, Any] = {"security": [{"token": []}]}
TAKES_TOKEN: dict[str, Any] = {"security": [{"token": []}, {}]}


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def run_drawing(request: Request, job: Callable[[], T]) -> T:
    """Runs a job that draws for the page, if the server has room for another."""
    service = service_of(request)
    with service.drawings.take():
        return await supervised(job, service.limits.rules_seconds)


def client_of(request: Request) -> str:
    """The client's address. With IPv6 it is the network, in which a client can take any."""
    try:
        address = ip_address(request.client.host if request.client else "")
    except ValueError:  # a proxy may say anything
        return "unknown"
    if address.version == 4 or address.is_loopback:
        return str(address)
    return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))


def is_local(request: Request) -> bool:
    """Whether the client is the server's own computer. On a public server nobody is."""
    is_loopback = client_of(request).startswith("127.") or client_of(request) == "::1"
    return is_loopback and not service_of(request).settings.public_url


def bearer_of(request: Request) -> str | None:
    if (header := request.headers.get("authorization")) is None:
        return None
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def token_of(request: Request) -> str | None:
    """The digest of the bearer token, or None for a spectator."""
    return None if (token := bearer_of(request)) is None else digest(token)


async def as_viewer(request: Request, match_id: str) -> tuple[LiveMatch, Seat | None]:
    """The match, and the seat of the bearer token. Without a token, the client is a spectator."""
    if bearer_of(request) is None:
        return await service_of(request).find(match_id), None
    return await as_holder(request, match_id)


async def as_holder(request: Request, match_id: str) -> tuple[LiveMatch, Seat]:
    """The match, and the seat of the bearer token, which is noted as being here."""
    service = service_of(request)
    live = await service.find(match_id)
    seat = seat_of(live.entry, token_of(request))
    await service.presence.note_request(live, seat)
    return live, seat
