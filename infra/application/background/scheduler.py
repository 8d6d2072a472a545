"""Carries out due work. Every process runs a scheduler, and they share it through Postgres."""

import asyncio
import math
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Final, NoReturn, assert_never

import structlog
from cachetools import LRUCache

from domain.banquet.commands import StopOnTime
from domain.refusals import Refusal
from domain.room.decide import timer
from domain.room.settings import MIN_TIMER_SECONDS
from infra import clock
from infra.application.banquets.relay import Relay
from infra.application.logs.submissions import Submission
from infra.application.rooms.commands import RoomCommands
from infra.application.rooms.seeded_commands import TimeOut
from infra.errors import Unavailable, UnreadableLog
from infra.live.log_cache import LogCache
from infra.store.due_work import AT_ONCE, LEASE, DueWork, Kind, Schedule, Work
from infra.store.kinds import BANQUET, ROOM
from infra.tasks import Tasks

log = structlog.get_logger()

_MAX_IN_PROGRESS: Final = 250  # more than a banquet has tables, so that they report together
# Shorter than any turn timer, so a new one is seen before it runs out. Other work that another
# process has scheduled may be found this late.
_LONGEST_SLEEP: Final = MIN_TIMER_SECONDS - 1
# Work that falls due within this long is taken, and committed, as one batch.
_SHORTEST_SLEEP: Final = 0.05
_SLEEP_AFTER_A_FAILURE: Final = 0.25
# Reports wait for the next multiple of this on the clock, so that all processes' go together.
_REPORT_INTERVAL: Final = 0.5
# A longer gap between two successful polls is an outage: nobody could have thrown meanwhile.
_OUTAGE: Final = 5.0
_MISSED_AFTER: Final = timedelta(seconds=5)
# Work that fails for a reason that won't pass by itself waits twice as long each time, up to this.
_LONGEST_DELAY: Final = timedelta(seconds=30)


class Scheduler:
    def __init__(
        self, due_work: DueWork, cache: LogCache, commands: RoomCommands, relay: Relay
    ) -> None:
        self._due_work = due_work
        self._cache = cache
        self._commands = commands
        self._relay = relay
        self._in_progress: Counter[tuple[str, Kind]] = Counter()
        self._due_at_once = asyncio.Event()
        self._delays: LRUCache[tuple[str, Kind], timedelta] = LRUCache(10_000)
        self._last_polled = -math.inf
        self._polling_since = ""
        self._tasks = Tasks()

    async def run(self) -> NoReturn:
        self._tasks.spawn(self._take_work_that_is_due_at_once())
        try:
            while True:
                pause = await self._poll()
                await asyncio.sleep(pause)
        finally:
            await self._tasks.cancel()

    def wake_for(self, schedule: Schedule) -> None:
        """Wake early if this process has scheduled a report, which polling would find late."""
        if any(due_at == AT_ONCE for _, due_at in schedule):
            self._due_at_once.set()

    async def start_missed_timeouts(self) -> None:
        """Act on cached rooms' deadlines that have no due work.

        Version 1.1's clock never ended a game, so it scheduled none for a room's last deadline.
        """
        now = clock.now()
        cutoff = clock.to_instant(now - _MISSED_AFTER)
        missed = [
            Work(live.state.id, live.code, None, "turn_timeout", now)
            for live in self._cache.all_of(ROOM)
            if live.state.revision < 3 and (due := timer.next_deadline(live.state)) and due < cutoff
        ]
        self.start(missed[:_MAX_IN_PROGRESS])

    async def _take_work_that_is_due_at_once(self) -> NoReturn:
        while True:
            await self._due_at_once.wait()
            await asyncio.sleep(_REPORT_INTERVAL - time.time() % _REPORT_INTERVAL)
            self._due_at_once.clear()
            await self._poll(known_to_be_due=True)

    async def _poll(self, *, known_to_be_due: bool = False) -> float:
        """Start any work that is due. Return how long to sleep before looking again."""
        try:
            wait = 0 if known_to_be_due else await self._due_work.seconds_until_next()
            wait = _LONGEST_SLEEP if wait is None else wait
            capacity = max(_MAX_IN_PROGRESS - self._in_progress.total(), 0)
            taken = await self._due_work.take(capacity) if wait <= 0 else []
        except Unavailable:
            return _SLEEP_AFTER_A_FAILURE
        except Exception as failure:
            log.error("job failed", job="due work", exc_info=failure)
            return _LONGEST_SLEEP
        if clock.uptime() - self._last_polled > _OUTAGE:
            self._polling_since = clock.this_instant()
        self._last_polled = clock.uptime()
        self.start(taken)
        return max(min(wait, _LONGEST_SLEEP), _SHORTEST_SLEEP)

    def start(self, taken: Sequence[Work]) -> list[asyncio.Task[None]]:
        """Carry out work in the background. A banquet's tables report in one command."""
        batches: defaultdict[tuple[str, Kind], list[Work]] = defaultdict(list)
        for work in taken:
            # A report that is in progress may have read the table before its latest change.
            if work.kind == "report" or not self._in_progress[work.code, work.kind]:
                self._in_progress[work.code, work.kind] += 1
                appends_to = work.banquet_code if work.kind == "report" else None
                batches[appends_to or work.code, work.kind].append(work)
        return [self._tasks.spawn(self._carry_out(*key, batch)) for key, batch in batches.items()]

    async def _carry_out(self, code: str, kind: Kind, batch: Sequence[Work]) -> None:
        try:
            await self._do(code, kind, batch)
            self._delays.pop((code, kind), None)
        except UnreadableLog:  # The cache has logged it.
            await self._back_off(code, kind, batch)
        except (Refusal, Unavailable):
            pass  # Someone got in first, or the database is away. The lease brings back the rest.
        except Exception as failure:
            log.error("job failed", job=kind, room=batch[0].log_id, exc_info=failure)
            await self._back_off(code, kind, batch)
        finally:
            self._in_progress -= Counter((work.code, kind) for work in batch)

    async def _back_off(self, code: str, kind: Kind, batch: Sequence[Work]) -> None:
        delay = min(2 * self._delays.get((code, kind), LEASE), _LONGEST_DELAY)
        self._delays[code, kind] = delay
        with suppress(Unavailable):
            await self._due_work.postpone(batch, delay)

    async def _do(self, code: str, kind: Kind, batch: Sequence[Work]) -> None:
        due_by = clock.to_instant(batch[0].taken_at)
        if kind == "turn_timeout":
            room = await self._cache.unconfirmed(ROOM, code)
            timeout = TimeOut(
                due_by, max(self._polling_since, self._due_work.database_last_failed_at)
            )
            await self._commands.submit(room, Submission(timeout, by="clock"))
            return
        banquet = await self._cache.unconfirmed(BANQUET, code)
        match kind:
            case "stop":
                await self._relay.submit(
                    banquet, Submission(StopOnTime(), by="clock", not_before=due_by)
                )
            case "orders":
                await self._due_work.finish(batch, await self._relay.deliver_orders(banquet))
            case "report":
                reported = await self._relay.report(banquet, {work.log_id for work in batch})
                await self._due_work.finish(batch, [reported])
            case _:
                assert_never(kind)
