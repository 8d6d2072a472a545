"""Time, and its form in the log."""

import time
from datetime import UTC, datetime
from functools import lru_cache


def now() -> datetime:
    return datetime.now(UTC)


def this_instant() -> str:
    return _format(time.time_ns() // 1_000_000)


def to_instant(moment: datetime) -> str:
    return _format(round(moment.timestamp() * 1_000_000) // 1000)


def from_instant(instant: str) -> datetime:
    return datetime.fromisoformat(instant)


def _format(milliseconds: int) -> str:
    return f"{_date_and_time(milliseconds // 1000)}.{milliseconds % 1000:03}Z"


# strftime is slow, and a busy server formats the same few seconds over and over.
@lru_cache(maxsize=16)
def _date_and_time(second: int) -> str:
    return datetime.fromtimestamp(second, UTC).strftime("%Y-%m-%dT%H:%M:%S")
