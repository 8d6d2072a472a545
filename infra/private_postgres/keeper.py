"""A small process beside each bobing command that uses the private Postgres.

It restarts a server that has crashed, and it gives up the command's lease when the command
ends. Being a process of its own, it can do that even after `kill -9` or a closed terminal.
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
from infra.private_postgres.sharing import gate, leave

CHECK_SECONDS = 0.5


def keep(cluster: Cluster, lease: BinaryIO) -> None:
    server = Server(cluster)
    restart_owed = False  # A failed restart may remove the pid file that told of the crash.
    while not _command_has_ended():
        if restart_owed or server.has_crashed():
            with suppress(SetupError, OSError), gate(cluster):
                restart_owed = True
                server.ensure_running(keep_port=True)
                restart_owed = False
    leave(cluster, lease)


def _command_has_ended() -> bool:
    readable, _, _ = select.select([sys.stdin], [], [], CHECK_SECONDS)
    return bool(readable)


if __name__ == "__main__":
    keep(Cluster(Path(sys.argv[1])), os.fdopen(int(sys.argv[2]), "ab"))
