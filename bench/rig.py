"""What every measure is given: a private Postgres, a scratch folder, and a way to clean up."""

import resource
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, TypeVar
from urllib.parse import urlsplit

import psutil

from bench.databases import connect
from infra.postgres.migrations import migrate
from infra.private_postgres import private_postgres
from infra.private_postgres.cluster import Cluster

T = TypeVar("T")

MOST_SOCKETS: Final = 10_000


@dataclass
class Rig:
    runs: int
    quick: bool
    folder: Path
    postgres_url: str
    postgres: psutil.Process
    baseline: Path | None  # another build's `bobing` command, to measure beside this one
    cleanup: AsyncExitStack = field(default_factory=AsyncExitStack)

    def size(self, full: T, *, quick: T) -> T:
        return quick if self.quick else full

    @asynccontextmanager
    async def cleaning_up(self) -> AsyncIterator[None]:
        """Stop and drop, on the way out, whatever is started or made inside."""
        outer = self.cleanup
        try:
            async with AsyncExitStack() as self.cleanup:
                yield
        finally:
            self.cleanup = outer

    async def new_database(self, *, migrated: bool = True) -> str:
        name = f"bench_{uuid.uuid4().hex}"
        await self._execute(f"CREATE DATABASE {name}")
        self.cleanup.push_async_callback(self._execute, f"DROP DATABASE {name} WITH (FORCE)")
        url = urlsplit(self.postgres_url)._replace(path=f"/{name}").geturl()
        if migrated:
            await migrate(url)
        return url

    async def _execute(self, statement: str) -> None:
        async with connect(self.postgres_url) as postgres:
            await postgres.execute(statement)


@contextmanager
def open_rig(runs: int, *, quick: bool, baseline: Path | None) -> Iterator[Rig]:
    # The peers inherit this. If it is refused, only the measures with subscribers are spoiled.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, MOST_SOCKETS), hard))

    with TemporaryDirectory(prefix="bobing-bench-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        folder.chmod(0o711)  # Started by root, Postgres and nginx run as other users.
        with private_postgres(folder / "data") as url:
            pid_file = Cluster(folder / "data").folder / "postmaster.pid"
            postmaster = psutil.Process(int(pid_file.read_text().split()[0]))
            yield Rig(runs, quick, folder, url, postmaster, baseline)
