"""Routes about the server and its games."""

import segno
from fastapi import APIRouter, Request, Response

import pegbox
from pegbox_web import catalog, records
from pegbox_web.routes import schemas
from pegbox_web.routes.context import run_drawing, service_of
from pegbox_web.threads import supervised

router = APIRouter(tags=["games"])


@router.get("/games", response_model=list[schemas.Game])
async def list_games(request: Request) -> object:
    """The installed games, with their options."""
    seconds = service_of(request).limits.rules_seconds
    return await supervised(lambda: [catalog.describe(game) for game in pegbox.games()], seconds)


@router.get("/games/{game}", response_model=schemas.GameInFull)
async def show_game(request: Request, game: str) -> object:
    """A game's rules page, seats and picture. Query parameters are the game's options."""
    return await run_drawing(request, lambda: catalog.present(game, request.query_params))


@router.get("/server", response_model=schemas.Server)
async def show_server(request: Request) -> object:
    """The bots and file formats on offer, and the address for friends."""
    service = service_of(request)
    hosts, (_, port) = service.settings.lan_hosts, request.scope["server"]

    def offers() -> dict[str, object]:
        forms = [{"name": form.name, "games": form.games} for form in records.writable()]
        return {"bots": catalog.safe_bots(), "formats": forms}

    public = service.settings.public_url
    addresses = {"lan": f"http://{hosts[0]}:{port}/" if hosts else public, "public": public}
    return await supervised(offers, service.limits.rules_seconds) | addresses


@router.post("/qr", include_in_schema=False)
async def draw_link(request: Request, link: schemas.Link) -> Response:
    """For the page alone: a link as a QR code. It is a POST so that no URL holds an invite."""

    def draw() -> str:
        return segno.make_qr(link.text, error="m").svg_data_uri(light="#fff")

    return Response(await run_drawing(request, draw), media_type="text/plain")
