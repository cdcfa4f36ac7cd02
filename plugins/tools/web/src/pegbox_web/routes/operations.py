"""What a host watches: the health route, and metrics for Prometheus."""

import time
from contextlib import suppress

import prometheus_client as prometheus
from fastapi import APIRouter, Request, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pegbox_web.errors import DatabaseError
from pegbox_web.routes.context import service_of
from pegbox_web.service import Service

router = APIRouter(tags=["operations"])

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.2, 0.5, 1, 2.5, 10)


class Metrics:
    """One server's figures. No label names a match or a client."""

    def __init__(self, service: Service) -> None:
        self.registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self.requests = prometheus.Counter(
            "pegbox_requests", "Requests answered", ["route", "status"], registry=registry
        )
        self.seconds = prometheus.Histogram(
            "pegbox_request_seconds",
            "Time until the answer began",
            ["route"],
            registry=registry,
            buckets=_SECONDS,
        )
        self.database_up = prometheus.Gauge(
            "pegbox_database_up", "Whether the database answers", registry=registry
        )
        for name, meaning, measure in (
            ("streams", "Open event streams", lambda: service.streams.quota.used),
            ("live_matches", "Matches in memory", lambda: len(service.matches)),
            ("busy_bots", "Matches whose bot is to move here", lambda: len(service.bots)),
            ("hints", "Hints being worked out", lambda: service.hints.used),
            ("reviews", "Reviews being made or waiting", lambda: service.reviews.quota.used),
            ("drawings", "Pictures being drawn for pages", lambda: service.drawings.used),
            ("files", "Files and pictures being read or written", lambda: service.files.used),
        ):
            prometheus.Gauge(f"pegbox_{name}", meaning, registry=registry).set_function(measure)
        registry.register(service.bots.thought)


class Measuring:
    """Counts and times each request under the name of its route."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = time.perf_counter()

        async def send_measured(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = getattr(scope.get("route"), "name", None) or "other"
                self._metrics.requests.labels(route, message["status"]).inc()
                self._metrics.seconds.labels(route).observe(time.perf_counter() - start)
            await send(message)

        await self._app(scope, receive, send_measured)


@router.get("/health")
async def health(request: Request) -> dict[str, str]:
    """200 if this server can use its database, or else 503."""
    await service_of(request).store.ping()
    return {"status": "ok"}


@router.get("/metrics", response_class=Response)
async def metrics(request: Request) -> Response:
    """This server's figures, in the text format of Prometheus."""
    figures: Metrics = request.app.state.metrics
    is_up = False
    with suppress(DatabaseError):
        await service_of(request).store.ping()
        is_up = True
    figures.database_up.set(is_up)
    text = prometheus.generate_latest(figures.registry)
    return Response(text, media_type="text/plain; version=0.0.4")
