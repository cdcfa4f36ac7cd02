"""Routes for the parts of the picture that a view leaves out, since they seldom change."""

from typing import Annotated, Any

from attrs import evolve
from fastapi import APIRouter, Query, Request, Response
from pydantic import StringConstraints
from pydantic_core import to_json

from pegbox import Match, Piece, svg
from pegbox_web.live.seats import other_seat
from pegbox_web.routes.context import TAKES_TOKEN, as_viewer, service_of

router = APIRouter(tags=["pictures"])

_Name = Annotated[str, StringConstraints(max_length=200)]
_MOST_COLOURS = 128


@router.get("/matches/{match_id}/drawing", response_model=dict[str, Any], openapi_extra=TAKES_TOKEN)
async def draw_match(
    request: Request,
    match_id: str,
    step: int | None = None,
    seat: int | None = None,
    rotation: Annotated[float | None, Query(ge=-3600, le=3600)] = None,
) -> Response:
    """The `drawing` of a view, with its `board`. `rotation` replaces the scene's."""
    live, own = await as_viewer(request, match_id)

    def draw(_: object, match: Match[Any]) -> bytes:
        viewer = own if seat is None else other_seat(match, seat).seat
        scene = match.view(viewer, step).scene()
        return to_json(svg.parts(scene if rotation is None else evolve(scene, rotation=rotation)))

    with service_of(request).drawings.take():
        return Response(await live.read(draw), media_type="application/json")


@router.get("/icon", include_in_schema=False)
async def draw_icon(
    colour: _Name,
    colours: Annotated[list[_Name], Query(max_length=_MOST_COLOURS, default_factory=list)],
    back: _Name | None = None,
    text: _Name = "",
    seat: Annotated[int | None, Query(ge=0, lt=1000)] = None,
) -> Response:
    """For the page alone: a piece or a seat, to stand in a line of text."""
    drawn = svg.icon(Piece("", colour, back, text=text), colours, seat=seat)
    return Response(drawn, media_type="image/svg+xml")
