"""Forecasts: their cache, their charges, and the pace of a table."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from statistics import median
from typing import Final

from cachetools import LRUCache
from msgspec.structs import replace

from domain.forecast.outlook import Outlook, outlook
from domain.forecast.position import Position, position_of
from domain.log.actors import HOST
from domain.room import commands as c
from domain.room.decider import step
from domain.room.entries import read_record
from domain.room.settings import SettingsPatch
from domain.room.state import Room
from domain.rules.prizes import Tally
from domain.rules.switches import Ruleset
from infra import clock
from infra.rate_limits import READS, RateLimits

_CACHED: Final = 2_000  # at up to 4 KiB each
_GAPS: Final = 20
_MIN_THROWS: Final = 5


class Forecasts:
    def __init__(self, limits: RateLimits) -> None:
        self._limits = limits
        self._cache: LRUCache[Position, Outlook] = LRUCache(_CACHED)
        self._calculating = asyncio.Lock()

    async def of_room(self, room: Room, address: str) -> Outlook:
        """The address pays, from its reads, for the CPU time of any calculation that it causes."""

        def calculate(position: Position) -> Outlook:
            # It may have run out while this request waited.
            self._limits.charge_before_read(address)
            with self._limits.metered(address, READS):
                return outlook(position)

        self._limits.charge_before_read(address, rows=len(room.players))
        with self._limits.metered(address, READS):
            position = position_of(room)
        return await self._cached(position, calculate)

    async def of_opening(self, command: c.OpenRoom) -> Outlook:
        """Forecast the room that a command would open, or raise its Refusal. Nothing is stored."""
        room = step(None, replace(command, start=False), HOST, clock.this_instant()).state
        return await self._cached(position_of(room), outlook)

    async def longest_within(
        self, throws: float, stocks: Sequence[Tally], ruleset: Ruleset
    ) -> tuple[Tally, Outlook]:
        """Return the last stock whose average game is no longer than that, or else the first."""
        fitting = None
        for stock in stocks:
            prizes = {prize: {"count": count} for prize, count in stock.items()}
            settings = SettingsPatch({"ruleset": ruleset}, prizes=prizes)
            figures = await self.of_opening(c.OpenRoom(settings=settings))
            if fitting and figures.mean > throws:
                break
            fitting = stock, figures
        assert fitting
        return fitting

    def outlook(self, position: Position) -> Outlook:
        """For a caller that paces itself. It is charged to nobody."""
        if position not in self._cache:
            self._cache[position] = outlook(position)
        return self._cache[position]

    async def _cached(
        self, position: Position, calculate: Callable[[Position], Outlook]
    ) -> Outlook:
        if found := self._cache.get(position):
            return found
        # Without the lock and the yield, forecasts that arrive together would run back to back,
        # and every other request would wait for them all.
        async with self._calculating:
            if position not in self._cache:
                await asyncio.sleep(0)
                self._cache[position] = calculate(position)
            return self._cache[position]


def seconds_per_throw(room: Room) -> float | None:
    """Return the median of the latest gaps between standing throws, or None if it tells nothing."""
    throws = list(islice(room.throws or (), _GAPS + 1))
    if len(throws) < _MIN_THROWS or room.round_ends_at:
        return None
    times = [clock.from_instant(read_record(throw.line).entry.at) for throw in throws]
    return round(median((later - earlier).total_seconds() for later, earlier in pairwise(times)), 4)
