"""Time, and its form in the log."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)


def to_instant(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def from_instant(instant: str) -> datetime:
    return datetime.fromisoformat(instant)
