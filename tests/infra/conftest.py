import asyncio
from contextlib import AsyncExitStack

import pytest

from infra.application.services import wire
from infra.postgres.migrations import migrate
from infra.settings.config import Config
from tests.infra.process import Process
from tests.postgres import fresh_database


@pytest.fixture(scope="module")
def migrated(postgres):
    with fresh_database(postgres) as url:
        asyncio.run(migrate(url))
        yield url


@pytest.fixture
async def new_process(migrated):
    """Wire the services as one server process would, without HTTP, a listener or timers."""
    async with AsyncExitStack() as stack:

        def new(**settings):
            services = wire(Config(**{"database_url": migrated} | settings))
            stack.push_async_callback(services.jobs.stop)
            return Process(services)

        yield new


@pytest.fixture
def here(new_process):
    return new_process()


@pytest.fixture
def elsewhere(new_process):
    """A second process on the same database."""
    return new_process()
