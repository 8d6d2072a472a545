"""One server for any number of bobing commands: the first starts it and the last stops it.

Each command holds a shared file lock, its lease, while it uses the server. A command that can
make that lock exclusive is therefore the last user.
"""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from infra.errors import SetupError
from infra.private_postgres import locks
from infra.private_postgres.child import start_module
from infra.private_postgres.cluster import Cluster
from infra.private_postgres.environment import pg_variables_unset
from infra.private_postgres.folders import default_data_dir, make_folder
from infra.private_postgres.server import Server

KEEPER_POLL_INTERVAL = 0.5


@contextmanager
def private_postgres(data_dir: Path | None = None) -> Iterator[str]:
    """Run the Postgres in `data_dir`, or share the one running there, and yield its URL.

    The PG* environment variables are unset until the block ends.
    """
    if sys.platform == "win32":
        raise SetupError("On Windows, set BOBING_DATABASE_URL to a Postgres, or use WSL.")
    data_dir = data_dir or default_data_dir()
    with pg_variables_unset(), ExitStack() as stack:
        try:
            url = _acquire_lease(data_dir.expanduser().resolve(), stack)
        except (OSError, RuntimeError) as error:  # The latter: a symlink loop or unknown ~user.
            raise SetupError(
                f"The private Postgres can't use {data_dir}: {error}. "
                "Put that right, or choose another BOBING_DATA_DIR."
            ) from error
        yield url


def lifecycle_lock(cluster: Cluster) -> AbstractContextManager[BinaryIO]:
    """The mutex for starting or stopping the server, and for taking or releasing a lease."""
    return locks.exclusively(cluster.data_dir / "postgres-gate.lock")


def release_lease(cluster: Cluster, lease: BinaryIO) -> None:
    """Stop the server too, if no other command holds a lease."""
    with lifecycle_lock(cluster):
        if locks.try_lock_exclusive(lease):
            Server(cluster).stop()
        locks.release(lease)


def _acquire_lease(data_dir: Path, stack: ExitStack) -> str:
    make_folder(data_dir)
    cluster = Cluster(data_dir)
    lease = stack.enter_context(locks.open_lock(data_dir / "postgres-users.lock"))
    # Start the keeper before the server, or killing this process could leave the server running.
    stack.enter_context(_keeper(cluster, lease))
    with lifecycle_lock(cluster):
        locks.lock_shared(lease)
        cluster.create_if_missing()
        return cluster.url(Server(cluster).ensure_running())


@contextmanager
def _keeper(cluster: Cluster, lease: BinaryIO) -> Iterator[None]:
    """Run a keeper process for the length of the block, and replace it whenever it dies."""
    keeper = _start_keeper(cluster, lease)
    stopping = threading.Event()

    def supervise() -> None:
        nonlocal keeper
        while not stopping.wait(KEEPER_POLL_INTERVAL):
            if keeper.poll() is not None:
                # Starting a process can fail while memory is short. The next poll tries again.
                with suppress(OSError):
                    dead, keeper = keeper, _start_keeper(cluster, lease)
                    dead.communicate()  # Closes its pipe.

    supervisor = threading.Thread(target=supervise, name="keeper-supervisor", daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
        # Write to the pipe: closing it sends no EOF while a forked child also has it open.
        keeper.communicate(b"exit")
        if keeper.returncode != 0 and cluster.data_dir.exists():
            release_lease(cluster, lease)


def _start_keeper(cluster: Cluster, lease: BinaryIO) -> subprocess.Popen[bytes]:
    return start_module(
        "keeper",
        cluster.data_dir,
        lease.fileno(),
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        pass_fds=[lease.fileno()],
        start_new_session=True,
    )
