"""Opening a room in a real browser, on a slow network."""

import asyncio
import shutil
import sys
from typing import Final

import msgspec

from bench import servers
from bench.result import Result, Spoiled
from bench.rig import Rig
from bench.tables import open_tables
from bench.wire import HOST, connected

_QUANTITIES: Final = ("requests", "first visit, s", "second visit, s")
_TARGETS: Final = (12, 2, 1)
# More than the page's stream starts with, so that it also has earlier story to read.
_THROWS: Final = 100


async def page(rig: Rig, result: Result) -> None:
    """Until a name shows on the page of a room in mid-game, at 150 ms and 1.6 Mbit/s."""
    if not shutil.which("chromium"):
        raise Spoiled("First install a browser: apt install chromium")
    subjects = [await servers.bobing(rig), *([await servers.baseline(rig)] if rig.baseline else [])]
    for server in subjects:
        [table] = await open_tables(server, 1)
        async with connected(server.port) as connection:
            for _ in range(_THROWS):
                await table.roll(connection)
        for _ in range(rig.runs):
            url = f"http://{HOST}:{server.port}/r/{table.code}"
            browser = await asyncio.create_subprocess_exec(
                sys.executable, "-m", "bench.browser", url, stdout=asyncio.subprocess.PIPE
            )
            printed = (await browser.communicate())[0]
            if browser.returncode:
                raise Spoiled("The page did not open.")
            result.record(
                server.name, dict(zip(_QUANTITIES, msgspec.json.decode(printed), strict=True))
            )
    for quantity, target in zip(_QUANTITIES, _TARGETS, strict=True):
        result.judge(quantity, result.median("bobing", quantity), at_most=target)
