"""Whether play goes on while last week's festival is deleted."""

import time
from datetime import timedelta
from typing import Final

from bench import servers
from bench.crowd import together
from bench.databases import bulk_loading, connect, settle
from bench.played_rooms import USUAL_LOG, played_rooms
from bench.result import Result, Spoiled
from bench.rig import Rig
from bench.rolling import CONNECTIONS, RATE, roll_each, roll_for
from bench.tables import open_tables, require_recorded

_SWEEPING: Final = "while sweeping"
_SWEPT: Final = "bobing_expired_rooms_total"
_LONGEST_WATCH: Final = 240

# A sweep never reads an entry, so copies of one log will do. Each group's rows are interleaved,
# as those of rooms that played at the same time are, and each roll has its idempotency key.
_PLAYED_TOGETHER: Final = 100
_COPY_ROOM: Final = """
    WITH copies AS (
        INSERT INTO rooms (id, code, secret, version, head, expires_at)
        SELECT gen_random_uuid(), 'old ' || gen_random_uuid(), secret, version, head, expires_at
        FROM rooms, generate_series(1, $2) WHERE id = $1
        RETURNING id
    ), log AS MATERIALIZED (
        SELECT seq, line, sha256(line) AS digest, position('RollRecorded' IN line) > 0 AS is_roll
        FROM entries WHERE room_id = $1 ORDER BY seq
    ), keys AS (
        INSERT INTO command_keys (room_id, key, fingerprint, first_seq, last_seq)
        SELECT id, digest, digest, seq, seq + 1 FROM log, copies WHERE is_roll ORDER BY seq
    )
    INSERT INTO entries (room_id, seq, line) SELECT id, seq, line FROM log, copies ORDER BY seq
"""


async def sweep(rig: Rig, result: Result) -> None:
    """Rolls a second while the server sweeps 10,000 expired rooms of a usual size. One sweep."""
    count, seconds = rig.size(10_000, quick=500), rig.size(2, quick=0.2)
    url = await rig.new_database()
    await _add_old_rooms(url, count)
    # Only so as not to wait a minute for the sweep to begin.
    server = await servers.bobing(rig, url, expiry_interval=rig.size(5, quick=1))
    tables = await open_tables(server, rig.size(1000, quick=CONNECTIONS))
    await roll_each(rig, server, tables, 1)  # A warm-up.

    async def roll_in_quiet(subject: str) -> None:
        for _ in range(rig.runs):
            result.record(subject, await roll_for(rig, server, tables, seconds))

    await roll_in_quiet("before")
    await _set_old_rooms_to_expire(url, timedelta())
    swept, expired = 0.0, time.monotonic()
    while swept < count and time.monotonic() < expired + _LONGEST_WATCH:
        under_way = swept > 0
        sample = await roll_for(rig, server, tables, seconds)
        swept = await server.metric(_SWEPT)
        if under_way and swept < count:  # Only a window that the sweep covered from end to end.
            result.record(_SWEEPING, sample)
    watched = time.monotonic() - expired
    result.notes.append(f"{swept:,.0f} of {count:,} were swept within {watched:.0f} s of expiring.")
    if _SWEEPING not in result.samples:
        raise Spoiled(f"No whole window of {seconds} s fell within the sweep.")
    await _set_old_rooms_to_expire(url, timedelta(days=1))  # Ends a sweep that is still going.
    await roll_in_quiet("after")

    await require_recorded(server, tables, result)
    # The faster of the two, as the vacuum that follows a sweep would flatter it.
    quiet = max("before", "after", key=lambda subject: result.median(subject, RATE))
    result.compare(RATE, _SWEEPING, quiet, at_least=0.5)
    slowest = min(result.samples[_SWEEPING][RATE])
    result.judge(f"{RATE}: slowest {seconds} s ÷ {quiet}", slowest / result.median(quiet, RATE))


async def _add_old_rooms(url: str, count: int) -> None:
    [original] = await played_rooms(url, 1, entries=USUAL_LOG)
    groups = iter(range(count // _PLAYED_TOGETHER))

    async def keep_copying() -> None:
        async with bulk_loading(url) as database:
            for _ in groups:
                await database.execute(_COPY_ROOM, original.id, _PLAYED_TOGETHER)

    await together([keep_copying(), keep_copying()])
    await settle(url)


async def _set_old_rooms_to_expire(url: str, after: timedelta) -> None:
    async with connect(url) as database:
        statement = "UPDATE rooms SET expires_at = now() + $1 WHERE code LIKE 'old %'"
        await database.execute(statement, after)
