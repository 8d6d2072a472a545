"""A full table under free turns, where everyone throws at the same moment."""

import os
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from typing import Final

import msgspec

from bench import servers
from bench.crowd import together
from bench.result import Result, percentile
from bench.rig import Rig
from bench.servers import Server
from bench.tables import FULL_STOCK, Table, command, require_recorded
from bench.wire import Connection, connected
from domain.room.decide.seats import MAX_PLAYERS

_LAST: Final = "last ms"


async def free_turns(rig: Rig, result: Result) -> None:
    """100 players at one table throw at once, through two processes with their rate limits."""
    first = await servers.bobing(rig, rate_limits="on")
    both = first, await servers.bobing(rig, first.database_url, rate_limits="on")
    tables = [await _throw_at_once(both, result) for _ in range(rig.runs)]
    await require_recorded(first, tables, result)
    result.judge(_LAST, result.median("answered", _LAST), at_most=2000)


async def _throw_at_once(both: Sequence[Server], result: Result) -> Table:
    """Any refusal spoils the run."""
    table, tokens = await _seat_everyone(both[0])
    waits = []

    async def throw(phone: Connection, token: str) -> None:
        entropy = os.urandom(16).hex().encode()
        body = b'{"throws":0,"entropy":"%b"}' % entropy
        reply = await phone.ask(command(f"{table.path}/rolls", body, token))
        waits.append(1000 * (time.perf_counter() - started))
        table.acknowledged.append((msgspec.json.decode(reply.body)["entries"][0]["seq"], entropy))

    async with AsyncExitStack() as stack:
        ports = (both[seat % 2].port for seat in range(len(tokens)))
        phones = [await stack.enter_async_context(connected(port)) for port in ports]
        started = time.perf_counter()
        await together(map(throw, phones, tokens))
    result.record("answered", {_LAST: max(waits), "p50 ms": percentile(waits, 50)})
    return table


async def _seat_everyone(server: Server) -> tuple[Table, list[str]]:
    opening = {
        "players": [f"Guest {number}" for number in range(MAX_PLAYERS)],
        "start": True,
        "who_rolls": "own_seat",
        "prizes": FULL_STOCK,
        "rules": {"free_turns": {"throws_each": 5}},
    }
    async with connected(server.port) as connection:
        reply = await connection.ask(command("/v1/rooms", msgspec.json.encode(opening)))
        room = msgspec.json.decode(reply.body)["room"]
        table, tokens = Table(room["id"], room["code"], turn=0), []
        for player in room["players"]:
            claim = command(f"{table.path}/players/{player['id']}/claim", b"{}")
            tokens.append(msgspec.json.decode((await connection.ask(claim)).body)["token"])
    return table, tokens
