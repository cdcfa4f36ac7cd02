"""Running the application under uvicorn."""

import socket

import uvicorn

from pegbox_web.routes.app import create_app
from pegbox_web.service import Service


class Server(uvicorn.Server):
    """Keeps no access log, and takes only a trusted proxy's word for who a client is."""

    def __init__(self, service: Service) -> None:
        config = uvicorn.Config(
            create_app(service),
            log_level="warning",
            access_log=False,
            proxy_headers=bool(service.settings.proxies),
            forwarded_allow_ips=list(service.settings.proxies),
            server_header=False,
            ws="none",
            timeout_keep_alive=60,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._service = service

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._service.end_streams()  # or uvicorn would wait for them
        await super().shutdown(sockets)
