"""The hardware and the versions that a set of figures belongs to."""

import os
import platform
import re
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import psutil

from bench.databases import connect
from bench.peers import nchan
from bench.rig import Rig
from infra.errors import SetupError

_OURS = ("bobing", "litestar", "uvicorn", "uvloop", "httptools", "sqlalchemy", "asyncpg")
_PEERS = ("granian", "eventsourcing", "psycopg", "fastapi", "sse-starlette")
_POSTGRES_SETTINGS = ("server_version", "fsync", "synchronous_commit", "shared_buffers")


async def describe_machine(rig: Rig) -> dict[str, str]:
    async with connect(rig.postgres_url) as postgres:
        settings = [
            f"{name} {await postgres.fetchval('SELECT current_setting($1)', name)}"
            for name in _POSTGRES_SETTINGS
        ]
    memory = psutil.virtual_memory().total / 2**30
    return {
        "hardware": f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GiB",
        "system": f"{platform.platform()}, load {os.getloadavg()[0]:.1f} at the start",
        "postgres": ", ".join([*settings, f"data on {_file_system(rig.folder)}"]),
        "service": f"Python {platform.python_version()}, {_versions(_OURS)}",
        "peers": f"{_versions(_PEERS)}, {nchan.describe()}",
    }


def _versions(packages: tuple[str, ...]) -> str:
    try:
        return ", ".join(f"{package} {version(package)}" for package in packages)
    except PackageNotFoundError as missing:
        raise SetupError(f"{missing.name} is not installed. Run: make bench") from None


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = listing.exists() and re.search(r"model name\s*: (.+)", listing.read_text())
    return named[1] if named else platform.machine()


def _file_system(folder: Path) -> str:
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    kind = max(reversed(mounts), key=lambda mount: len(mount.mountpoint)).fstype
    return f"{kind} (NOT DURABLE: point TMPDIR at a disk)" if kind == "tmpfs" else kind
