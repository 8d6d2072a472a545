"""What it costs to hold a stream open."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Final

from bench import servers
from bench.peers import nchan
from bench.result import Result
from bench.rig import Rig
from bench.servers import Server
from bench.subscribers import subscribed
from bench.tables import PLAYERS, open_tables
from bench.usage import Stopwatch, resident_bytes

EACH: Final = "KiB each"
_WARM_UP_ROOMS: Final = 10
_SECONDS_IDLE: Final = 0.5


async def idle(rig: Rig, result: Result) -> None:
    """A server's resident memory for each of 5,000 idle subscribers, 8 to a room."""
    starts: list[Callable[[Rig], Awaitable[Server]]] = [
        servers.bobing,
        servers.bobing_on_granian,
        servers.sse_starlette,
    ]
    if rig.baseline:
        starts.append(servers.baseline)
    if nchan.installed():
        starts.append(servers.nginx_with_nchan)
    for _ in range(rig.runs):
        for start in starts:
            # A new process each time, as a used one has freed memory to hand out again.
            async with rig.cleaning_up():
                server = await start(rig)
                result.record(server.name, await weigh(rig, server))
    result.judge(f"{EACH}: bobing", result.median("bobing", EACH), at_most=20)
    result.compare(EACH, "bobing on granian", "bobing")
    if rig.baseline:
        result.compare(EACH, "bobing", servers.BASELINE)
    result.notes.append("The kernel's socket buffers are not counted, for any server.")


async def weigh(
    rig: Rig, server: Server, parameters: str = "", seconds_idle: float = _SECONDS_IDLE
) -> dict[str, float]:
    """`parameters` ends each stream's query, with `{seat}` replaced by a number from 1 to 8."""
    rooms = rig.size(5000, quick=200) // len(PLAYERS)
    if server.database_url:
        codes = [table.code for table in await open_tables(server, _WARM_UP_ROOMS + rooms)]
    else:
        codes = [f"room{number}" for number in range(_WARM_UP_ROOMS + rooms)]

    def streams(codes: Sequence[str]) -> list[tuple[int, str]]:
        return [
            (server.port, f"/v1/rooms/{code}/stream?after=now{parameters.format(seat=seat + 1)}")
            for seat in range(len(PLAYERS))
            for code in codes
        ]

    async with subscribed(streams(codes[:_WARM_UP_ROOMS])):
        before = resident_bytes(server.process)
        async with subscribed(streams(codes[_WARM_UP_ROOMS:])) as subscribers:
            watch = Stopwatch(rig.postgres, server.process)
            await asyncio.sleep(seconds_idle)
            watch.stop()
            after = resident_bytes(server.process)
    return {
        EACH: (after - before) / len(subscribers) / 2**10,
        "MiB before": before / 2**20,
        "MiB after": after / 2**20,
        **watch.shares(),
    }
