"""Time, and its form in the log.

Postgres's clock decides when a room expires, so every process must agree with it. A process uses
its own clock while that is close to the database's, and the database's otherwise.
"""

import time
from datetime import UTC, datetime
from functools import lru_cache
from typing import Final

import structlog

log = structlog.get_logger()

_TOLERANCE: Final = 2.0  # seconds
_UPTIME_CLOCK: Final = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)

# The database's time less `uptime()`.
_database_offset: float | None = None
_was_wrong = False


def uptime() -> float:
    """Like `time.monotonic`, but it keeps counting while a laptop sleeps."""
    return time.clock_gettime(_UPTIME_CLOCK)


def synchronise(database_time: datetime, asked_at: float) -> None:
    """Take a reading of the database's clock that was requested at an `uptime()`."""
    global _database_offset, _was_wrong
    answered_at = uptime()
    if answered_at - asked_at > _TOLERANCE and _database_offset is not None:
        return  # Too slow to be accurate.
    _database_offset = database_time.timestamp() - (asked_at + answered_at) / 2
    error = time.time() - _seconds()
    is_wrong = abs(error) > _TOLERANCE
    if is_wrong and not _was_wrong:
        log.warning(
            "this machine's clock disagrees with the database's, which is used instead",
            seconds_ahead=round(error),
        )
    _was_wrong = is_wrong


def now() -> datetime:
    return datetime.fromtimestamp(_seconds(), UTC)


def system_now() -> datetime:
    """Return this machine's own time, as a second opinion on the database's."""
    return datetime.fromtimestamp(time.time(), UTC)


def this_instant() -> str:
    return _format(int(_seconds() * 1000))


def instant_after(earlier: str) -> str:
    """Return this instant, or a later `earlier`, so that a log's time never runs backwards."""
    return max(this_instant(), earlier)


def to_instant(moment: datetime) -> str:
    return _format(round(moment.timestamp() * 1_000_000) // 1000)


def from_instant(instant: str) -> datetime:
    return datetime.fromisoformat(instant)


def _seconds() -> float:
    system = time.time()
    database = system if _database_offset is None else uptime() + _database_offset
    return system if abs(system - database) <= _TOLERANCE else database


def _format(milliseconds: int) -> str:
    return f"{_date_and_time(milliseconds // 1000)}.{milliseconds % 1000:03}Z"


# strftime is slow, and a busy server formats the same few seconds over and over.
@lru_cache(maxsize=16)
def _date_and_time(second: int) -> str:
    return datetime.fromtimestamp(second, UTC).strftime("%Y-%m-%dT%H:%M:%S")
