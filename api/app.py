"""The Litestar application: the routes, with the services behind them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.exceptions import NotFoundException
from litestar.types import ASGIApp

from api import monitoring
from api.http.base_path import BasePath
from api.http.dependencies import dependencies
from api.http.edge import Edge
from api.http.parameters import TYPE_DECODERS
from api.http.problems import answer_with_problem
from api.http.request import ApiRequest
from api.openapi import routes as reference
from api.server.stopping import on_stop_signal
from api.v1 import banquets, commands, downloads, forecast, reads, rosters, story, stream
from api.web.routes import web_router
from api.web.stray_addresses import answer_not_found
from infra import languages
from infra.application.jobs import Jobs
from infra.application.services import wire
from infra.config import Config

V1_HANDLERS = [
    *commands.HANDLERS,
    stream.stream,
    *reads.HANDLERS,
    *story.HANDLERS,
    *forecast.HANDLERS,
    *downloads.HANDLERS,
    *banquets.HANDLERS,
    *rosters.HANDLERS,
]


def create_app(config: Config) -> ASGIApp:
    languages.load_all()
    services = wire(config)
    app = Litestar(
        route_handlers=[
            Router("/v1", route_handlers=V1_HANDLERS),
            *reference.HANDLERS,
            *monitoring.HANDLERS,
            web_router,
        ],
        request_class=ApiRequest,
        dependencies=dependencies(services),
        type_decoders=TYPE_DECODERS,
        exception_handlers={NotFoundException: answer_not_found, Exception: answer_with_problem},
        lifespan=[lambda _: _running(services.jobs)],
        state=State({"services": services}),
        openapi_config=None,  # api/openapi builds the document instead.
        logging_config=None,  # Litestar would log paths, which contain room codes.
    )
    edge = Edge(app, config.cors_origins)
    return BasePath(edge, config.base_path) if config.base_path else edge


@asynccontextmanager
async def _running(jobs: Jobs) -> AsyncIterator[None]:
    on_stop_signal(jobs.drain)
    await jobs.start()
    try:
        yield
    finally:
        await jobs.stop()
