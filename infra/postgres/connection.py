"""asyncpg's connection, with deadlines, and made to work behind a transaction pooler."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Final, TypeVar

import asyncpg

T = TypeVar("T")

# How long past its own timeout Postgres has to report it, before the connection counts as dead.
_TIMEOUT_MARGIN: Final = 0.5
# The OIDs of a type and of its array, which are the same in every Postgres. asyncpg knows text[].
_TYPE_OIDS: Final = {
    "bool": (16, 1000),
    "bytea": (17, 1001),
    "float8": (701, 1022),
    "int2": (21, 1005),
    "int4": (23, 1007),
    "int8": (20, 1016),
    "timestamptz": (1184, 1185),
    "uuid": (2950, 2951),
    "varchar": (1043, 1015),
}


class Connection(asyncpg.Connection):
    # A pooler such as PgBouncer may run each transaction in a different session.
    behind_pooler = True
    _statement_timeout: float | None = None
    _deadline: asyncio.TimerHandle | None = None

    def set_deadline(self, seconds: float) -> asyncio.TimerHandle:
        """Terminate the connection after this long, in place of any earlier deadline."""
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.terminate)
        return self._deadline

    async def within(self, seconds: float, run: Callable[[], Awaitable[T]]) -> T:
        """Have Postgres limit a statement's time. If it says nothing, terminate the connection."""
        deadline = self.set_deadline(seconds + _TIMEOUT_MARGIN)
        try:
            # Behind a pooler, a setting would leak to the other clients of that session.
            if self._statement_timeout != seconds and not self.behind_pooler:
                await self.execute(f"SET statement_timeout = {seconds * 1000:.0f}")
                self._statement_timeout = seconds
            return await run()
        except Exception as error:
            # What asyncpg raises for a closed connection depends on how far the statement had got.
            is_late = asyncio.get_running_loop().time() >= deadline.when() - _TIMEOUT_MARGIN
            if self.is_closed() and is_late:
                raise TimeoutError from error
            raise
        finally:
            deadline.cancel()

    async def close(self, *, timeout: float | None = None) -> None:  # noqa: ASYNC109
        """asyncpg's own waits for the server, so a hung database would block the pool."""
        self.terminate()

    def declare_array_types(self) -> None:
        """Spare asyncpg its query for types, which takes seconds under the JIT.

        It switches the JIT off around that query, but behind a pooler in a different session.
        """
        settings: Any = self.get_settings()
        settings.register_data_types(
            {
                "oid": array,
                "ns": "pg_catalog",
                "name": f"_{name}",
                "elemtype": element,
                "elemtype_name": name,
                "elemdelim": ",",
                "basetype": None,
                "range_subtype": None,
                "attrtypoids": None,
            }
            for name, (element, array) in _TYPE_OIDS.items()
        )

    async def set_type_codec(self, *arguments: Any, **options: Any) -> None:
        """asyncpg forgets every array type when a codec is set."""
        await super().set_type_codec(*arguments, **options)
        self.declare_array_types()
