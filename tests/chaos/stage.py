"""Servers on one database, each behind proxies of its own, for scenarios to break."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import httpx

from tests.chaos.proxy import Proxy
from tests.postgres import fresh_database
from tests.servers import Server, eventually


@contextmanager
def stage_on(postgres, *, size=1):
    """`size` multiplies every scenario's rooms and rounds. 1 is the quick form."""
    with fresh_database(postgres) as database, ExitStack() as stack:
        yield Stage(postgres, database, stack, size)


class Stage:
    def __init__(self, postgres, database, stack, size):
        self.postgres, self.database = postgres, database
        self.size = size
        self.random = random.Random(0)
        self._stack = stack
        self._pair = None
        self.background = stack.enter_context(ThreadPoolExecutor(32))
        limits = httpx.Limits(max_connections=None)
        self.http = stack.enter_context(httpx.Client(timeout=60, limits=limits, trust_env=False))

    @property
    def pair(self):
        """Two servers that scenarios share, and leave as they found them."""
        self._pair = self._pair or self._stack.enter_context(self.servers(2))
        return self._pair

    @contextmanager
    def servers(self, count, database=None, **settings):
        """Start servers together. Each has a `proxy`, and a `listener_proxy` for its listener."""
        with ExitStack() as stack:
            servers = []
            for _ in range(count):
                proxy, listener_proxy = (
                    stack.enter_context(closing(Proxy(database or self.database))) for _ in range(2)
                )
                # A listen URL would also switch prepared statements off, so only the last has one.
                apart = len(servers) == count - 1 and count > 1
                routes = {
                    "database_url": proxy.url,
                    "listen_url": listener_proxy.url if apart else None,
                }
                server = Server(**{"rate_limits": "off", **routes, **settings})
                server.proxy, server.listener_proxy = proxy, listener_proxy if apart else proxy
                stack.enter_context(closing(server)).launch()
                servers.append(server)
            yield [server.wait_until_serving() for server in servers]
            for server in servers:
                require_no_crashes(server)

    def perform(self, scenario, **options):
        """Return the scenario's report of what was survived."""
        self.wait_until_ready(*self._pair or ())
        report = scenario(self, **options)
        for server in self._pair or ():
            require_no_crashes(server)
        return report

    def pause(self, longest=0.2):
        time.sleep(self.random.uniform(0, longest))

    def wait_until_ready(self, *servers):
        for server in servers:
            eventually(lambda url=server.url: self.http.get(f"{url}/readyz").is_success, 60)
            eventually(lambda server=server: server.metric("bobing_listener_up"), 60)


def require_no_crashes(server):
    """Faults are expected, so none of them may surface as an exception."""
    for line in server.log.splitlines():
        assert line.startswith("{"), line
        assert '"exception"' not in line, line
        assert '"status":500' not in line, line
