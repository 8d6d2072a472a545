"""Prometheus metrics. No label may hold anything that a user chose or that opens a room."""

import os
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path
from typing import Final

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
    multiprocess,
)
from prometheus_client.registry import Collector

from domain.counts import STATISTICS

# prometheus_client reads this as it is imported, and then keeps values in files there.
SHARED_FOLDER_VARIABLE: Final = "PROMETHEUS_MULTIPROC_DIR"

REQUESTS: Final = Counter(
    "bobing_requests", "Requests answered, by route template.", ["method", "route", "status"]
)
REQUEST_SECONDS: Final = Histogram(
    "bobing_request_seconds",
    "Time until a reply begins, by route template. Long polls are left out.",
    ["route"],
    buckets=(0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
PLAY: Final = {
    name: Counter(f"bobing_{name}", f"As `bobing stats` counts {name}.") for name in STATISTICS
}
READY: Final = Gauge(
    "bobing_ready",
    "1 if a roll would commit, by a trial write.",
    multiprocess_mode="livemostrecent",
)
OVERDUE_WORK: Final = Gauge(
    "bobing_overdue_work",
    "Timers, stops and orders that no server has taken up, 5 s after they fell due.",
    multiprocess_mode="livemostrecent",
)
BUILD: Final = Gauge("bobing_build_info", "Always 1.", ["version"], multiprocess_mode="livemax")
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
DROPPED_STREAMS.labels("full")  # From 0, or an alert on its increase would miss the first ones.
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
    registry = CollectorRegistry()
    registry.register(_WorkerProcesses(_live_workers(Path(folder))))
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


class _WorkerProcesses(Collector):
    """The usual `process_*` metrics, which prometheus_client omits when there are several."""

    def __init__(self, pids: Collection[str]) -> None:
        self._pids = pids

    def collect(self) -> Iterable[Metric]:
        merged: dict[str, Metric] = {}
        for pid in self._pids:
            for found in ProcessCollector(pid=partial(str, pid), registry=None).collect():
                metric = merged.setdefault(
                    found.name, Metric(found.name, found.documentation, found.type)
                )
                metric.samples += [x._replace(labels={"pid": pid}) for x in found.samples]
        return merged.values()


def _live_workers(folder: Path) -> set[str]:
    """Return their process ids, and delete the gauges of any that have died."""
    live = set()
    for gauges in folder.glob("gauge_live*.db"):
        pid = gauges.stem.rpartition("_")[2]
        try:
            os.kill(int(pid), 0)
            live.add(pid)
        except ProcessLookupError:
            gauges.unlink(missing_ok=True)
    return live
