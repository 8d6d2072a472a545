"""Running the cluster's own pg_dump, pg_restore and psql against its server."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from typing import IO, Any
from urllib.parse import urlsplit

from infra.errors import SetupError
from infra.private_postgres.cluster import Cluster, error_summary


class ClientFailed(SetupError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Clients:
    def __init__(self, cluster: Cluster, url: str) -> None:
        self._programs = cluster.programs()
        self._options = cluster.account.process_options()
        parts = urlsplit(url)
        # In the environment, as any user can read a command line.
        self._options["env"] |= {
            "PGHOST": parts.hostname,
            "PGPORT": str(parts.port),
            "PGUSER": parts.username,
            "PGPASSWORD": parts.password,
            "PGSSLMODE": "disable",
            "PGGSSENCMODE": "disable",
        }

    @contextmanager
    def start(
        self,
        program: str,
        database: str,
        *arguments: str,
        stdin: int | IO[bytes] = subprocess.DEVNULL,
        stdout: int | IO[bytes] = subprocess.DEVNULL,
    ) -> Iterator[subprocess.Popen[bytes]]:
        """Yield the process, then wait for it. Raises ClientFailed if it fails."""
        command = [str(self._programs / program), f"--dbname={database}", "--no-password"]
        with TemporaryFile() as errors:
            streams: dict[str, Any] = {"stdin": stdin, "stdout": stdout, "stderr": errors}
            try:
                process = subprocess.Popen([*command, *arguments], **streams, **self._options)
            except OSError as error:
                raise SetupError(f"{command[0]} can't be run: {error.strerror}.") from None
            try:
                yield process
                process.wait()
            finally:
                with process:  # Closes its pipes and waits for it.
                    process.kill()
            if process.returncode != 0:
                errors.seek(0)
                cause = error_summary(errors.read().decode(errors="replace"))
                raise ClientFailed(f"{program} failed: {cause.rstrip('.')}.", process.returncode)

    def run(self, program: str, database: str, *arguments: str, **streams: IO[bytes]) -> None:
        with self.start(program, database, *arguments, **streams):
            pass

    @contextmanager
    def psql(self, database: str) -> Iterator[IO[bytes]]:
        """Yield psql's input. It stops at the first error, which is raised after the block."""
        options = ("--no-psqlrc", "--set=ON_ERROR_STOP=1")
        with self.start("psql", database, *options, stdin=subprocess.PIPE) as process:
            assert process.stdin
            # The pipe breaks when psql has failed, and `start` then reports psql's own error.
            with suppress(BrokenPipeError), process.stdin:
                yield process.stdin

    def execute(self, database: str, statement: str) -> None:
        with self.psql(database) as script:
            script.write(statement.encode())
