from contextlib import ExitStack, closing

import pytest

from tests.postgres import fresh_database, postgres_for_tests
from tests.servers import Server

pytest.register_assert_rewrite("tests.chaos", "tests.client", "tests.released.recorded")

from tests.chaos.stage import stage_on  # noqa: E402
from tests.client import connect  # noqa: E402


@pytest.fixture(scope="session")
def postgres():
    """The URL of a role that may create databases."""
    with postgres_for_tests() as url:
        yield url


@pytest.fixture
def database(postgres):
    """The URL of an empty database."""
    with fresh_database(postgres) as url:
        yield url


@pytest.fixture(scope="session")
def server(postgres):
    """Shared by every test that needs no other. Together they would exceed one address's limits."""
    with fresh_database(postgres) as url, closing(Server(url, rate_limits="off")) as shared:
        yield shared.start()


@pytest.fixture(scope="session")
def http(server):
    with connect(server) as client:
        yield client


@pytest.fixture(scope="module")
def stage(postgres):
    """Where the scenarios of `make chaos` are played, at their smallest."""
    with stage_on(postgres) as shared:
        yield shared


@pytest.fixture
def start_server(database):
    """Start servers of the test's own on `database`. Each comes with a client, as `.http`."""
    with ExitStack() as stack:

        def start(database_url=database, **settings):
            own = stack.enter_context(closing(Server(database_url, **settings))).start()
            own.http = stack.enter_context(connect(own))
            return own

        yield start
