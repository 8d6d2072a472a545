"""Carries out due work. Every process runs a scheduler, and they share it through Postgres."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Final, NoReturn, assert_never

import structlog

from domain.banquet.commands import StopOnTime
from domain.refusals import Refusal
from domain.room.settings import MIN_TIMER_SECONDS
from infra import clock
from infra.application.banquets.relay import Relay
from infra.application.commands import RoomCommands
from infra.application.submissions import Submission, TimeOut
from infra.errors import Unavailable
from infra.live.log_cache import LogCache
from infra.store.due_work import AT_ONCE, DueWork, Kind, Schedule, Work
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
            if wait is None or wait > 0:
                return max(min(wait or _LONGEST_SLEEP, _LONGEST_SLEEP), _SHORTEST_SLEEP)
            room_for = max(_MAX_IN_PROGRESS - self._in_progress.total(), 0)
            self.start(await self._due_work.take(room_for))
        except Unavailable:
            return _SLEEP_AFTER_A_FAILURE
        except Exception as failure:
            log.error("job failed", job="due work", exc_info=failure)
            return _LONGEST_SLEEP
        return _SHORTEST_SLEEP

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
        # A refusal means that someone got in first. After Unavailable, the lease brings it back.
        try:
            with suppress(Refusal, Unavailable):
                await self._do(code, kind, batch)
        finally:
            self._in_progress -= Counter((work.code, kind) for work in batch)

    async def _do(self, code: str, kind: Kind, batch: Sequence[Work]) -> None:
        due_by = clock.to_instant(batch[0].taken_at)
        if kind == "turn_timeout":
            room = await self._cache.unconfirmed(ROOM, code)
            await self._commands.submit(room, Submission(lambda: TimeOut(due_by), by="clock"))
            return
        banquet = await self._cache.unconfirmed(BANQUET, code)
        match kind:
            case "stop":
                await self._relay.submit(banquet, Submission(StopOnTime, by="clock"), due_by)
            case "orders":
                await self._relay.deliver_orders(banquet)
                await self._due_work.finish(batch)
            case "report":
                await self._relay.report(banquet, {work.log_id for work in batch})
                await self._due_work.finish(batch)
            case _:
                assert_never(kind)
