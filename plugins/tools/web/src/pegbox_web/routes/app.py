"""The application: the API, the page, and how errors become responses."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from pegbox import PegboxError
from pegbox_web import upkeep
from pegbox_web.routes import (
    drawings,
    events,
    files,
    games,
    lessons,
    matches,
    operations,
    play,
    schemas,
    seats,
)
from pegbox_web.routes.guard import Guard
from pegbox_web.service import Service

_STATIC = Path(__file__).parents[1] / "static"
# As a `model`, it would be given the media type of each route's success.
_REFUSAL = {
    "description": "Refused, with the reason",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}},
}
_LONGEST_PROBLEM = 1000


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        document["components"]["schemas"]["Problem"] = schemas.Problem.model_json_schema()
        return document


def create_app(service: Service) -> FastAPI:
    """The application for a service, which it closes when it stops."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with upkeep.running(service):
            yield

    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    # FastAPI's own documentation pages load their scripts from the internet.
    app = _App(
        title="pegbox",
        version=version("pegbox-web"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        responses={"4XX": _REFUSAL},
    )
    app.state.service = service
    for routes in (play, events, seats, matches, games, lessons, files, drawings):
        app.include_router(routes.router, prefix="/api")
    app.include_router(operations.router)
    app.add_api_route("/", page, include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_exception_handler(PegboxError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_middleware(Guard, settings=service.settings)
    app.state.metrics = operations.Metrics(service)
    app.add_middleware(operations.Measuring, metrics=app.state.metrics)
    return app


async def _refuse(_: Request, error: Exception) -> JSONResponse:
    status = getattr(error, "status", 422)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        reason = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    else:
        reason = str(error)
    reason = reason[:_LONGEST_PROBLEM].encode(errors="replace").decode()
    headers = {"www-authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else None
    return JSONResponse({"detail": reason}, status, headers)
