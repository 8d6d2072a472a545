"""Rolling as fast as a server will answer."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle, repeat, takewhile
from typing import Final

from bench.crowd import together
from bench.result import percentile
from bench.rig import Rig
from bench.servers import Server
from bench.tables import Table
from bench.usage import Stopwatch
from bench.wire import connected

CONNECTIONS: Final = 64
RATE: Final = "rolls/s"


async def roll_for(
    rig: Rig, server: Server, tables: Sequence[Table], seconds: float
) -> dict[str, float]:
    deadline = time.perf_counter() + seconds

    def in_time(_: Table) -> bool:
        return time.perf_counter() < deadline

    return await _roll(rig, server, (takewhile(in_time, cycle(own)) for own in _deal(tables)))


async def roll_each(
    rig: Rig, server: Server, tables: Sequence[Table], times: int
) -> dict[str, float]:
    return await _roll(rig, server, (chain(*repeat(own, times)) for own in _deal(tables)))


def _deal(tables: Sequence[Table]) -> list[Sequence[Table]]:
    """Each table belongs to one connection, which therefore always knows whose turn it is."""
    return [tables[first::CONNECTIONS] for first in range(min(CONNECTIONS, len(tables)))]


async def _roll(rig: Rig, server: Server, rounds: Iterable[Iterator[Table]]) -> dict[str, float]:
    waits = []

    async def go_round(tables: Iterator[Table]) -> None:
        async with connected(server.port) as connection:
            for table in tables:
                asked = time.perf_counter()
                await table.roll(connection)
                waits.append(time.perf_counter() - asked)

    watch = Stopwatch(rig.postgres, server.process)
    await together(map(go_round, rounds))
    watch.stop()
    return {
        RATE: len(waits) / watch.seconds,
        "p50 ms": 1000 * percentile(waits, 50),
        "p99 ms": 1000 * percentile(waits, 99),
        **watch.per_roll(len(waits)),
        **watch.shares(),
    }
