"""The keeper: a watchdog process started by each bobing command that uses the private Postgres.

It restarts the server after a crash, and releases the command's lease when the command ends.
It is a separate process so that it can do so even after `kill -9` or a closed terminal.
"""

import os
import select
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from infra.errors import SetupError
from infra.private_postgres.cluster import Cluster
from infra.private_postgres.server import Server
from infra.private_postgres.sharing import lifecycle_lock, release_lease

POLL_INTERVAL = 0.5


def watch(cluster: Cluster, lease: BinaryIO) -> None:
    server = Server(cluster)
    # A failed restart may remove the pid file, after which `has_crashed` is false.
    restart_pending = False
    while not _command_has_ended():
        if restart_pending or server.has_crashed():
            with suppress(SetupError, OSError), lifecycle_lock(cluster):
                restart_pending = True
                server.ensure_running(keep_port=True)
                restart_pending = False
    release_lease(cluster, lease)


def _command_has_ended() -> bool:
    """Standard input is a pipe from the command, which writes to it or closes it on exit."""
    readable, _, _ = select.select([sys.stdin], [], [], POLL_INTERVAL)
    return bool(readable)


if __name__ == "__main__":
    watch(Cluster(Path(sys.argv[1])), os.fdopen(int(sys.argv[2]), "ab"))
