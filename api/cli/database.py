"""Finding the database for a command: the one it is given, or the private one."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from infra.config import Config
from infra.private_postgres import private_postgres

if TYPE_CHECKING:
    from infra.application.services import Services

T = TypeVar("T")


@contextmanager
def with_database(config: Config) -> Iterator[tuple[Config, str]]:
    """Yield the settings with a database filled in, and its URL."""
    if config.database_url:
        yield config, config.database_url
    else:
        with private_postgres(config.data_dir) as url:
            yield replace(config, database_url=url, listen_url=None), url


def use_services(work: Callable[["Services"], Awaitable[T]]) -> T:
    """Run an operator's work against the database, whether or not a server is running on it."""
    from api.app import wire
    from infra.logs import configure_logs
    from infra.postgres.migrations import migrate, require_current_schema

    async def run(config: Config, url: str) -> T:
        # The private Postgres is ours to keep up to date. An operator's is theirs.
        await (require_current_schema(url) if given.database_url else migrate(url))
        services = wire(config)
        try:
            return await work(services)
        finally:
            await services.database.close()

    configure_logs("critical")
    given = Config.from_environment()
    with with_database(given) as (config, url):
        return asyncio.run(run(config, url))
