"""Carries out due work. Every process runs a scheduler, and they share it through Postgres."""

import asyncio
from contextlib import suppress
from typing import Final, NoReturn, assert_never

import structlog

from domain.refusals import Refusal
from domain.room.settings import MIN_TIMER_SECONDS
from infra import clock
from infra.application.commands import CommandService
from infra.application.submissions import Submission, TimeOut
from infra.errors import Unavailable
from infra.live.room_cache import RoomCache
from infra.store.due_work import DueWork, Work
from infra.tasks import Tasks

log = structlog.get_logger()

_MAX_IN_PROGRESS: Final = 100
# Shorter than any timer, so new work is seen before it is due.
_LONGEST_SLEEP: Final = MIN_TIMER_SECONDS - 1
# Work that falls due within this long is taken, and committed, as one batch.
_SHORTEST_SLEEP: Final = 0.05
_SLEEP_AFTER_A_FAILURE: Final = 0.25


class Scheduler:
    def __init__(self, due_work: DueWork, cache: RoomCache, commands: CommandService) -> None:
        self._due_work = due_work
        self._cache = cache
        self._commands = commands
        self._in_progress: set[tuple[str, str]] = set()
        self._tasks = Tasks()

    async def run(self) -> NoReturn:
        try:
            while True:
                pause = await self._start_due_work()
                await asyncio.sleep(pause)
        finally:
            await self._tasks.cancel()

    async def _start_due_work(self) -> float:
        """Return how long to sleep before looking again."""
        try:
            wait = await self._due_work.seconds_until_next()
            if wait is None or wait > 0:
                return max(min(wait or _LONGEST_SLEEP, _LONGEST_SLEEP), _SHORTEST_SLEEP)
            for work in await self._due_work.take(_MAX_IN_PROGRESS - len(self._in_progress)):
                if (work.code, work.kind) not in self._in_progress:
                    self._in_progress.add((work.code, work.kind))
                    self._tasks.spawn(self._carry_out(work))
        except Unavailable:
            return _SLEEP_AFTER_A_FAILURE
        except Exception as failure:
            log.error("job failed", job="due work", exc_info=failure)
            return _LONGEST_SLEEP
        return _SHORTEST_SLEEP

    async def _carry_out(self, work: Work) -> None:
        # A refusal means that a player got in first. After Unavailable, the lease brings it back.
        try:
            with suppress(Refusal, Unavailable):
                live = await self._cache.unconfirmed(work.code)
                match work.kind:
                    case "turn_timeout":
                        command = TimeOut(due_by=clock.to_instant(work.taken_at))
                        await self._commands.submit(live, Submission(lambda: command, by="clock"))
                    case _:
                        assert_never(work.kind)
        finally:
            self._in_progress.discard((work.code, work.kind))
