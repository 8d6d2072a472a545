"""What presence adds to the cost of a stream, and how soon it crosses between processes."""

import asyncio
import math
import random
import time
from collections.abc import Sequence
from typing import Final, NamedTuple

import msgspec

from bench import servers
from bench.crowd import together
from bench.measures.festival import Party, play, require_delivered, seated
from bench.measures.idle import EACH, weigh
from bench.result import Result, Spoiled
from bench.rig import Rig
from bench.servers import Server
from bench.subscribers import Subscriber
from bench.tables import PLAYERS
from bench.wire import dial
from infra.live.presence import WhoIsHere

_WITH: Final = "with presence"
_WITHOUT: Final = "without"
_PARAMETERS: Final = {_WITHOUT: "", _WITH: "&presence=true&as=p{seat}"}
_CPU: Final = "server µs/roll"
# The frames that tell of the last arrivals come up to a second after them, and then a sync later.
_SECONDS_TO_SETTLE: Final = 2
_SECONDS_OF_A_VISIT: Final = 3
_SECONDS_AFTER_A_VISIT: Final = 6


class _Visit(NamedTuple):
    witnesses: Sequence[Subscriber]  # the table's phones on the other process
    opened: float
    closed: float


async def presence(rig: Rig, result: Result) -> None:
    """What presence=true&as=pN adds to idle's memory and festival's CPU, and how soon it shows."""
    for run in range(rig.runs):
        # The order alternates, so that a drift in the machine's speed favours neither.
        subjects = list(_PARAMETERS)[:: -1 if run % 2 else 1]
        for subject in subjects:
            async with rig.cleaning_up():
                server = await servers.bobing(rig)
                memory = await weigh(rig, server, _PARAMETERS[subject], _SECONDS_TO_SETTLE)
                result.record(subject, {EACH: memory[EACH]})
        for subject in subjects:
            async with rig.cleaning_up():
                await _festival(rig, result, subject, with_visits=(subject, run) == (_WITH, 0))

    added = result.median(_WITH, EACH) - result.median(_WITHOUT, EACH)
    result.judge("KiB added to each stream", added, at_most=1)
    result.compare(_CPU, _WITH, _WITHOUT, at_most=1.05)
    result.compare("Postgres µs/roll", _WITH, _WITHOUT)


async def _festival(rig: Rig, result: Result, subject: str, *, with_visits: bool) -> None:
    first = await servers.bobing(rig)
    both = (first, await servers.bobing(rig, first.database_url))
    async with seated(rig, both, _PARAMETERS[subject]) as parties:
        run = await play(rig, both, parties)
        result.record(subject, {name: run[name] for name in (_CPU, "Postgres µs/roll", "p99 ms")})
        if subject == _WITH:
            _require_everyone_shown(parties)
        if with_visits:
            await _time_visits(rig, result, both, parties)
        await require_delivered(first, parties)


def _require_everyone_shown(parties: Sequence[Party]) -> None:
    everyone = WhoIsHere(tuple(f"p{seat + 1}" for seat in range(len(PLAYERS))), len(PLAYERS))
    for party in parties:
        for phone in party.phones:
            if (last := [who for _, who in _shown(phone)][-1:]) != [everyone]:
                raise Spoiled(f"At a full table, a phone's last presence frame was {last}.")


async def _time_visits(
    rig: Rig, result: Result, both: Sequence[Server], parties: Sequence[Party]
) -> None:
    """While the festival goes on, open one more stream at each table, and then close it."""
    visits = []

    async def visit(party: Party, side: int) -> None:
        await asyncio.sleep(_SECONDS_TO_SETTLE + random.uniform(0, rig.size(5, quick=0.3)))
        opened = time.perf_counter()
        visitor = await dial(both[side].port, Subscriber)
        try:
            await visitor.follow(f"{party.table.path}/stream?after=now&presence=true&as=p1")
            await asyncio.sleep(_SECONDS_OF_A_VISIT)
        finally:
            visitor.close()
        visits.append(_Visit(party.phones[1 - side :: 2], opened, time.perf_counter()))
        await asyncio.sleep(_SECONDS_AFTER_A_VISIT)

    visiting = (visit(party, number % 2) for number, party in enumerate(parties))
    await together([play(rig, both, parties), *visiting])
    arrival = max(_wait(x.witnesses, x.opened, len(PLAYERS) + 1) for x in visits)
    departure = max(_wait(x.witnesses, x.closed, len(PLAYERS)) for x in visits)
    result.judge("slowest arrival to show on the other process, s", arrival, at_most=2)
    result.judge("slowest closed stream to show there, s", departure, at_most=5)


def _wait(phones: Sequence[Subscriber], since: float, screens: int) -> float:
    """Return how long the last phone took to show this many screens: infinity if it never did."""
    arrivals = (
        [at for at, who in _shown(phone) if at > since and who.screens == screens]
        for phone in phones
    )
    return max(min(times, default=math.inf) for times in arrivals) - since


def _shown(phone: Subscriber) -> list[tuple[float, WhoIsHere]]:
    return [
        (frame.arrived, msgspec.json.decode(frame.data[0], type=WhoIsHere))
        for frame in phone.frames(b"presence")
    ]
