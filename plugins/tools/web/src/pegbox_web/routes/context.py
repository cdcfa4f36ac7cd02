"""What routes need to know about a request. Plain calls: dependencies cost too much per move."""

from http import HTTPStatus
from ipaddress import ip_address
from typing import Any

from fastapi import Request

from pegbox import Seat
from pegbox_web.errors import RefusedError
from pegbox_web.live.match import LiveMatch
from pegbox_web.service import Service

NEEDS_TOKEN: dict[str, Any] = {"security": [{"token": []}]}
TAKES_TOKEN: dict[str, Any] = {"security": [{"token": []}, {}]}


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def client_of(request: Request) -> str:
    return request.client.host if request.client else "0.0.0.0"


def is_local(request: Request) -> bool:
    return ip_address(client_of(request)).is_loopback


async def as_viewer(request: Request, match_id: str) -> tuple[LiveMatch, Seat | None]:
    """The table, and the seat of the bearer token. Without a token, the client is a spectator."""
    table = await service_of(request).table(match_id)
    if (header := request.headers.get("authorization")) is None:
        return table, None
    scheme, _, token = header.partition(" ")
    return table, table.seat_of(token.strip() if scheme.lower() == "bearer" else "")


async def as_player(request: Request, match_id: str) -> tuple[LiveMatch, Seat]:
    table, seat = await as_viewer(request, match_id)
    if seat is None:
        raise RefusedError(HTTPStatus.UNAUTHORIZED, "this needs a seat's bearer token")
    return table, seat
