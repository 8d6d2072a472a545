"""Whether a roll gets dearer as its game goes on."""

from typing import Final

from bench import servers
from bench.played_rooms import USUAL_LOG, played_rooms
from bench.result import Result
from bench.rig import Rig
from bench.rolling import CONNECTIONS, RATE, roll_each
from bench.tables import require_recorded

_COST: Final = "CPU µs/roll"


async def late_roll(rig: Rig, result: Result) -> None:
    """The cost of a roll at ten times a usual game's length, against a game's first 100."""
    rooms, rolls = rig.size(CONNECTIONS, quick=4), rig.size(100, quick=50)
    url = await rig.new_database()
    late = await played_rooms(url, rooms, entries=10 * USUAL_LOG)
    early = await played_rooms(url, rooms * rig.runs, entries=1)
    server = await servers.bobing(rig, url)
    await roll_each(rig, server, early + late, 1)  # Loads them.

    for run in range(rig.runs):
        for subject, tables in (("early", early[run :: rig.runs]), ("late", late)):
            sample = await roll_each(rig, server, tables, rolls)
            cost = sample["server µs/roll"] + sample["Postgres µs/roll"]
            result.record(subject, {_COST: cost} | sample)

    await require_recorded(server, early + late, result)
    result.compare(_COST, "late", "early", at_most=1.2)
    result.compare(RATE, "early", "late")
