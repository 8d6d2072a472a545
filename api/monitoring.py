"""Routes for load balancers and Prometheus."""

from litestar import get, route
from litestar.di import NamedDependency
from litestar.types import ASGIApp
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from api.http.operation import Operation
from api.http.responses import Content, json_content
from infra import metrics
from infra.application.health import Health


@route(
    "/healthz",
    http_method=["GET", "HEAD"],
    operation=Operation("Service", "The process is running.", "Health"),
)
async def health() -> ASGIApp:
    """Check the process. This answers for as long as it runs, with or without its database."""
    return json_content({"status": "ok"})


@route(
    "/readyz",
    http_method=["GET", "HEAD"],
    operation=Operation("Service", "It can take requests.", "Health", ("unavailable",)),
)
async def readiness(health: NamedDependency[Health]) -> ASGIApp:
    """Check readiness. This fails while the database is out of reach or the process is stopping."""
    await health.require_ready()
    return json_content({"status": "ok"})


@get(
    "/metrics",
    operation=Operation("Service", "The metrics.", {"type": "string"}, media_type="text/plain"),
)
async def prometheus_metrics(health: NamedDependency[Health]) -> ASGIApp:
    """Read the metrics. They cover all of this server's workers, in the Prometheus text format."""
    await health.update_gauges()
    return Content(metrics.render(), media_type=CONTENT_TYPE_PLAIN_0_0_4.encode())


HANDLERS = [health, readiness, prometheus_metrics]
