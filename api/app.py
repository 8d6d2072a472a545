"""The one place where the parts are wired together."""

import asyncio
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import NoReturn

import structlog
from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.types import ASGIApp

from api import monitoring
from api.http.call import Call
from api.http.edge import Edge
from api.http.problems import answer_with_problem
from api.openapi import routes as reference
from api.server.stopping import on_stop_signal
from api.v1 import commands, downloads, reads, stream
from api.web.routes import web_router
from infra.application.commands import RoomService
from infra.application.services import Services
from infra.config import Config
from infra.errors import Unavailable
from infra.keys.keyring import Keyring
from infra.live.hub import COMPARE_INTERVAL, Hub
from infra.live.room_cache import RoomCache
from infra.postgres.database import Database
from infra.postgres.listener import Listener
from infra.rate_limits import RateLimits
from infra.store import expiry
from infra.store.admin import StoredRooms
from infra.store.log_store import LogStore
from infra.tasks import Tasks

log = structlog.get_logger()

_READINGS_INTERVAL = 15.0

V1 = Router(
    "/v1", route_handlers=[*commands.HANDLERS, *reads.HANDLERS, *downloads.HANDLERS, stream.stream]
)


def create_app(config: Config) -> ASGIApp:
    services = wire(config)
    app = Litestar(
        route_handlers=[V1, *monitoring.HANDLERS, *reference.HANDLERS, web_router],
        request_class=Call,
        exception_handlers={Exception: answer_with_problem},
        lifespan=[lambda _: _running(services)],
        state=State({"services": services}),
        # Its generated document is inexact, and its logs would name the path, and so the code.
        openapi_config=None,
        logging_config=None,
    )
    return Edge(app, config.cors_origins)


def wire(config: Config) -> Services:
    assert config.database_url
    database = Database(config.database_url, pooled=config.listen_url is not None)
    store = LogStore(database)
    cache = RoomCache(store, config.cache_entries)
    limits = RateLimits(enabled=config.rate_limits)
    return Services(
        config=config,
        database=database,
        store=store,
        cache=cache,
        rooms=RoomService(store, cache, limits, timedelta(seconds=config.room_ttl)),
        hub=Hub(
            store, cache, capacity=config.max_streams, heartbeat_interval=config.heartbeat_interval
        ),
        limits=limits,
        keyring=Keyring(database, config.signing_key),
        stored=StoredRooms(database, store),
    )


@asynccontextmanager
async def _running(services: Services) -> AsyncIterator[None]:
    config, hub = services.config, services.hub
    listen_url = config.listen_url or config.database_url
    assert listen_url

    async def forget_what_has_expired() -> None:
        services.limits.forget_full_buckets()
        await expiry.sweep(services.database)
        await services.cache.drop_gone_rooms()

    on_stop_signal(hub.drain)
    tasks = Tasks()
    tasks.spawn(Listener(listen_url, hub).run())
    tasks.spawn(_every(COMPARE_INTERVAL, hub.compare))
    tasks.spawn(_every(_READINGS_INTERVAL, lambda: monitoring.take_readings(services.database)))
    tasks.spawn(_every(config.expiry_interval, forget_what_has_expired))
    try:
        yield
    finally:
        await tasks.stop()
        await hub.close()
        await services.database.close()


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> NoReturn:
    while True:
        # Uneven, so that processes started together don't stay in step.
        await asyncio.sleep(seconds * random.uniform(0.8, 1))
        try:
            with suppress(Unavailable):
                await chore()
        except Exception as failure:
            log.error("chore failed", chore=chore.__name__, exc_info=failure)
