"""Rooms with long logs, played through the domain and copied straight into Postgres."""

import asyncio
import math
import multiprocessing
import os
import secrets
import uuid
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from typing import Final

from bench.databases import bulk_loading, settle
from bench.tables import FULL_STOCK, PLAYERS, Table
from domain.log.actors import HOST
from domain.log.holders import Origin
from domain.room.commands import OpenRoom, RollOnline
from domain.room.decider import step
from domain.room.entries import Record
from domain.room.settings import SettingsPatch
from domain.room.state import Room
from domain.rules.prizes import Prize
from infra import clock
from infra.keys.codes import new_code
from infra.keys.log_secret import LogSecret

# A default game takes 220 throws on average, which with 8 players make about this many entries.
USUAL_LOG: Final = 520

# Without the two commonest prizes, none runs out for thousands of throws. So a late roll writes as
# much as an early one, where it would otherwise be cheaper for having nothing left to win.
_STEADY_STOCK: Final = {
    prize: {"count": 0} if prize in ("one_red", "two_reds") else stock
    for prize, stock in FULL_STOCK.items()
}
_ENTRIES_IN_A_BATCH: Final = 50_000


async def played_rooms(database_url: str, count: int, *, entries: int) -> list[Table]:
    """Games in progress that no server has seen, each stopped once its log is this long."""
    cores = os.cpu_count() or 1
    size = max(1, min(_ENTRIES_IN_A_BATCH // entries, math.ceil(count / cores)))
    sizes = [min(size, count - done) for done in range(0, count, size)]
    loop = asyncio.get_running_loop()
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn")) as pool:
        batches = await asyncio.gather(
            *(loop.run_in_executor(pool, _batch, database_url, size, entries) for size in sizes)
        )
    await settle(database_url)
    return [table for batch in batches for table in batch]


def _batch(database_url: str, count: int, entries: int) -> list[Table]:
    return asyncio.run(_store(database_url, count, entries))


async def _store(database_url: str, count: int, entries: int) -> list[Table]:
    tables, rooms, lines = [], [], []
    expires_at = clock.now() + timedelta(days=7)
    for _ in range(count):
        secret, code = LogSecret(), new_code()
        room, log = _play(secret, entries)
        tables.append(Table(room.id, code, room.version))
        rooms.append((room.id, code, secret.key, room.version, room.hash, expires_at))
        lines += [(room.id, seq, line) for seq, line in enumerate(log, 1)]
    async with bulk_loading(database_url) as database:
        columns = ["id", "code", "secret", "version", "head", "expires_at"]
        await database.copy_records_to_table("rooms", records=rooms, columns=columns)
        columns = ["room_id", "seq", "line"]
        await database.copy_records_to_table("entries", records=lines, columns=columns)
    return tables


def _play(secret: LogSecret, entries: int) -> tuple[Room, list[bytes]]:
    log: list[bytes] = []
    commands = endless_game(secret, _STEADY_STOCK)
    while True:
        room, records = next(commands)
        log += [record.line for record in records]
        if room.version >= entries:
            return room, log


def endless_game(
    secret: LogSecret, stock: Mapping[Prize, Mapping[str, int]]
) -> Iterator[tuple[Room, list[Record]]]:
    """The opening, then each online roll: the room after it, and its entries."""
    at = clock.this_instant()
    commitment = secret.commitment(Origin(at, ""))
    opening = OpenRoom(str(uuid.uuid4()), commitment, SettingsPatch(prizes=stock), PLAYERS, True)
    records, room = step(None, opening, HOST, at)
    while True:
        yield room, records
        roll = RollOnline(secret.prove(room, secrets.token_hex(16), at))
        records, room = step(room, roll, HOST, at)
