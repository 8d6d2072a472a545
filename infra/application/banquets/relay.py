"""Delivers a banquet's orders to its tables, and their reports to the banquet.

Both are safe to repeat, in any number of processes at once. Each log records how far it has got in
the other, and a second attempt decides that there is nothing to do.
"""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from typing import Final

from domain.banquet import commands as b
from domain.banquet.orders import TableResult, pending_orders, results, take_pending_orders
from domain.banquet.state import Banquet
from domain.refusals import Refusal
from domain.room.orders import TableId
from domain.room.state import Room
from infra import clock
from infra.application.banquets.commands import BanquetCommands
from infra.application.banquets.rooms import confirmed_rooms
from infra.application.log_writer import Change, Decision, LogWriter
from infra.application.submissions import Outcome, Submission
from infra.errors import Unavailable
from infra.live.live_log import LiveLog
from infra.live.log_cache import LogCache

# How long a reply waits for the tables. Those that take longer are `pending` in it.
_TIMEOUT: Final = 5.0
_TABLES_AT_A_TIME: Final = 20


class Relay:
    def __init__(self, commands: BanquetCommands, writer: LogWriter, cache: LogCache) -> None:
        self._commands = commands
        self._writer = writer
        self._cache = cache

    async def submit(
        self, live: LiveLog[Banquet], submission: Submission[b.Command], not_before: str = ""
    ) -> tuple[Outcome[Banquet], list[TableResult]]:
        """Carry out a command, and deliver any orders that it gives."""
        outcome = await self._commands.submit(live, submission, not_before)
        state, seqs = outcome.snapshot.state, {record.entry.seq for record in outcome.records}
        orders = [order for order in state.orders if order.event.banquet_seq in seqs]
        if not orders:
            return outcome, []
        rooms: dict[TableId, LiveLog[Room]] = {}
        with suppress(TimeoutError, Unavailable, Refusal):  # The scheduler finishes the work.
            async with asyncio.timeout(_TIMEOUT):
                rooms = await confirmed_rooms(self._cache, live, state.tables_and_final.values())
                await self._deliver(live, rooms.values())
        states = {x: rooms[x].state if x in rooms else None for x in state.tables_and_final}
        return outcome, results(orders, states)

    async def deliver_orders(self, live: LiveLog[Banquet]) -> None:
        """Return once every table has taken every order that was given before this call."""
        await self._cache.confirm(live)
        rooms = await confirmed_rooms(self._cache, live, live.state.tables_and_final.values())
        await self._deliver(live, rooms.values())

    async def report(self, live: LiveLog[Banquet], room_ids: Collection[str]) -> None:
        """Return once the banquet has these rooms at least as they were at this call."""
        await self._commands.submit(live, Submission(lambda: b.Report(room_ids), by="clock"))

    async def _deliver(self, live: LiveLog[Banquet], rooms: Collection[LiveLog[Room]]) -> None:
        banquet = live.state
        behind = [room for room in rooms if pending_orders(banquet, room.state)]
        # A few at a time, so that other rooms' commands are served in between.
        slots = asyncio.Semaphore(_TABLES_AT_A_TIME)

        async def deliver_to(room: LiveLog[Room]) -> None:
            async def decide(state: Room) -> Decision[Room]:
                records, after = take_pending_orders(banquet, state, clock.this_instant())
                return Decision(Change(room, state, records, after))

            async with slots:
                with suppress(Refusal):  # The table has been removed.
                    await self._writer.execute(room, decide)

        # One table's failure must not keep the order from the others.
        for failure in await asyncio.gather(*map(deliver_to, behind), return_exceptions=True):
            if failure:
                raise failure
        if behind:  # Report now, so that a read after the reply shows the result.
            await self.report(live, {room.state.id for room in behind})
