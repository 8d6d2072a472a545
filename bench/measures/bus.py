"""Eight processes on one database, of which six are watching nothing."""

import asyncio
from collections.abc import Sequence
from typing import Final

from bench import servers
from bench.crowd import together
from bench.measures.festival import play, require_delivered, seated
from bench.result import Result
from bench.rig import Rig
from bench.rolling import RATE, roll_each, roll_for
from bench.servers import Server
from bench.tables import open_tables
from bench.usage import Stopwatch
from bench.wire import HOST

_WITH: Final = "bus"
_WITHOUT: Final = "NOTIFY"
_PROCESSES: Final = 8
_ADDED: Final = "idle process µs/roll"
_POSTGRES: Final = "Postgres µs/roll"


async def bus(rig: Rig, result: Result) -> None:
    """With and without BOBING_BUS_URL: what others' rolls cost an idle process, and Postgres."""
    for run in range(rig.runs):
        # The order alternates, so that a drift in the machine's speed favours neither.
        for subject in (_WITHOUT, _WITH)[:: -1 if run % 2 else 1]:
            async with rig.cleaning_up():
                await _measure(rig, result, subject)
    for load in ("festival", "full rate"):
        for subject in (_WITHOUT, _WITH):
            result.judge(
                f"{_ADDED}: {subject}, {load}", result.median(f"{subject}, {load}", _ADDED)
            )
        result.compare(_POSTGRES, f"{_WITH}, {load}", f"{_WITHOUT}, {load}")
    result.compare("server µs/roll", f"{_WITH}, festival", f"{_WITHOUT}, festival")
    result.compare(RATE, f"{_WITH}, full rate", f"{_WITHOUT}, full rate")


async def _measure(rig: Rig, result: Result, subject: str) -> None:
    url, relays = await rig.new_database(), [await servers.bus(rig)] if subject == _WITH else []
    settings = {"bus_url": f"redis://{HOST}:{relays[0].port}"} if relays else {}
    everyone = await together(servers.bobing(rig, url, **settings) for _ in range(_PROCESSES))
    busy, idle = everyone[:2], everyone[2:]
    for server in everyone:
        while not await server.metric("bobing_listener_up"):  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    at_rest = _stopwatch(rig, idle)
    await asyncio.sleep(rig.size(15, quick=1))
    at_rest.stop()

    def record(load: str, run: dict[str, float], rolls: float) -> None:
        """An idle process has chores of its own, so subtract what it used with nobody playing."""
        bystanders.stop()
        relaying.stop()
        chores = at_rest.cpu["server"] * bystanders.seconds / at_rest.seconds
        figures = {name: run[name] for name in ("p99 ms", "server µs/roll", _POSTGRES)}
        figures[_ADDED] = 1e6 * (bystanders.cpu["server"] - chores) / len(idle) / rolls
        figures["bus µs/roll"] = 1e6 * relaying.cpu["server"] / rolls
        result.record(f"{subject}, {load}", figures | ({RATE: run[RATE]} if RATE in run else {}))

    async with seated(rig, busy) as parties:
        await asyncio.sleep(1)
        bystanders, relaying = _stopwatch(rig, idle), _stopwatch(rig, relays)
        run = await play(rig, busy, parties)
        record("festival", run, sum(len(party.rolls) for party in parties))
        await require_delivered(busy[0], parties)

    tables = await open_tables(busy[0], rig.size(1000, quick=64))
    await roll_each(rig, busy[0], tables, 1)
    bystanders, relaying = _stopwatch(rig, idle), _stopwatch(rig, relays)
    run = await roll_for(rig, busy[0], tables, rig.size(4, quick=1))
    record("full rate", run, sum(len(table.acknowledged) - 1 for table in tables))


def _stopwatch(rig: Rig, group: Sequence[Server]) -> Stopwatch:
    return Stopwatch(rig.postgres, *(server.process for server in group))
