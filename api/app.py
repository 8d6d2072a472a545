"""The Litestar application: the routes, with the services behind them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar, Router
from litestar.datastructures import CacheControlHeader
from litestar.exceptions import NotFoundException
from litestar.types import ASGIApp

from api import monitoring
from api.http.base_path import BasePath
from api.http.dependencies import dependencies, provide
from api.http.edge import Edge
from api.http.opening_keys import OpeningKeys
from api.http.parameters import TYPE_DECODERS
from api.http.problems import answer_with_problem
from api.http.request import ApiRequest
from api.http.stop_signal import on_stop_signal
from api.reference import routes as reference
from api.v1 import banquets, disputes, rooms, rosters
from api.v1.logs.downloads import list_keys
from api.web.routes import web_router
from api.web.stray_addresses import answer_not_found
from infra import languages
from infra.application.background.jobs import Jobs
from infra.application.services import wire
from infra.settings.config import Config
from infra.telemetry import tracing


def create_app(config: Config) -> ASGIApp:
    languages.load_all()
    tracing.start()
    services = wire(config)
    api = [
        Router(
            "/v1",
            route_handlers=rooms.ROUTES,
            dependencies=provide(commands=services.room_commands),
        ),
        Router(
            "/v1",
            route_handlers=banquets.ROUTES,
            dependencies=provide(commands=services.banquet_commands),
        ),
        Router("/v1", route_handlers=[list_keys, *rosters.ROUTES, *disputes.ROUTES]),
        Router("/", route_handlers=monitoring.ROUTES),
    ]
    app = Litestar(
        route_handlers=[
            Router("/", route_handlers=api, cache_control=CacheControlHeader(no_store=True)),
            *reference.ROUTES,
            web_router,
        ],
        request_class=ApiRequest,
        dependencies=dependencies(services) | provide(opening_keys=OpeningKeys(config)),
        type_decoders=TYPE_DECODERS,
        exception_handlers={NotFoundException: answer_not_found, Exception: answer_with_problem},
        lifespan=[lambda _: _running(services.jobs)],
        openapi_config=None,  # scripts/openapi builds the document instead.
        logging_config=None,  # Litestar would log paths, which contain room codes.
    )
    edge = Edge(app, config.cors_origins, services.jobs.activity.note)
    return BasePath(edge, config.base_path) if config.base_path else edge


@asynccontextmanager
async def _running(jobs: Jobs) -> AsyncIterator[None]:
    on_stop_signal(jobs.drain)
    await jobs.start()
    try:
        yield
    finally:
        await jobs.stop()
        tracing.stop()
