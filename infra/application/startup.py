"""Getting a `bobing` command its database: the one it is given, or else the private one."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

import structlog

from infra.application.services import Services, wire
from infra.postgres import migrations
from infra.postgres.durability import warn_unless_durable
from infra.private_postgres import private_postgres
from infra.settings.config import Config
from infra.telemetry.logging import configure_logging

log = structlog.get_logger()

T = TypeVar("T")


@contextmanager
def ready_to_serve(given: Config) -> Iterator[Config]:
    """Yield the settings with a running, migrated database filled in."""
    with _with_database(given) as (config, url):
        asyncio.run(migrations.migrate(url))
        asyncio.run(warn_unless_durable(url))
        yield config


def migrate() -> tuple[str | None, str]:
    """Return the schema's revision before and after."""
    configure_logging("warning")
    with _with_database(Config.from_environment()) as (_, url):
        return asyncio.run(migrations.migrate(url))


def use_services(work: Callable[[Services], Awaitable[T]]) -> T:
    """Run an operator's work against the database, whether or not a server is running on it."""

    async def run(config: Config, url: str) -> T:
        # Only the private Postgres is migrated unasked. An operator chooses when theirs is.
        if given.database_url:
            await migrations.require_current_schema(url)
        else:
            await migrations.migrate(url)
        configure_logging("critical")  # From here on, the command reports its own failures.
        services = wire(config, accept_standby=True)
        try:
            return await work(services)
        finally:
            await services.jobs.stop()

    configure_logging("warning")
    given = Config.from_environment()
    with _with_database(given) as (config, url):
        return asyncio.run(run(config, url))


@contextmanager
def _with_database(config: Config) -> Iterator[tuple[Config, str]]:
    for warning in config.warnings:
        log.warning(warning)
    if config.database_url:
        yield config, config.database_url
    else:
        with private_postgres(config.data_dir) as url:
            yield replace(config, database_url=url, listen_url=None), url
