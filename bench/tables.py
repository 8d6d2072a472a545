"""A room as the generator knows it: how to roll there, and which rolls were acknowledged."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

import msgspec

from bench.crowd import together
from bench.databases import connect
from bench.result import Result, Spoiled
from bench.servers import Server
from bench.wire import Connection, Reply, connected, request
from domain.rules.prizes import LOWER_PRIZES, MAX_STOCK

PLAYERS: Final = ("Mei", "Ming", "Hui", "Jun", "Lan", "Wei", "Xin", "Yan")

# So that no game ends in a run. Every win is then an award to write, as early in a real game.
FULL_STOCK: Final = {prize: {"count": MAX_STOCK} for prize in LOWER_PRIZES}

_TURN: Final = b'"turn":{"id":'
_OPENERS: Final = 8

_COUNT_RECORDED: Final = """
    SELECT count(*) FROM unnest($1::uuid[], $2::int[], $3::bytea[]) AS roll (room, seq, entropy)
    JOIN {} ON ({}, {}) = (roll.room, roll.seq) AND position(roll.entropy IN {}) > 0
"""
_IN_OUR_LOGS: Final = _COUNT_RECORDED.format("entries", "room_id", "entries.seq", "line")
_IN_THE_PEERS: Final = _COUNT_RECORDED.format(
    "rooms_events", "originator_id", "originator_version", "state"
)


@dataclass(slots=True)
class Table:
    id: str
    code: str
    turn: int  # Also the room's version, as a roll ends by handing on the turn.
    acknowledged: list[tuple[int, bytes]] = field(default_factory=list)  # seq and entropy
    host_token: str = ""

    @property
    def path(self) -> str:
        return f"/v1/rooms/{self.code}"

    def roll_request(self, entropy: bytes) -> bytes:
        body = b'{"turn":%d,"entropy":"%b"}' % (self.turn, entropy)
        return command(f"{self.path}/rolls", body)

    async def roll(self, connection: Connection) -> Reply:
        entropy = os.urandom(16).hex().encode()
        reply = await connection.ask(self.roll_request(entropy))
        body = reply.body
        if (found := body.find(_TURN)) < 0:
            raise Spoiled(f"A roll's reply gives nobody the turn: {body[:300]!r}")
        start = found + len(_TURN)
        self.acknowledged.append((self.turn + 1, entropy))
        self.turn = int(body[start : body.index(b",", start)])
        return reply


async def open_tables(server: Server, count: int, **opening: object) -> list[Table]:
    body = msgspec.json.encode({"players": PLAYERS, "start": True, "prizes": FULL_STOCK} | opening)
    tables, wanted = [], iter(range(count))

    async def keep_opening() -> None:
        async with connected(server.port) as connection:
            for _ in wanted:
                reply = await connection.ask(command("/v1/rooms", body))
                opened = msgspec.json.decode(reply.body)
                room, token = opened["room"], opened.get("token", "")  # The peer issues none.
                tables.append(Table(room["id"], room["code"], room["turn"]["id"], host_token=token))

    await together(keep_opening() for _ in range(_OPENERS))
    return tables


async def require_recorded(server: Server, tables: Sequence[Table], result: Result) -> None:
    """Look for every acknowledged roll in Postgres, at its seq and with its entropy."""
    rolls = [(table.id, *roll) for table in tables for roll in table.acknowledged]
    query = _IN_THE_PEERS if server.name == "eventsourcing" else _IN_OUR_LOGS
    async with connect(server.database_url) as database:
        found = await database.fetchval(query, *zip(*rolls, strict=True))
    if found != len(rolls):
        raise Spoiled(f"{server.name} acknowledged {len(rolls):,} rolls, and logged {found:,}.")
    result.notes.append(
        f"{server.name}: no error, and all {found:,} acknowledged rolls are logged."
    )


def command(path: str, body: bytes, token: str = "") -> bytes:
    headers = f"content-type: application/json\r\nidempotency-key: {os.urandom(18).hex()}\r\n"
    if token:
        headers += f"authorization: Bearer {token}\r\n"
    return request("POST", path, body, headers)
