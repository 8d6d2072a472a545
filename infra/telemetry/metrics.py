"""Prometheus metrics. No label may hold anything that a user chose or that opens a room."""

import os
from pathlib import Path
from typing import Final

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

# prometheus_client reads this as it is imported, and then keeps values in files there.
SHARED_FOLDER_VARIABLE: Final = "PROMETHEUS_MULTIPROC_DIR"

REQUESTS: Final = Counter(
    "bobing_requests", "Requests answered, by route template.", ["method", "route", "status"]
)
COMMANDS: Final = Counter(
    "bobing_commands",
    "Commands, by outcome: applied, unchanged, replayed, or the code of the refusal.",
    ["command", "outcome"],
)
APPEND_SECONDS: Final = Histogram(
    "bobing_append_seconds",
    "Time to commit one batch of appends.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 3),
)
CONFLICTS: Final = Counter("bobing_conflicts", "Appends that lost a race and were decided again.")
OPEN_STREAMS: Final = Gauge(
    "bobing_open_streams", "Open streams and long polls.", multiprocess_mode="livesum"
)
DROPPED_STREAMS: Final = Counter(
    "bobing_dropped_streams", "Streams that the server turned away or cut off.", ["reason"]
)
DROPPED_LOG_LINES: Final = Counter(
    "bobing_dropped_log_lines",
    "Log lines dropped because standard error was closed, full or stalled.",
)
LISTENER_UP: Final = Gauge(
    "bobing_listener_up",
    "1 while every worker is listening for the others' appends.",
    multiprocess_mode="livemin",
)
EXPIRED_ROOMS: Final = Counter("bobing_expired_rooms", "Rooms swept away after their expiry.")
CACHED_ROOMS: Final = Gauge("bobing_cached_rooms", "Rooms in memory.", multiprocess_mode="livesum")
CONNECTIONS_IN_USE: Final = Gauge(
    "bobing_database_connections_in_use", "Pooled connections taken.", multiprocess_mode="livesum"
)
TASKS: Final = Gauge("bobing_tasks", "Unfinished asyncio tasks.", multiprocess_mode="livesum")


def render() -> bytes:
    """All workers' metrics, whichever of them is asked."""
    folder = os.environ.get(SHARED_FOLDER_VARIABLE)
    if not folder:
        return generate_latest(REGISTRY)
    _forget_dead_workers(Path(folder))
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _forget_dead_workers(folder: Path) -> None:
    for gauges in folder.glob("gauge_live*.db"):
        try:
            os.kill(int(gauges.stem.rpartition("_")[2]), 0)
        except ProcessLookupError:
            gauges.unlink(missing_ok=True)
