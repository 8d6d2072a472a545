"""Processor time and memory, of a process together with its children."""

import time
from collections.abc import Iterable
from contextlib import suppress

import psutil


class Stopwatch:
    """Runs from when it is made, and tells who used the processor meanwhile."""

    def __init__(self, postgres: psutil.Process, *servers: psutil.Process) -> None:
        self._postgres, self._servers = postgres, servers
        self._before = self._read()
        self._started = time.perf_counter()
        self._own_before = time.process_time()
        self.seconds = 0.0
        self.cpu: dict[str, float] = {}

    def stop(self) -> None:
        self.seconds = time.perf_counter() - self._started
        self.cpu = {"generator": time.process_time() - self._own_before}
        self.cpu |= {who: used - self._before[who] for who, used in self._read().items()}

    def shares(self) -> dict[str, float]:
        return {f"{who} CPU %": 100 * used / self.seconds for who, used in self.cpu.items()}

    def per_roll(self, rolls: int) -> dict[str, float]:
        return {f"{who} µs/roll": 1e6 * self.cpu[who] / rolls for who in ("server", "Postgres")}

    def _read(self) -> dict[str, float]:
        return {"server": _cpu_seconds(self._servers), "Postgres": _cpu_seconds([self._postgres])}


def resident_bytes(process: psutil.Process) -> int:
    return sum(member.memory_info().rss for member in _family(process))


def _cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        for member in _family(process):
            with suppress(psutil.NoSuchProcess):
                used = member.cpu_times()
                total += used.user + used.system + used.children_user + used.children_system
    return total


def _family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]
