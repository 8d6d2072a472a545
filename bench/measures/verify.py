"""Verifying the largest banquet's export, beside another build."""

import asyncio
import secrets
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Final

import psutil

from bench.played_banquets import played_banquet
from bench.result import Result, Spoiled
from bench.rig import Rig
from bench.servers import BOBING
from bench.usage import resident_bytes
from infra.keys.seals import public_key

_OURS: Final = "Bobing"
_OTHER: Final = "the other build"


async def verify(rig: Rig, result: Result) -> None:
    """`bobing verify` on 200 tables of ten, each of which played a whole game."""
    key, file = secrets.token_bytes(32), rig.folder / "banquet.jsonl"
    file.write_bytes(played_banquet(rig.size(200, quick=4), key))
    builds = {_OURS: Path(BOBING)} | ({_OTHER: rig.baseline} if rig.baseline else {})
    for _ in range(rig.runs):
        for subject, command in builds.items():
            result.record(subject, await _run(command, file, public_key(key).hex()))
    result.judge("MiB", result.median(_OURS, "MiB"), at_most=400)
    if rig.baseline:
        result.compare("seconds", _OURS, _OTHER, at_most=0.5)
    result.notes.append("MiB is the peak of the resident memory of all its processes together.")


async def _run(command: Path, file: Path, key: str) -> dict[str, float]:
    started, peak = time.perf_counter(), 0
    running = await asyncio.create_subprocess_exec(
        command, "verify", file, "--key", key, stdout=subprocess.DEVNULL
    )
    finished = asyncio.create_task(running.wait())
    while not finished.done():
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, resident_bytes(psutil.Process(running.pid)))
        await asyncio.wait([finished], timeout=0.1)
    if running.returncode:
        raise Spoiled(f"{command} verify exited {running.returncode}.")
    return {"seconds": time.perf_counter() - started, "MiB": peak / 2**20}
