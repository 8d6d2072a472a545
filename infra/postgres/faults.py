"""What a failed statement means: for its caller, its connection and the operator's log."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import structlog
from cachetools import TTLCache

from domain.messages import say
from infra import clock
from infra.errors import Unavailable
from infra.postgres.breaker import Breaker
from infra.postgres.connection import Connection
from infra.postgres.connector import DATABASE_FAULTS, explain, sqlstate_of

log = structlog.get_logger()

_SECONDS_BETWEEN_EQUAL_LOG_LINES: Final = 10

# SQLSTATE classes caused by the statement's own data: bad value, constraint, limit, trigger.
_REJECTIONS: Final = ("22", "23", "54", "P0")
# After these the connection is still good: a deadlock, no disk or memory, a lock or statement
# timeout.
_STATEMENT_FAILURES: Final = ("40", "53100", "53200", "55P03", "57014")
_QUERY_CANCELED: Final = "57014"
_PUBLIC_CAUSES: Final = {
    "25006": say("The database is read-only."),
    "53100": say("The database's disk is full."),
    _QUERY_CANCELED: say("The database took too long."),
}


class Rejected(Exception):
    """Postgres refused the statement for its data, so it certainly changed nothing."""

    def __init__(self, sqlstate: str) -> None:
        super().__init__(sqlstate)
        self.sqlstate = sqlstate


class TimedOut(Unavailable):
    """Postgres stopped the statement for running too long, as it would again."""


class Faults:
    def __init__(self, *breakers: Breaker) -> None:
        self.last_failed_at = ""  # the instant at which a statement last ended in Unavailable
        self._breakers = breakers
        self._reachable = True
        self._logged: TTLCache[str, None] = TTLCache(32, _SECONDS_BETWEEN_EQUAL_LOG_LINES)

    @contextmanager
    def translated(self, connection: Connection | None = None) -> Iterator[None]:
        """Raise Rejected or Unavailable for a fault in using a connection, or in getting one."""
        try:
            yield
        except DATABASE_FAULTS as fault:
            raise self._handle(fault, connection) from fault
        if connection and not self._reachable:
            log.warning("database available again")
            self._reachable = True
            self._logged.clear()

    def _handle(self, fault: Exception, connection: Connection | None) -> Exception:
        """Terminate a bad connection, log the fault, and return the exception to raise."""
        sqlstate = sqlstate_of(fault)
        if connection and sqlstate.startswith(_REJECTIONS + _STATEMENT_FAILURES):
            if sqlstate.startswith(_REJECTIONS):
                return Rejected(sqlstate)
        else:
            self._reachable = False
            if connection:
                connection.terminate()
        self.last_failed_at = clock.this_instant()
        if (cause := explain(fault)) not in self._logged:
            self._logged[cause] = None
            log.error("database unavailable", cause=cause)
        if sqlstate == _QUERY_CANCELED or isinstance(fault, TimeoutError):
            # If only this statement was slow, the first probes reset them.
            for breaker in self._breakers:
                breaker.trip()
        message = _PUBLIC_CAUSES.get(sqlstate, say("The database can't be reached."))
        return TimedOut(message) if sqlstate == _QUERY_CANCELED else Unavailable(message)
