"""Running the application under uvicorn, in this process or in several."""

import gc
import os
import resource
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn
from litestar.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from api.app import create_app
from api.server.addresses import BACKLOG
from api.server.connection import Connection
from infra.settings.config import Config
from infra.telemetry.logging import configure_logging
from infra.telemetry.metrics import SHARED_FOLDER_VARIABLE


def run(config: Config, listener: socket.socket, workers: int) -> None:
    """Serve until SIGINT or SIGTERM."""
    _allow_many_sockets()
    connection: Any = partial(
        Connection, client_timeout=config.client_timeout, base_path=config.base_path
    )
    server = uvicorn.Config(
        partial(_start_worker, config),
        factory=True,
        interface="asgi3",
        workers=workers,
        http=connection,
        ws="none",
        lifespan="on",
        backlog=BACKLOG,
        proxy_headers=bool(config.trusted_proxies),
        forwarded_allow_ips=_with_mapped_forms(config.trusted_proxies),
        # Longer than a proxy keeps an idle connection, or it would reuse one that we are closing.
        # Traefik and Heroku keep theirs for 90 s, and Google's load balancer for 600.
        timeout_keep_alive=620,
        timeout_graceful_shutdown=1,
        timeout_worker_healthcheck=30,
        log_config=None,
        access_log=False,
        server_header=False,
    )
    if workers == 1:
        uvicorn.Server(server).run([listener])
        return
    with TemporaryDirectory(prefix="bobing-metrics-") as folder:
        os.environ[SHARED_FOLDER_VARIABLE] = folder
        Multiprocess(server, [listener]).run()


def _start_worker(config: Config) -> ASGIApp:
    configure_logging(config.log_level)
    app = create_app(config)
    # Exclude everything imported so far from full garbage collections, which pause every room.
    gc.freeze()
    # Sending a roll to thousands of subscribers makes thousands of short-lived objects. At the
    # default threshold of 700, that would trigger dozens of collections that free nothing.
    gc.set_threshold(30_000, 2, 10)
    # While a thread is opening a banquet, the event loop waits this long for the interpreter after
    # each system call. At the default of 5 ms, one roll would add up to a noticeable pause.
    sys.setswitchinterval(0.0005)
    return app


def _with_mapped_forms(networks: Sequence[str]) -> list[str]:
    """On `--host ::`, a peer with the IPv4 address a.b.c.d appears as ::ffff:a.b.c.d."""
    ipv4 = [network.split("/") for network in networks if ":" not in network]
    return [*networks, *(f"::ffff:{address}/{96 + int(bits)}" for address, bits in ipv4)]


def _allow_many_sockets() -> None:
    """Each stream is a socket, and the usual soft limit is 1,024 or less."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 100_000 if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
