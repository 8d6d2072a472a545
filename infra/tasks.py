"""Work that belongs to the process rather than to the request that started it."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

import structlog

log = structlog.get_logger()

T = TypeVar("T")


class Tasks:
    """Keeps tasks from the garbage collector until they finish, and stops them on request."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Start work that nobody waits for. A failure is logged."""
        task = self._start(work)
        task.add_done_callback(_log_failure)
        return task

    async def shield(self, work: Coroutine[Any, Any, T]) -> T:
        """Wait for work that goes on even if the caller is cancelled."""
        return await _shielded(self._start(work))

    async def wait(self, seconds: float) -> None:
        """Give the running tasks some time to finish."""
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task


class SingleFlight(Generic[T]):
    """Runs work once for all who ask for the same key while it is under way."""

    def __init__(self) -> None:
        self._flights: dict[Hashable, asyncio.Task[T]] = {}

    async def share(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        flight = self._flights.get(key)
        if flight is None:
            flight = self._flights[key] = asyncio.create_task(work())
            flight.add_done_callback(lambda _: self._flights.pop(key))
        return await _shielded(flight)


async def _shielded(task: asyncio.Task[T]) -> T:
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        # Its outcome is no longer wanted. Unless its exception is read, asyncio logs it as an
        # error.
        task.add_done_callback(lambda _: task.cancelled() or task.exception())
        raise


def _log_failure(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (failure := task.exception()):
        log.error("background task failed", exc_info=failure)
