"""Several statements on one connection."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import Any, Final

from sqlalchemy import Executable, Row, text

from infra.tasks import Tasks

Rows = Sequence[Row[*tuple[Any, ...]]]
Parameters = Mapping[str, Any] | None

_COMMIT: Final = text("COMMIT")


class Transaction:
    """Runs statements in turn. Cancelling a caller doesn't stop a statement."""

    def __init__(
        self, run: Callable[[Executable, Parameters], Coroutine[Any, Any, Rows]], tasks: Tasks
    ) -> None:
        self._run = run
        self._tasks = tasks
        self._one_at_a_time = asyncio.Lock()

    async def execute(self, statement: Executable, parameters: Parameters = None) -> Rows:
        return await self._tasks.shield(self._run_in_turn(statement, parameters))

    async def execute_and_commit(self, statement: Executable, parameters: Parameters) -> Rows:
        """After Unavailable it may have committed."""
        rows = await self.execute(statement, parameters)
        await self.execute(_COMMIT)
        return rows

    async def wait_until_idle(self) -> None:
        async with self._one_at_a_time:
            pass

    async def _run_in_turn(self, statement: Executable, parameters: Parameters) -> Rows:
        async with self._one_at_a_time:
            return await self._run(statement, parameters)
