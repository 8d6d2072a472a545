"""Throughput, beside another event-sourcing stack and a route that does nothing."""

import re
import shutil
import subprocess
import time
from itertools import cycle, islice
from typing import Final

from msgspec import Raw
from msgspec.json import encode as encode_json

from api.v1.rooms.views import Reply, view_room
from bench import servers
from bench.played_rooms import endless_game
from bench.result import Result, Spoiled
from bench.rig import Rig
from bench.rolling import CONNECTIONS, RATE, roll_each, roll_for
from bench.tables import FULL_STOCK, Table, open_tables, require_recorded
from bench.wire import HOST
from infra import clock
from infra.keys.codes import new_code
from infra.keys.log_secret import LogSecret
from infra.live.live_log import StateWithMetadata

_BY_WRK: Final = "ceiling, by wrk"
_GAME_ALONE: Final = "the game alone"
_CPU: Final = "server µs/roll"


async def rolls(rig: Rig, result: Result) -> None:
    """Rolls a second, from 64 connections over 1,000 rooms."""
    rooms, seconds = rig.size(1000, quick=CONNECTIONS), rig.size(4, quick=1)
    ours, granian = await servers.bobing(rig), await servers.bobing_on_granian(rig)
    peer, ceiling = await servers.eventsourcing(rig), await servers.ceiling(rig)
    recording = [ours, granian, peer]
    if rig.baseline:
        recording.insert(1, await servers.baseline(rig))
    tables = {server: await open_tables(server, rooms) for server in recording}
    tables[ceiling] = [Table("", new_code(), 1) for _ in range(rooms)]
    for server, its_tables in tables.items():
        await roll_each(rig, server, its_tables, 1)  # Fills caches and pools.

    wrk = shutil.which("wrk")
    for _ in range(rig.runs):
        for server, its_tables in tables.items():
            result.record(server.name, await roll_for(rig, server, its_tables, seconds))
        if wrk:
            result.record(_BY_WRK, {RATE: _rate_by_wrk(rig, wrk, ceiling.port, seconds)})
        result.record(_GAME_ALONE, {_CPU: _cost_of_the_game_alone(rooms)})

    for server in recording:
        await require_recorded(server, tables[server], result)
    result.compare(RATE, ours.name, peer.name, at_least=10)
    result.compare(RATE, ours.name, ceiling.name, at_least=0.3)
    result.compare(RATE, granian.name, ours.name)
    if rig.baseline:
        result.compare(RATE, ours.name, servers.BASELINE)
    if wrk:
        result.compare(RATE, ceiling.name, _BY_WRK)
    result.compare(_CPU, _GAME_ALONE, ceiling.name)


def _cost_of_the_game_alone(rooms: int) -> float:
    """Dice, rules, hashes and the reply's bytes in a bare loop: what no plumbing can save."""
    games = [endless_game(LogSecret(), FULL_STOCK) for _ in range(rooms)]
    for game in games:
        next(game)
    count, code, expires_at, started = rooms * 10, new_code(), clock.now(), time.process_time()
    for room, records in map(next, islice(cycle(games), count)):
        entries = [Raw(record.line) for record in records]
        encode_json(
            Reply(
                view_room(StateWithMetadata(room, code, expires_at, lambda _: "")),
                entries,
                None,
                None,
                None,
            )
        )
    return (time.process_time() - started) / count * 1e6


def _rate_by_wrk(rig: Rig, wrk: str, port: int, seconds: int) -> float:
    """The same request from a generator in C shows whether ours holds the servers back."""
    message = Table("", new_code(), 1).roll_request(b"0" * 32)
    script = rig.folder / "roll.lua"
    script.write_text(
        f"local message = string.char({','.join(map(str, message))})\n"
        "request = function() return message end\n"
    )
    options = f"--threads 1 --connections {CONNECTIONS} --duration {seconds}".split()
    command = [wrk, *options, "--script", str(script), f"http://{HOST}:{port}"]
    run = subprocess.run(command, capture_output=True, text=True)
    rate = re.search(r"Requests/sec:\s*([\d.]+)", run.stdout)
    if not rate or "Non-2xx" in run.stdout:
        raise Spoiled(f"wrk failed: {run.stdout}{run.stderr}")
    return float(rate[1])
