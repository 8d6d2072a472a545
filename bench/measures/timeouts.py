"""How soon after a turn's deadline the clock's command is committed, and reaches a subscriber."""

import asyncio
import math
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Final

import msgspec

from bench import servers
from bench.crowd import together
from bench.databases import connect
from bench.result import Result, Spoiled, percentile
from bench.rig import Rig
from bench.servers import Server
from bench.subscribers import Subscriber, subscribed
from bench.tables import Table, open_tables
from bench.usage import Stopwatch
from bench.wire import connected, request
from domain.room.settings import MIN_TIMER_SECONDS
from infra.news.payloads import CHANNEL

# Fewer than there are players, because the timer sleeps once it has acted for them all in a row.
_TIMEOUTS_IN_A_ROOM: Final = 2
_SECONDS_FOR_STRAGGLERS: Final = 3
_SETTERS: Final = 20
_ROOM_ID: Final = re.compile(r"[0-9a-f-]{36}")
_P99: Final = "p99 ms"


class _Entry(msgspec.Struct):
    seq: int
    through: int
    at: datetime
    actor: str


async def timeouts(rig: Rig, result: Result) -> None:
    """From deadline to commit, for 2,000 rooms on 10-second timers, over two processes."""
    for _ in range(rig.runs):
        async with rig.cleaning_up():
            first = await servers.bobing(rig)
            await _run(rig, result, (first, await servers.bobing(rig, first.database_url)))
    for subject in result.samples:
        result.judge(f"{_P99}, deadline to {subject}", result.median(subject, _P99), at_most=1000)


async def _run(rig: Rig, result: Result, both: Sequence[Server]) -> None:
    seconds = rig.size(10, quick=MIN_TIMER_SECONDS)
    tables = await open_tables(both[0], rig.size(2000, quick=40))
    # A stream keeps its process's copy of the room current. Without one, the clock may have to
    # load the room, or lose a race and catch up, so half of the rooms have none.
    watched = tables[::2]
    streams = [(both[n % 2].port, f"{x.path}/stream?after=now") for n, x in enumerate(watched)]
    async with subscribed(streams) as screens, _commits(both[0].database_url) as commits:
        await _set_timers(both, tables, seconds)
        watch = Stopwatch(rig.postgres, *(server.process for server in both))
        await asyncio.sleep(_TIMEOUTS_IN_A_ROOM * seconds)
        watch.stop()
        await asyncio.sleep(_SECONDS_FOR_STRAGGLERS)
        deadlines = await _deadlines(both[0].database_url, tables, seconds)

    # After its timer is set, a room's only commits are the clock's.
    committed = [late for x in tables for late in _lateness(deadlines[x.id], commits[x.id][1:])]
    delivered = [
        late
        for table, screen in zip(watched, screens, strict=True)
        for late in _lateness(deadlines[table.id], _arrivals(screen))
    ]
    result.record("commit", _figures(committed) | watch.shares())
    result.record("delivery", _figures(delivered))


async def _set_timers(both: Sequence[Server], tables: Sequence[Table], seconds: int) -> None:
    """Spread the deadlines evenly over one timer's length."""
    body = msgspec.json.encode({"turn_timer": {"seconds": seconds, "then": "roll"}})
    waiting, started = enumerate(tables), time.perf_counter()

    async def keep_setting(server: Server) -> None:
        async with connected(server.port) as connection:
            for place, table in waiting:
                await asyncio.sleep(started + seconds * place / len(tables) - time.perf_counter())
                token = f"authorization: Bearer {table.host_token}\r\n"
                await connection.ask(request("PATCH", table.path, body, token))

    await together(keep_setting(both[number % 2]) for number in range(_SETTERS))


@asynccontextmanager
async def _commits(database_url: str) -> AsyncIterator[dict[str, list[float]]]:
    """Note when Postgres notifies of each room's appends, which it does only after they commit."""
    heard: dict[str, list[float]] = defaultdict(list)

    def note(connection: object, pid: int, channel: str, payload: object) -> None:
        for room_id in _ROOM_ID.findall(str(payload)):
            heard[room_id].append(time.time())

    async with connect(database_url) as listener:
        await listener.add_listener(CHANNEL, note)
        yield heard


async def _deadlines(
    database_url: str, tables: Sequence[Table], seconds: int
) -> dict[str, list[float]]:
    """Each command from the timer's setting onwards starts the timer again."""
    query = "SELECT room_id::text, array_agg(line ORDER BY seq) FROM entries GROUP BY room_id"
    async with connect(database_url) as database:
        logs = {row[0]: row[1] for row in await database.fetch(query)}
    deadlines = {}
    for table in tables:
        commands = _commands(logs[table.id][table.turn :])[:_TIMEOUTS_IN_A_ROOM]
        deadlines[table.id] = [command.at.timestamp() + seconds for command in commands]
    return deadlines


def _commands(lines: Sequence[bytes]) -> list[_Entry]:
    """Return the last entry of each command."""
    entries = (msgspec.json.decode(line, type=_Entry) for line in lines)
    return [entry for entry in entries if entry.seq == entry.through]


def _arrivals(screen: Subscriber) -> list[float]:
    to_wall_clock = time.time() - time.perf_counter()
    return [
        frame.arrived + to_wall_clock
        for frame in screen.frames()
        for command in _commands(frame.data)
        if command.actor == "clock"
    ]


def _lateness(deadlines: Sequence[float], times: Sequence[float]) -> list[float]:
    """A timeout that never came counts as infinitely late."""
    late = [at - deadline for deadline, at in zip(deadlines, times, strict=False)]
    if min(late, default=0) < 0:
        raise Spoiled(f"The clock acted {-1000 * min(late):.0f} ms before a deadline.")
    return late + [math.inf] * (_TIMEOUTS_IN_A_ROOM - len(late))


def _figures(lateness: Sequence[float]) -> dict[str, float]:
    return {
        _P99: 1000 * percentile(lateness, 99),
        "p50 ms": 1000 * percentile(lateness, 50),
        "worst ms": 1000 * max(lateness),
        "% within 1 s": 100 * sum(late <= 1 for late in lateness) / len(lateness),
        "timeouts": len(lateness),
    }
