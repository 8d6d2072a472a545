"""Whether reading the largest log holds up anyone else."""

import asyncio
import time
from collections.abc import Sequence
from typing import Final

from bench import servers
from bench.crowd import together
from bench.played_rooms import played_rooms
from bench.result import Result, percentile
from bench.rig import Rig
from bench.rolling import roll_each
from bench.servers import Server
from bench.tables import Table, open_tables, require_recorded
from bench.usage import Stopwatch
from bench.wire import connected
from domain.room.state import HOST_LOG_LIMIT

_WORST: Final = "worst roll ms"
_BYSTANDERS: Final = 4
# Some roll is always about to be sent, so no stall goes unseen, and yet they aren't the load.
_PAUSE: Final = 0.005
_MARGIN: Final = 0.1


async def stall(rig: Rig, result: Result) -> None:
    """Other rooms' slowest roll while a log of 50,000 entries is read in each way there is."""
    url = await rig.new_database()
    largest = await played_rooms(url, rig.runs, entries=rig.size(HOST_LOG_LIMIT, quick=2000))
    server = await servers.bobing(rig, url)
    others = await open_tables(server, _BYSTANDERS)
    await roll_each(rig, server, others, 20)  # A warm-up.

    for room in largest:
        result.record("nothing", await _roll_beside(rig, server, others, None))
        reads = {
            "cold load": "",
            "export": "/export",
            "?at=": f"?at={room.turn - 10}",
            "story": f"/story?after={room.turn // 2}&limit=1000&lang=zh",
            "scores.csv": "/scores.csv",
            "throws.csv": "/throws.csv",
        }
        for subject, tail in reads.items():
            result.record(subject, await _roll_beside(rig, server, others, room.path + tail))

    await require_recorded(server, others, result)
    # The target says never, so this is no place for a median.
    for subject in reads:
        worst = max(result.samples[subject][_WORST])
        result.judge(f"{_WORST} in any run: {subject}", worst, at_most=100)


async def _roll_beside(
    rig: Rig, server: Server, others: Sequence[Table], path: str | None
) -> dict[str, float]:
    waits: list[float] = []
    sample: dict[str, float] = {}
    done = asyncio.Event()

    async def keep_rolling(table: Table) -> None:
        async with connected(server.port) as connection:
            while not done.is_set():
                asked = time.perf_counter()
                await table.roll(connection)
                waits.append(1000 * (time.perf_counter() - asked))
                await asyncio.sleep(_PAUSE)

    async def read() -> None:
        async with connected(server.port) as connection:
            await asyncio.sleep(_MARGIN)
            asked = time.perf_counter()
            if path:
                reply = await connection.get(path)
                sample["read ms"] = 1000 * (time.perf_counter() - asked)
                sample["read MB"] = sum(map(len, reply.chunks)) / 1e6
            else:
                await asyncio.sleep(1)
            await asyncio.sleep(_MARGIN)  # Freeing what the read built may stall too.
        done.set()

    watch = Stopwatch(rig.postgres, server.process)
    await together([read(), *map(keep_rolling, others)])
    watch.stop()
    return {_WORST: max(waits), "p50 roll ms": percentile(waits, 50)} | watch.shares() | sample
