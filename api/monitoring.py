"""Routes for load balancers and Prometheus."""

import asyncio

from litestar import get, route
from litestar.types import ASGIApp
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from sqlalchemy import select

from api.http.call import Call
from api.http.responses import Content, json_content
from infra import metrics
from infra.errors import Unavailable
from infra.postgres.database import Database
from infra.postgres.tables import rooms


@route("/healthz", http_method=["GET", "HEAD"])
async def health() -> ASGIApp:
    """Check the process. This answers for as long as it runs, with or without its database."""
    return json_content({"status": "ok"})


@route("/readyz", http_method=["GET", "HEAD"])
async def readiness(request: Call) -> ASGIApp:
    """Check readiness. This fails while the database is out of reach or the process is stopping."""
    if request.services.hub.draining:
        raise Unavailable("This server is stopping.")
    await request.services.database.query(select(rooms.c.id).limit(0))
    return json_content({"status": "ok"})


@get("/metrics")
async def prometheus_metrics(request: Call) -> ASGIApp:
    """Read the metrics. They cover all of this server's workers, in the Prometheus text format."""
    await take_readings(request.services.database)
    return Content(metrics.render(), media_type=CONTENT_TYPE_PLAIN_0_0_4.encode())


async def take_readings(database: Database) -> None:
    """Also run on a timer, since a scrape reaches only one of the workers."""
    metrics.CONNECTIONS_IN_USE.set(database.connections_in_use)
    metrics.TASKS.set(len(asyncio.all_tasks()))


HANDLERS = [health, readiness, prometheus_metrics]
