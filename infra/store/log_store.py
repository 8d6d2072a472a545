"""The rooms' logs in Postgres, which has the last word on every race."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import Any, Final

from msgspec import Struct

from domain.room.entries import Record
from infra import metrics
from infra.errors import Unavailable
from infra.keys.room_secret import RoomSecret
from infra.postgres.batcher import Batcher
from infra.postgres.database import Database, Rejected
from infra.postgres.notifications import MOST_ROOMS, announce
from infra.store import statements
from infra.store.idempotency import Receipt, Retry

# More than the longest command, and little enough to replay without keeping others waiting.
PAGE: Final = 500

_UNIQUE_VIOLATION: Final = "23505"
_PAUSES_WHILE_IN_DOUBT: Final = (0, 0.05, 0.2, 0.75)


class Head(Struct, frozen=True):
    """A room's row: where its log stands, and whether the room still does."""

    code: str
    id: str
    secret: bytes
    version: int
    hash: str
    expires_at: datetime
    deleted: bool
    live: bool


class Append(Struct, frozen=True):
    """One command's entries, to follow the entry whose hash is `expected_head`."""

    room_id: str
    expected_head: str
    records: Sequence[Record]
    expires_at: datetime
    retry: Retry | None


class LogStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._appends = Batcher(self._append_all, most=MOST_ROOMS)
        self._heads = Batcher(self._find_heads, most=1000)

    async def create(self, code: str, secret: RoomSecret, opening: Append) -> bool:
        """Return False if the code, or the opening's idempotency key, is taken."""
        last = opening.records[-1].entry
        room = {
            "room_id": opening.room_id,
            "room_code": code,
            "room_secret": secret.key,
            "room_version": last.seq,
            "room_head": last.hash,
            "room_expires_at": opening.expires_at,
        }
        try:
            await self._database.query(statements.CREATE, room | _entries_and_receipts([opening]))
        except Rejected as rejection:
            if rejection.sqlstate != _UNIQUE_VIOLATION:
                raise
            # What is in the way may be our own first try, its acknowledgement lost.
            return bool(await self.read(opening.room_id, after=0, through=1))
        return True

    async def append(self, append: Append) -> bool:
        """Return True once committed, or False if it wasn't and never will be.

        False means a lost race: the head has moved or is being moved, the room has gone, or the
        idempotency key was used before. Raises Unavailable if there is no telling.
        """
        try:
            return await self._appends.submit(append)
        except Unavailable:
            return await self._resolve_doubt(append)

    async def delete(self, room_id: str, expected_head: str) -> bool:
        """Close a room for all but the operator. Return False on a lost race."""
        guard = {"room": room_id, "expected_head": expected_head, "news": announce([room_id])}
        return bool(await self._database.query(statements.DELETE, guard))

    def head(self, code: str) -> asyncio.Future[Head | None]:
        return self._heads.submit(code)

    async def read(self, room_id: str, *, after: int, through: int) -> list[bytes]:
        span = {"room": room_id, "after": after, "through": through}
        return [line for (line,) in await self._database.query(statements.READ, span)]

    async def pages(self, room_id: str, *, through: int) -> AsyncIterator[list[bytes]]:
        """Read a log from its start, letting other requests run between pages."""
        for after in range(0, through, PAGE):
            last = min(after + PAGE, through)
            lines = await self.read(room_id, after=after, through=last)
            if len(lines) < last - after:
                raise Unavailable("The room's log went away while it was being read.")
            yield lines

    async def find_receipt(self, room_id: str, retry: Retry) -> Receipt | None:
        wanted = {"room": room_id, "wanted": retry.key}
        rows = await self._database.query(statements.FIND_RECEIPT, wanted)
        return Receipt(*rows[0]) if rows else None

    async def find_opening(self, retry: Retry) -> tuple[str, Receipt] | None:
        """Return the code of the live room that this key opened, and the opening's receipt."""
        rows = await self._database.query(statements.FIND_OPENING, {"wanted": retry.key})
        return (rows[0][0], Receipt(*rows[0][1:])) if rows else None

    async def _resolve_doubt(self, append: Append) -> bool:
        """The first try may have committed, or may yet. Its guard makes a second one harmless."""
        first = append.records[0]
        seq = first.entry.seq
        for pause in _PAUSES_WHILE_IN_DOUBT:
            await asyncio.sleep(pause)
            if await self._appends.submit(append):
                return True
            if in_its_place := await self.read(append.room_id, after=seq - 1, through=seq):
                return in_its_place[0] == first.line and await self._has_receipt_if_keyed(append)
        raise Unavailable("There is no telling yet whether that was recorded.")

    async def _has_receipt_if_keyed(self, append: Append) -> bool:
        """Two phones that tap in the same millisecond make the very same entry."""
        if append.retry is None:
            return True
        receipt = await self.find_receipt(append.room_id, append.retry)
        return receipt is not None and receipt.first_seq == append.records[0].entry.seq

    async def _append_all(self, appends: Sequence[Append]) -> list[bool]:
        room_ids = [append.room_id for append in appends]
        parameters = _entries_and_receipts(appends) | {
            "move_room_id": room_ids,
            "move_expected_head": [append.expected_head for append in appends],
            "move_key": [append.retry and append.retry.key for append in appends],
            "move_version": [append.records[-1].entry.seq for append in appends],
            "move_head": [append.records[-1].entry.hash for append in appends],
            "move_expires_at": [append.expires_at for append in appends],
            "news": announce(room_ids, already_known_here=True),
        }
        with metrics.APPEND_SECONDS.time():
            [(winners, _)] = await self._database.execute(
                statements.APPEND, parameters, urgent=True
            )
        won = set(winners or ())
        return [room_id in won for room_id in room_ids]

    async def _find_heads(self, codes: Sequence[str]) -> list[Head | None]:
        wanted = {"codes": list(set(codes))}
        rows = await self._database.query(statements.HEADS, wanted, urgent=True)
        heads = {row.code: Head(*row) for row in rows}
        if lapsed := [head.code for head in heads.values() if not (head.live or head.deleted)]:
            # Nobody may be told that a room has gone while its last-moment roll is committing.
            wanted = {"codes": lapsed}
            rows = await self._database.query(statements.SETTLED_HEADS, wanted, urgent=True)
            heads |= {row.code: Head(*row) for row in rows}
        return [heads.get(code) for code in codes]


def _entries_and_receipts(appends: Sequence[Append]) -> dict[str, Any]:
    records = [(append.room_id, record) for append in appends for record in append.records]
    keyed = [(append, append.retry) for append in appends if append.retry]
    return {
        "entry_room_id": [room_id for room_id, _ in records],
        "entry_seq": [record.entry.seq for _, record in records],
        "entry_line": [record.line for _, record in records],
        "receipt_room_id": [append.room_id for append, _ in keyed],
        "receipt_key": [retry.key for _, retry in keyed],
        "receipt_fingerprint": [retry.fingerprint for _, retry in keyed],
        "receipt_first_seq": [append.records[0].entry.seq for append, _ in keyed],
        "receipt_last_seq": [append.records[-1].entry.seq for append, _ in keyed],
    }
