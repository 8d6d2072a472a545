"""Routes for load balancers and Prometheus."""

from typing import Literal

from litestar import Response, get
from litestar.di import NamedDependency
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from api.http.operation import Operation
from api.http.request import ApiRequest
from infra.application.background.health import Health
from infra.application.logs.finder import LogFinder
from infra.telemetry import metrics

_COST_OF_A_SCRAPE = 500  # as much work as reading this many entries


class HealthView(Struct):
    status: Literal["ok"]


@get(
    "/healthz",
    operation=Operation("Service", "The process is running."),
)
async def health() -> HealthView:
    """Check the process. This answers for as long as it runs, with or without its database."""
    return HealthView("ok")


@get(
    "/readyz",
    operation=Operation("Service", "It can take requests.", ("unavailable",)),
)
async def readiness(health: NamedDependency[Health]) -> HealthView:
    """Check readiness. This makes a trial write, and fails whenever a roll would not commit."""
    await health.require_ready()
    return HealthView("ok")


@get(
    "/metrics",
    operation=Operation(
        "Service",
        "The metrics.",
        ("rate_limited",),
        schema={"type": "string"},
        media_type="text/plain",
    ),
)
async def prometheus_metrics(
    request: ApiRequest, health: NamedDependency[Health], logs: NamedDependency[LogFinder]
) -> Response[bytes]:
    """Read the metrics. They cover all of this server's workers, in the Prometheus text format."""
    logs.charge(request.address, entries=_COST_OF_A_SCRAPE)
    await health.measure()
    return Response(metrics.render(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


ROUTES = [health, readiness, prometheus_metrics]
