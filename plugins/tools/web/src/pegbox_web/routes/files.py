"""Routes that open and download files."""

import json
import mimetypes
from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Header, Query, Request, Response

from pegbox import RecordError
from pegbox_web import admission, records
from pegbox_web.routes import schemas
from pegbox_web.routes.context import TAKES_TOKEN, as_viewer, client_of, service_of
from pegbox_web.threads import supervised

T = TypeVar("T")

router = APIRouter(tags=["files"])

_FILE_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


@router.get("/matches/{match_id}/file", response_class=Response, openapi_extra=TAKES_TOKEN)
async def download(
    request: Request, match_id: str, form: Annotated[str, Query(alias="format")] = "json"
) -> Response:
    """The match as a file. The header Pegbox-Dropped lists in JSON what the format cannot hold."""
    entry = (await as_viewer(request, match_id))[0].entry
    seconds = service_of(request).limits.file_seconds
    written, name = await _work_on_file(request, lambda: records.write(entry, form, seconds))
    headers = {
        "content-disposition": f'attachment; filename="{quote(name)}"',
        "pegbox-dropped": json.dumps(written.dropped),
    }
    media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return Response(written.data, headers=headers, media_type=media_type)


@router.post("/files/contents", openapi_extra=_FILE_BODY)
async def list_file(request: Request, encoding: str | None = None) -> dict[str, object]:
    """The first games in the file that is the body, each described or with its error."""
    limits, data = service_of(request).limits, await request.body()
    return await _work_on_file(
        request, lambda: records.contents(data, limits.games_in_file, encoding)
    )


@router.post("/files/open", response_model=schemas.Opened, openapi_extra=_FILE_BODY)
async def open_file(
    request: Request,
    number: Annotated[int, Query(ge=1)] = 1,
    pegbox_key: Annotated[schemas.LongKey | None, Header()] = None,
    encoding: str | None = None,
) -> object:
    """Make a match of one game of the file that is the body. Unknown players become people."""
    service, data = service_of(request), await request.body()
    if number > (most := service.limits.games_in_file):
        raise RecordError(f"only the first {most} games of a file can be opened")
    match, players = await _work_on_file(request, lambda: records.read(data, number, encoding))
    origin = ("open", pegbox_key, number, encoding, sha256(data).hexdigest()) if pegbox_key else ()
    blank, invites = admission.blank_entry(client_of(request), players, origin)
    await service.add(blank, match, is_record=True)
    return {"id": blank.id, "invites": invites, "dropped": records.dropped(match)}


async def _work_on_file(request: Request, job: Callable[[], T]) -> T:
    service = service_of(request)
    with service.files.take():
        return await supervised(job, service.limits.file_seconds)
