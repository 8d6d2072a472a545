"""What a roll costs a phone in data, at the largest table."""

import statistics
from typing import Final

from bench import servers
from bench.result import Result, Spoiled
from bench.rig import Rig
from bench.subscribers import lull, subscribed
from bench.tables import open_tables
from bench.wire import connected

_MEAN: Final = "bytes a roll"
_PARAMETERS: Final = ("patches", "state")


async def patches(rig: Rig, result: Result) -> None:
    """The bytes that one stream gets for a roll at a table of 100, with patches and with states."""
    server = await servers.bobing(rig)
    players = [{"name": f"张芳芳{n}", "ref": f"{n:05}", "group": "财务部"} for n in range(100)]
    for _ in range(rig.runs):
        [table] = await open_tables(server, 1, players=players)
        streams = [(server.port, f"{table.path}/stream?after=now&{x}=true") for x in _PARAMETERS]
        sizes: dict[str, list[int]] = {parameter: [] for parameter in _PARAMETERS}
        async with subscribed(streams) as phones, connected(server.port) as connection:
            for _ in range(rig.size(200, quick=5)):
                await lull(phones)
                for phone in phones:
                    phone.unread.clear()
                await table.roll(connection)
                await lull(phones)
                for parameter, phone in zip(_PARAMETERS, phones, strict=True):
                    sizes[parameter].append(sum(len(chunk) for _, chunk in phone.unread))
        for parameter, each in sizes.items():
            if not all(each):
                raise Spoiled("A roll had not reached a phone by the next.")
            result.record(parameter, {_MEAN: statistics.mean(each), "largest": max(each)})
    result.judge(f"{_MEAN}: patches", result.median("patches", _MEAN), at_most=3000)
