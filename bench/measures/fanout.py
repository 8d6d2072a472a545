"""One room, watched by a ballroom."""

import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Final

import msgspec

from api.v1.logs import frames
from bench import servers
from bench.peers import nchan
from bench.result import Result, Spoiled
from bench.rig import Rig
from bench.servers import Server
from bench.subscribers import Subscriber, lull, subscribed
from bench.tables import Table, open_tables, require_recorded
from bench.usage import Stopwatch
from bench.wire import PATIENCE, Connection, connected, request

Lines = list[bytes]
Publish = Callable[[Connection], Awaitable[Lines]]

_TO_ALL: Final = "ms to the last"


class _Appended(msgspec.Struct):
    entries: list[msgspec.Raw]


async def fanout(rig: Rig, result: Result) -> None:
    """The time from sending one roll until the last of 5,000 subscribers has it."""
    audience, rolls = rig.size(5000, quick=100), rig.size(5, quick=2)
    ours, granian = await servers.bobing(rig), await servers.bobing_on_granian(rig)
    starlette = await servers.sse_starlette(rig)
    nginx = await servers.nginx_with_nchan(rig) if nchan.installed() else None
    others = [granian, await servers.baseline(rig)] if rig.baseline else [granian]
    tables = {server: (await open_tables(server, 1))[0] for server in (ours, *others)}

    async def run(server: Server, table: Table, publishes: Sequence[Publish]) -> list[Lines]:
        streams = [(server.port, f"{table.path}/stream?after=now")] * audience
        async with subscribed(streams) as subscribers, connected(server.port) as connection:
            await lull(subscribers)
            timed = [await _time(rig, server, subscribers, p, connection) for p in publishes]
        samples = [sample for sample, _ in timed[1:]]  # The first is a warm-up.
        result.record(
            server.name, {q: statistics.median(s[q] for s in samples) for q in samples[0]}
        )
        return [lines for _, lines in timed]

    for _ in range(rig.runs):
        table = tables[ours]
        sent = await run(ours, table, [partial(_roll, table)] * (rolls + 1))
        for other in others:
            await run(other, tables[other], [partial(_roll, tables[other])] * (rolls + 1))
        await run(starlette, table, [partial(_relay, table, _as_frames, lines) for lines in sent])
        if nginx:
            # nchan frames a message itself, so a roll's entries go as the lines of one.
            await run(nginx, table, [partial(_relay, table, b"\n".join, lines) for lines in sent])

    if rig.baseline:
        result.compare(_TO_ALL, ours.name, servers.BASELINE)
    for server, table in tables.items():
        await require_recorded(server, [table], result)
    result.notes.append(
        "Every subscriber got every roll's exact entries. Only bobing commits them."
    )
    result.compare(_TO_ALL, ours.name, starlette.name)
    if nginx:
        result.compare(_TO_ALL, ours.name, nginx.name, at_most=1.6)
    result.compare(_TO_ALL, granian.name, ours.name)


async def _roll(table: Table, connection: Connection) -> Lines:
    reply = await table.roll(connection)
    return [bytes(line) for line in msgspec.json.decode(reply.body, type=_Appended).entries]


async def _relay(
    table: Table, encode: Callable[[Lines], bytes], lines: Lines, connection: Connection
) -> Lines:
    await connection.ask(request("POST", f"{table.path}/publish", encode(lines)))
    return lines


def _as_frames(lines: Lines) -> bytes:
    return frames.entries(msgspec.json.decode(lines[0])["seq"] - 1, lines)


async def _time(
    rig: Rig,
    server: Server,
    subscribers: Sequence[Subscriber],
    publish: Publish,
    connection: Connection,
) -> tuple[dict[str, float], Lines]:
    watch = Stopwatch(rig.postgres, server.process)
    sent = time.perf_counter()
    lines = await publish(connection)
    await lull(subscribers)
    watch.stop()
    # From the end, as that is where any are still waiting.
    while any(subscriber.lines() != lines for subscriber in reversed(subscribers)):
        if time.perf_counter() > sent + PATIENCE:
            raise Spoiled(f"{server.name} did not get a roll to every subscriber, once and whole.")
        await lull(subscribers)
        watch.stop()
    waits = [subscriber.frames()[-1].arrived - sent for subscriber in subscribers]
    for subscriber in subscribers:
        subscriber.forget()
    return {
        _TO_ALL: 1000 * max(waits),
        "ms to half": 1000 * statistics.median(waits),
        "ms to the first": 1000 * min(waits),
        **{f"{who} CPU ms": 1000 * used for who, used in watch.cpu.items()},
    }, lines
