"""Arithmetic on the instants that a log records. Nothing here reads a clock."""

from datetime import datetime, timedelta
from typing import Final

_LAST_INSTANT: Final = "9999-12-31T23:59:59.999Z"


def add_seconds(instant: str, seconds: int) -> str:
    try:
        later = datetime.fromisoformat(instant[:-1]) + timedelta(seconds=seconds)
    except OverflowError:
        return _LAST_INSTANT
    return f"{later.isoformat(timespec='milliseconds')}Z"


def end_of_day(day: str) -> str:
    """Return when a date is over in the last time zone, UTC-12. Raises ValueError."""
    return add_seconds(f"{day}T00:00:00.000Z", 36 * 3600)
