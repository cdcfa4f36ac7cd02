"""Running the application under uvicorn."""

import socket

import uvicorn

from pegbox_web.app import create_app
from pegbox_web.hall import Hall


class Server(uvicorn.Server):
    """Keeps no access log, and trusts no proxy's word for who a client is."""

    def __init__(self, hall: Hall) -> None:
        config = uvicorn.Config(
            create_app(hall),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=60,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._hall = hall

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hall.end_streams()  # or uvicorn would wait for them
        await super().shutdown(sockets)
