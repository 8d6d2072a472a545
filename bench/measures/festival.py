"""Many tables playing at a human pace, with every table's phones split between two processes."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import Final

import msgspec

from bench import servers
from bench.crowd import together
from bench.databases import connect
from bench.result import Result, Spoiled, percentile
from bench.rig import Rig
from bench.servers import Server
from bench.subscribers import Subscriber, lull, subscribed
from bench.tables import PLAYERS, Table, open_tables, require_recorded
from bench.usage import Stopwatch
from bench.wire import Connection, connected

_ROLLS_IN_A_RUN: Final = 3
_SECONDS_FOR_STRAGGLERS: Final = 2
# Presence is still being shared for a moment after the last stream has opened.
_SECONDS_TO_SETTLE: Final = 2


class _Versioned(msgspec.Struct):
    version: int


@dataclass
class Party:
    table: Table
    phones: Sequence[Subscriber]
    connections: Sequence[Connection]  # One to each process, used in turn.
    rolls: list[tuple[float, int]] = field(default_factory=list)  # When due, and the version made.


async def festival(rig: Rig, result: Result) -> None:
    """500 tables of 8 phones with state=true, a roll every 5 s at each, over two processes."""
    starts = [servers.bobing, servers.baseline] if rig.baseline else [servers.bobing]
    for run in range(rig.runs):
        # The order alternates, so that a drift in the machine's speed favours neither.
        for start in starts[:: -1 if run % 2 else 1]:
            async with rig.cleaning_up():
                first = await start(rig)
                await _measure(rig, result, (first, await start(rig, first.database_url)))
    result.notes = ["No error, every roll is logged, and every phone got its room's exact log."]
    result.judge("p99 ms, request to last delivery", result.median("bobing", "p99 ms"), at_most=100)
    if rig.baseline:
        result.compare("server µs/roll", "bobing", servers.BASELINE, at_most=1.1)
        result.compare("Postgres µs/roll", "bobing", servers.BASELINE)


async def _measure(rig: Rig, result: Result, both: Sequence[Server]) -> None:
    async with seated(rig, both) as parties:
        result.record(both[0].name, await play(rig, both, parties))
        await require_delivered(both[0], parties)
    await require_recorded(both[0], [party.table for party in parties], result)


@asynccontextmanager
async def seated(
    rig: Rig, both: Sequence[Server], parameters: str = ""
) -> AsyncIterator[list[Party]]:
    """`parameters` ends each stream's query, with `{seat}` replaced by a number from 1 to 8."""
    tables = await open_tables(both[0], rig.size(500, quick=10))
    seats = len(PLAYERS)
    streams = [
        (both[seat % 2].port, f"{table.path}/stream?state=true{parameters.format(seat=seat + 1)}")
        for table in tables
        for seat in range(seats)
    ]
    async with subscribed(streams) as phones, AsyncExitStack() as stack:
        yield [
            Party(
                table,
                phones[number * seats : (number + 1) * seats],
                [
                    await stack.enter_async_context(connected(server.port, kept_idle=True))
                    for server in both
                ],
            )
            for number, table in enumerate(tables)
        ]


async def play(rig: Rig, both: Sequence[Server], parties: Sequence[Party]) -> dict[str, float]:
    """Take one run, and return its figures."""
    await asyncio.sleep(_SECONDS_TO_SETTLE)
    await lull([phone for party in parties for phone in party.phones])
    watch = Stopwatch(rig.postgres, *(server.process for server in both))
    await together(_play_at(party, rig.size(5, quick=0.3)) for party in parties)
    watch.stop()
    await asyncio.sleep(_SECONDS_FOR_STRAGGLERS)
    waits = [wait for party in parties for wait in _waits(party)]
    spread = {f"p{p} ms": 1000 * percentile(waits, p) for p in (99, 50)}
    return spread | {"worst ms": 1000 * max(waits)} | watch.per_roll(len(waits)) | watch.shares()


async def _play_at(party: Party, pace: float) -> None:
    party.rolls.clear()
    due = time.perf_counter() + random.uniform(0, pace)
    for _ in range(_ROLLS_IN_A_RUN):
        await asyncio.sleep(due - time.perf_counter())
        # From when it was due, so that a slow reply can't hide the wait it puts on the next.
        asked = min(due, time.perf_counter())
        await party.table.roll(party.connections[len(party.table.acknowledged) % 2])
        party.rolls.append((asked, party.table.turn))
        due += pace


def _waits(party: Party) -> list[float]:
    """A roll is delivered once a phone has a state that includes it, which follows its entries."""
    states = [
        [
            (frame.arrived, msgspec.json.decode(frame.data[0], type=_Versioned).version)
            for frame in phone.frames(b"state")
        ]
        for phone in party.phones
    ]
    waits = []
    for asked, version in party.rolls:
        arrivals = [[at for at, shown in seen if shown >= version] for seen in states]
        if not all(arrivals):
            raise Spoiled(f"A phone still lacked a roll {_SECONDS_FOR_STRAGGLERS} s after a run.")
        waits.append(max(map(min, arrivals)) - asked)
    return waits


async def require_delivered(server: Server, parties: Sequence[Party]) -> None:
    async with connect(server.database_url) as database:
        query = "SELECT room_id::text, array_agg(line ORDER BY seq) FROM entries GROUP BY room_id"
        logs = {row[0]: row[1] for row in await database.fetch(query)}
    if astray := sum(x.lines() != logs[party.table.id] for party in parties for x in party.phones):
        raise Spoiled(f"The entries of {astray:,} phones differ from the log.")
