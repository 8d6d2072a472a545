"""Group commit: items that arrive while a statement is running are sent together in the next."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Final, Generic, TypeVar

from infra.postgres.faults import Rejected
from infra.tasks import Tasks

Item = TypeVar("Item")
Result = TypeVar("Result")

# A batch that runs for longer than this no longer holds up the next.
_OVERDUE: Final = 0.25


class Batcher(Generic[Item, Result]):
    """An item only ever joins a batch that starts after it was submitted.

    Items for which `exclusive` returns the same key never share a batch.
    """

    def __init__(
        self,
        run: Callable[[Sequence[Item]], Awaitable[Sequence[Result]]],
        *,
        max_size: int,
        exclusive: Callable[[Item], Hashable] | None = None,
    ) -> None:
        self._run = run
        self._max_size = max_size
        self._exclusive = exclusive
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._tasks = Tasks()
        self._worker: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Result]:
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, result))
        if self._worker is None:
            self._start_worker()
        return result

    def _start_worker(self) -> None:
        """Any earlier worker stops after its current batch."""
        self._worker = self._tasks.spawn(self._work())

    async def _work(self) -> None:
        this_worker = asyncio.current_task()
        try:
            while self._waiting and self._worker is this_worker:
                overdue = asyncio.get_running_loop().call_later(_OVERDUE, self._start_worker)
                try:
                    await self._run_batch(self._next_batch())
                finally:
                    overdue.cancel()
        finally:
            if self._worker is this_worker:
                self._worker = None

    def _next_batch(self) -> list[tuple[Item, asyncio.Future[Result]]]:
        batch: dict[Hashable, tuple[Item, asyncio.Future[Result]]] = {}
        deferred = []
        for waiter in self._waiting[: self._max_size]:
            key = self._exclusive(waiter[0]) if self._exclusive else len(batch)
            if batch.setdefault(key, waiter) is not waiter:
                deferred.append(waiter)
        self._waiting[: self._max_size] = deferred
        return list(batch.values())

    async def _run_batch(self, batch: Sequence[tuple[Item, asyncio.Future[Result]]]) -> None:
        try:
            results = await self._run([item for item, _ in batch])
        except Exception as fault:
            if isinstance(fault, Rejected) and len(batch) > 1:
                # One item's bad row must not fail the others.
                for alone in batch:
                    await self._run_batch([alone])
                return
            for _, future in batch:
                if not future.done():
                    future.set_exception(fault)
            return
        for (_, future), result in zip(batch, results, strict=True):
            if not future.done():
                future.set_result(result)
