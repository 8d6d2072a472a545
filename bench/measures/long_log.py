"""Whether reading a whole log takes time in proportion to its length."""

import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Final

import msgspec

from bench import servers
from bench.played_rooms import USUAL_LOG, played_rooms
from bench.result import Result, Spoiled
from bench.rig import Rig
from bench.servers import BOBING
from bench.tables import Table
from bench.usage import Stopwatch
from bench.wire import Connection, connected
from domain.room.audit import Auditor
from domain.room.entries import read_record

_LENGTHS: Final = {"usual": USUAL_LOG, "ten times": 10 * USUAL_LOG}


async def long_log(rig: Rig, result: Result) -> None:
    """Loading a cold room, export and verify, at ten times the usual log against the usual."""
    each_run = rig.size(7, quick=1)
    url = await rig.new_database()
    unseen = {
        subject: await played_rooms(url, 1 + each_run * rig.runs, entries=entries)
        for subject, entries in _LENGTHS.items()
    }
    server = await servers.bobing(rig, url)
    file = rig.folder / "export.jsonl"
    async with connected(server.port) as connection:
        for tables in unseen.values():
            await _load_and_export(connection, tables.pop(), file)  # A warm-up.
        key = msgspec.json.decode((await connection.get("/v1/keys")).body)["keys"][0]

        for _ in range(rig.runs):
            for subject, tables in unseen.items():
                watch = Stopwatch(rig.postgres, server.process)
                times = [
                    await _load_and_export(connection, tables.pop(), file) for _ in range(each_run)
                ]
                watch.stop()
                load, export = map(statistics.median, zip(*times, strict=True))
                verify, audit = _ms(lambda: _verify(file, key)), _ms(lambda: _audit(file))
                run = {"load ms": load, "export ms": export, "verify ms": verify, "audit ms": audit}
                result.record(subject, run | watch.shares())

    for quantity in ("load ms", "export ms", "verify ms", "audit ms"):
        result.compare(quantity, "ten times", "usual", at_most=12)
    result.notes.append("verify is the whole command; audit is its replay alone, with no start-up.")


async def _load_and_export(connection: Connection, table: Table, file: Path) -> tuple[float, float]:
    started = time.perf_counter()
    await connection.get(table.path)
    loaded = time.perf_counter()
    reply = await connection.get(f"{table.path}/export")
    exported = time.perf_counter()
    _save(reply.body, table, file)
    return 1000 * (loaded - started), 1000 * (exported - loaded)


def _save(export: bytes, table: Table, file: Path) -> None:
    if (lines := len(export.splitlines())) != table.turn + 1:
        raise Spoiled(f"The export of {table.turn:,} entries and a seal has {lines:,} lines.")
    file.write_bytes(export)


def _verify(file: Path, key: str) -> None:
    run = subprocess.run([BOBING, "verify", file, "--key", key], capture_output=True, text=True)
    if run.returncode:
        raise Spoiled(f"bobing verify exited {run.returncode}: {run.stdout}{run.stderr}")


def _audit(file: Path) -> None:
    auditor = Auditor()
    for line in file.read_bytes().splitlines()[:-1]:
        auditor.check(read_record(line))
    auditor.finish()


def _ms(work: Callable[[], None]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)
