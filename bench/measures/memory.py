"""Whether the room cache really bounds a process's memory."""

from typing import Final

from bench import servers
from bench.played_rooms import played_rooms
from bench.result import Result, Spoiled
from bench.rig import Rig
from bench.rolling import roll_each
from bench.tables import require_recorded
from bench.usage import resident_bytes

# With its rolls, such a room weighs about 260 in the cache, which 3,800 of them therefore fill.
_ENTRIES: Final = 200
_ROLLS: Final = 4
_STAGES: Final = 10


async def memory(rig: Rig, result: Result) -> None:
    """Resident memory as 10,000 rooms are played in, over twice what the cache holds. One run."""
    count = rig.size(10_000, quick=100)
    url = await rig.new_database()
    tables = await played_rooms(url, count, entries=_ENTRIES)
    server = await servers.bobing(rig, url, **rig.size({}, quick={"cache_entries": 10_000}))

    once_full = []
    step = count // _STAGES
    for played in range(step, count + 1, step):
        sample = await roll_each(rig, server, tables[played - step : played], _ROLLS)
        resident = resident_bytes(server.process) / 2**20
        cached = await server.metric("bobing_cached_rooms")
        shares = {quantity: value for quantity, value in sample.items() if "CPU" in quantity}
        result.record(f"{played:,} rooms", {"MiB": resident, "rooms cached": cached} | shares)
        if cached < played:
            once_full.append(resident)

    if len(once_full) < _STAGES // 2:
        raise Spoiled("The cache filled too late to show what happens afterwards.")
    await require_recorded(server, tables, result)
    result.judge("MiB: the most ÷ when first full", max(once_full) / once_full[0], at_most=1.05)
