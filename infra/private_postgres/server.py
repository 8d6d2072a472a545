"""Starting, finding and stopping the Postgres process of one cluster."""

import re
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import psutil

from infra.errors import SetupError
from infra.private_postgres.cluster import Cluster, error_summary
from infra.private_postgres.folders import open_private
from infra.private_postgres.locks import open_lock, try_lock_exclusive

START_TIMEOUT = 300  # Long enough to replay the write-ahead log after a crash.
STOP_TIMEOUT = 1.5  # A slower shutdown finishes by itself, and the next start waits for it.
ORPHAN_TIMEOUT = 10  # How long the children of a killed server get to exit.
ROTATE_LOG_BYTES = 1_000_000


@dataclass(frozen=True)
class Postmaster:
    """Postgres's main process, as its pid file describes it."""

    process: psutil.Process
    port: int
    ready: bool


class Server:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._pid_file = cluster.folder / "postmaster.pid"
        # Every process of the server inherits this lock. While it is held, something may still
        # write to the data: the children of a killed server, or a server in another container.
        self._alive_lock = cluster.data_dir / "postgres-server.lock"
        self._log = cluster.data_dir / "postgres.log"

    def ensure_running(self, *, keep_port: bool = False) -> int:
        """Start the server unless it is already running, and return its port."""
        # If a server is starting or stopping, wait for it to finish.
        self._wait_or_fail(lambda: (found := self._find()) is None or found.ready)
        if running := self._find():
            return running.port
        port = self._last_port() if keep_port else _free_port(self._last_port())
        try:
            self._start(port)
        except SetupError:
            if keep_port or (other := _free_port(port)) == port:
                raise
            self._start(port := other)  # Another program took the port in between.
        return port

    def has_crashed(self) -> bool:
        """A server that was stopped on purpose removes its pid file."""
        return self._find() is None and self._pid_file.exists()

    def stop(self) -> None:
        with open_lock(self._alive_lock) as alive:
            # A server launched a moment ago has yet to write its pid file.
            _poll_until(lambda: bool(self._find()) or try_lock_exclusive(alive), STOP_TIMEOUT)
        if running := self._find():
            with suppress(psutil.NoSuchProcess):
                running.process.send_signal(signal.SIGINT)  # Postgres's "fast shutdown".
            _poll_until(lambda: self._find() is None, STOP_TIMEOUT)

    def _find(self) -> Postmaster | None:
        try:
            lines = self._pid_file.read_text(errors="replace").splitlines() + [""] * 8
            process = psutil.Process(int(lines[0]))
            if self._is_ours(process):
                return Postmaster(process, int(lines[3]), ready=lines[7].strip() == "ready")
        except (FileNotFoundError, ValueError, psutil.Error):
            pass
        return None

    def _is_ours(self, process: psutil.Process) -> bool:
        """After a crash or a reboot, the recorded pid may be a zombie or an unrelated process."""
        if process.status() == psutil.STATUS_ZOMBIE or process.name() != "postgres":
            return False
        try:
            return self._cluster.folder.samefile(process.cwd())
        except psutil.AccessDenied:  # As for root in most containers.
            return str(self._cluster.folder) in process.cmdline()

    def _last_port(self) -> int:
        """The previous port, or 0. It is reused because running commands have it in their URL."""
        with suppress(FileNotFoundError):
            options = (self._cluster.folder / "postmaster.opts").read_text(errors="replace")
            if port := re.search(r'"-p" "(\d+)"', options):
                return int(port[1])
        return 0

    def _start(self, port: int) -> None:
        folder = self._cluster.folder
        command = [str(self._cluster.programs() / "postgres"), "-D", str(folder), "-p", str(port)]
        # These are arguments because the settings file is written only when a cluster is created.
        # At logout, systemd's RemoveIPC deletes the default kind of shared memory.
        command += ["-c", "dynamic_shared_memory_type=mmap"]
        if sys.platform == "darwin":
            # The default method on macOS leaves commits in the drive's cache.
            command += ["-c", "wal_sync_method=fsync_writethrough"]
        with open_lock(self._alive_lock) as alive:
            if not _poll_until(lambda: try_lock_exclusive(alive), ORPHAN_TIMEOUT):
                raise SetupError(
                    f"Other Postgres processes are still using {folder}. End them and try again."
                )
            # Postgres refuses to start if another process now has the pid in this file.
            self._pid_file.unlink(missing_ok=True)
            if self._log.exists() and self._log.stat().st_size > ROTATE_LOG_BYTES:
                self._log.replace(self._log.with_suffix(".log.old"))
            with open(self._log, "ab", opener=open_private) as log:
                log_start = log.tell()
                process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    pass_fds=[alive.fileno()],
                    start_new_session=True,  # Ctrl-C must not stop it before the service stops.
                    **self._cluster.account.process_options(),
                )
        reaper = threading.Thread(target=process.wait, name="postgres-reaper", daemon=True)
        reaper.start()
        self._wait_or_fail(lambda: not reaper.is_alive() or bool((up := self._find()) and up.ready))
        if not reaper.is_alive():
            output = self._log.read_bytes()[log_start:].decode(errors="replace")
            raise SetupError(f"Postgres did not start: {error_summary(output)} (see {self._log}).")

    def _wait_or_fail(self, condition: Callable[[], bool]) -> None:
        if not _poll_until(condition, START_TIMEOUT):
            raise SetupError(f"Postgres is not ready after {START_TIMEOUT} s (see {self._log}).")


def _poll_until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def _free_port(preferred: int) -> int:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", preferred))
        except OSError:
            probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
