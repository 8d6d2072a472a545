"""The servers under test, each in a process of its own until its measure ends."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final
from urllib.parse import unquote, urlsplit

import psutil

from api.server.addresses import BACKLOG
from bench.peers import nchan
from bench.result import Spoiled
from bench.rig import MOST_SOCKETS, Rig
from bench.wire import HOST, connected, request

BOBING: Final = str(Path(sys.executable).with_name("bobing"))
BASELINE: Final = "baseline"

_PROJECT: Final = Path(__file__).parent.parent
_SECONDS_TO_START: Final = 90
_SECONDS_TO_STOP: Final = 10


@dataclass(frozen=True)
class Server:
    name: str
    port: int
    process: psutil.Process
    database_url: str = ""

    async def metric(self, name: str) -> float:
        async with connected(self.port) as connection:
            page = (await connection.get("/metrics")).body.decode()
        return float(page.partition(f"\n{name} ")[2].split()[0])


async def bobing(rig: Rig, database_url: str | None = None, **settings: object) -> Server:
    """As shipped, but for rate limits. `room_ttl=2` would set BOBING_ROOM_TTL."""
    url, port = database_url or await rig.new_database(), _free_port()
    command = [BOBING, "serve", "--port", str(port)]
    return await _start(rig, "bobing", port, command, _bobing_settings(url, **settings), url)


async def baseline(rig: Rig, database_url: str | None = None) -> Server:
    """The build given with --beside. It migrates a database of its own."""
    url, port = database_url or await rig.new_database(migrated=False), _free_port()
    command = [str(rig.baseline), "serve", "--port", str(port)]
    return await _start(rig, BASELINE, port, command, _bobing_settings(url), url)


async def bobing_on_granian(rig: Rig) -> Server:
    url, port = await rig.new_database(), _free_port()
    # Granian counts open streams against its backpressure.
    command = _python(
        f"granian bench.peers.on_granian:create --factory --interface asgi --no-ws --loop uvloop "
        f"--host {HOST} --port {port} --backlog {BACKLOG} --backpressure {MOST_SOCKETS}"
    )
    return await _start(rig, "bobing on granian", port, command, _bobing_settings(url), url)


async def eventsourcing(rig: Rig) -> Server:
    url = await rig.new_database(migrated=False)
    parts = urlsplit(url)
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.postgres",
        "POSTGRES_DBNAME": parts.path[1:],
        "POSTGRES_HOST": str(parts.hostname),
        "POSTGRES_PORT": str(parts.port),
        "POSTGRES_USER": unquote(parts.username or ""),
        "POSTGRES_PASSWORD": unquote(parts.password or ""),
        "AGGREGATE_CACHE_MAXSIZE": "10000",
    }
    return await _on_uvicorn(rig, "eventsourcing", "event_sourced", settings, url)


async def ceiling(rig: Rig) -> Server:
    return await _on_uvicorn(rig, "ceiling", "ceiling", {})


async def sse_starlette(rig: Rig) -> Server:
    return await _on_uvicorn(rig, "sse-starlette", "broadcast", {})


async def nginx_with_nchan(rig: Rig) -> Server:
    port = _free_port()
    command = nchan.command(rig.folder / f"nginx-{port}", f"{HOST}:{port}", MOST_SOCKETS)
    return await _start(rig, "nchan", port, command, {})


async def bus(rig: Rig) -> Server:
    """Valkey or Redis, whichever is installed."""
    program, port = shutil.which("valkey-server") or shutil.which("redis-server"), _free_port()
    if not program:
        raise Spoiled("First install a bus: apt install redis-server, or brew install valkey")
    command = [program, "--bind", HOST, "--port", str(port), "--save", ""]
    process = _launch(command, {}, rig.folder / f"{port}.log")
    rig.cleanup.callback(_stop, process)
    return Server("bus", port, psutil.Process(process.pid))


async def _on_uvicorn(
    rig: Rig, name: str, module: str, settings: Mapping[str, str], database_url: str = ""
) -> Server:
    port = _free_port()
    command = _python(
        f"uvicorn bench.peers.{module}:app --loop uvloop --http httptools --ws none "
        f"--host {HOST} --port {port} --backlog {BACKLOG} --timeout-keep-alive 75 "
        "--no-access-log --no-proxy-headers --no-server-header --timeout-graceful-shutdown 1"
    )
    return await _start(rig, name, port, command, settings, database_url)


async def _start(
    rig: Rig,
    name: str,
    port: int,
    command: Sequence[str],
    settings: Mapping[str, str],
    database_url: str = "",
) -> Server:
    log = rig.folder / f"{port}.log"
    process = _launch(command, settings, log)
    rig.cleanup.callback(_stop, process)
    deadline = time.monotonic() + _SECONDS_TO_START
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(Spoiled):
            async with connected(port) as connection:
                await connection.send(request("GET", "/healthz"))
            return Server(name, port, psutil.Process(process.pid), database_url)
        await asyncio.sleep(0.05)
    raise Spoiled(f"{name} did not start:\n{log.read_text()[-2000:]}")


def _launch(
    command: Sequence[str], settings: Mapping[str, str], log: Path
) -> subprocess.Popen[bytes]:
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("BOBING_")}
    with log.open("wb") as output:
        return subprocess.Popen(
            command,
            cwd=_PROJECT,
            env={**inherited, **settings},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(_SECONDS_TO_STOP)
    except subprocess.TimeoutExpired:
        for child in psutil.Process(process.pid).children(recursive=True):
            child.kill()
        process.kill()
        process.wait()


def _bobing_settings(database_url: str, **settings: object) -> dict[str, str]:
    settings = {"database_url": database_url, "rate_limits": "off"} | settings
    return {f"BOBING_{name.upper()}": str(value) for name, value in settings.items()}


def _python(module_and_arguments: str) -> list[str]:
    return [sys.executable, "-m", *module_and_arguments.split()]


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])
