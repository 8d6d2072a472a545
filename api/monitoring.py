"""Routes for load balancers and Prometheus."""

from litestar import get
from litestar.di import NamedDependency
from litestar.types import ASGIApp
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from api.http.operation import Operation
from api.http.request import ApiRequest
from api.http.responses import Content, json_content
from infra import metrics
from infra.application.health import Health
from infra.application.queries import Queries

_COST_OF_A_SCRAPE = 500  # as much work as reading this many entries


@get(
    "/healthz",
    operation=Operation("Service", "The process is running.", "Health"),
)
async def health() -> ASGIApp:
    """Check the process. This answers for as long as it runs, with or without its database."""
    return json_content({"status": "ok"})


@get(
    "/readyz",
    operation=Operation("Service", "It can take requests.", "Health", ("unavailable",)),
)
async def readiness(health: NamedDependency[Health]) -> ASGIApp:
    """Check readiness. This makes a trial write, and fails whenever a roll would not commit."""
    await health.require_ready()
    return json_content({"status": "ok"})


@get(
    "/metrics",
    operation=Operation(
        "Service", "The metrics.", {"type": "string"}, ("rate_limited",), media_type="text/plain"
    ),
)
async def prometheus_metrics(
    request: ApiRequest, health: NamedDependency[Health], queries: NamedDependency[Queries]
) -> ASGIApp:
    """Read the metrics. They cover all of this server's workers, in the Prometheus text format."""
    queries.charge(request.address, entries=_COST_OF_A_SCRAPE)
    health.update_gauges()
    return Content(metrics.render(), media_type=CONTENT_TYPE_PLAIN_0_0_4.encode())


HANDLERS = [health, readiness, prometheus_metrics]
