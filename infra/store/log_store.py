"""The rooms' logs in Postgres. Every write is conditional, so Postgres decides every race."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any, Final

from msgspec import Struct

from domain.messages import say
from domain.room.entries import Record
from infra import metrics
from infra.errors import Unavailable
from infra.keys.room_secret import RoomSecret
from infra.postgres.batcher import Batcher
from infra.postgres.database import Database, Rejected
from infra.postgres.notifications import MAX_ROOMS, payload_for
from infra.store import statements
from infra.store.due_work import Kind
from infra.store.idempotency import IdempotencyKey, Receipt

# Entries in one read: few enough to replay without a stall.
PAGE: Final = 500
# A page of unusually large entries is cut short. A thousand usual ones fit.
PAGE_BYTES: Final = 512 * 1024

OnPage = Callable[[list[bytes]], None] | None
# For each kind of due work to set: when it is due, or None to cancel it.
Schedule = Sequence[tuple[Kind, datetime | None]]

_HEADS_IN_A_BATCH: Final = 1000
_UNIQUE_VIOLATION: Final = "23505"
_PAUSES_WHILE_IN_DOUBT: Final = (0, 0.05, 0.2, 0.75)


class Head(Struct, frozen=True):
    """A room's row: the version and hash of its last entry, and whether the room is live."""

    code: str
    id: str
    secret: bytes
    version: int
    hash: str
    expires_at: datetime
    deleted: bool
    live: bool

    @property
    def seems_expired(self) -> bool:
        return not (self.live or self.deleted)


class Append(Struct, frozen=True):
    """One command's entries, to follow the entry whose hash is `expected_head`."""

    room_id: str
    expected_head: str
    records: Sequence[Record]
    expires_at: datetime
    key: IdempotencyKey | None
    schedule: Schedule = ()


class LogStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._appends = Batcher(
            self._append_all, max_size=MAX_ROOMS, exclusive=lambda append: append.room_id
        )
        self._heads = Batcher(self._find_heads, max_size=_HEADS_IN_A_BATCH)
        self._last_write_failed = False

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
            with self._recording_write_failure():
                await self._database.execute_with_retry(
                    statements.CREATE, room | _rows_to_insert([opening])
                )
        except Rejected as rejection:
            if rejection.sqlstate != _UNIQUE_VIOLATION:
                raise
            # The conflict may be with our own first attempt, whose acknowledgement was lost.
            return bool(await self.read(opening.room_id, after=0, through=1))
        return True

    async def append(self, append: Append) -> bool:
        """Return True once committed, or False if it wasn't and never will be.

        False means a lost race: the head has moved or is being moved, the room has gone, or the
        idempotency key was used before. Raises Unavailable if the outcome is unknown.
        """
        try:
            return await self._appends.submit(append)
        except Unavailable:
            return await self._resolve_doubt(append)

    async def delete(self, room_id: str, expected_head: str) -> bool:
        """Mark a room as deleted. Return False on a lost race."""
        guard = {"room": room_id, "expected_head": expected_head, "payload": payload_for([room_id])}
        return bool(await self._database.execute_with_retry(statements.DELETE, guard))

    async def try_a_write(self) -> None:
        """Raise Unavailable unless an append would commit now. Nothing is left behind."""
        trial = statements.LARGE_TRIAL_WRITE if self._last_write_failed else statements.TRIAL_WRITE
        with self._recording_write_failure():
            await self._database.execute_with_retry(trial, urgent=True)
        self._last_write_failed = False

    async def head(self, code: str) -> Head | None:
        head = await self._heads.submit(code)
        return await self._head_after_pending_append(head) if head and head.seems_expired else head

    async def heads(self, codes: Sequence[str]) -> AsyncIterator[tuple[str, Head | None]]:
        """Yield the heads of many rooms, leaving out any whose expiry can't be checked now."""
        for start in range(0, len(codes), _HEADS_IN_A_BATCH):
            batch = codes[start : start + _HEADS_IN_A_BATCH]
            for code, head in zip(batch, await self._find_heads(batch, urgent=False), strict=True):
                with suppress(Unavailable):
                    yield (
                        code,
                        await self._head_after_pending_append(head)
                        if head and head.seems_expired
                        else head,
                    )

    async def read(self, room_id: str, *, after: int, through: int) -> list[bytes]:
        """Return whatever entries there are in a range, however large they are."""
        span = {"room": room_id, "after": after, "through": through}
        return [line for _, line in await self._database.execute_with_retry(statements.READ, span)]

    async def read_page(self, room_id: str, *, after: int, through: int) -> list[bytes]:
        """Return the first entries of a range, about PAGE_BYTES at most and with no gaps."""
        span = {"room": room_id, "after": after, "through": through, "max_bytes": PAGE_BYTES}
        rows = await self._database.execute_with_retry(statements.READ_PAGE, span)
        return [line for wanted, (seq, line) in enumerate(rows, after + 1) if seq == wanted]

    async def pages(
        self, room_id: str, *, through: int, on_page: OnPage = None
    ) -> AsyncIterator[list[bytes]]:
        """Read a log from its start, letting other requests run between pages."""
        after = 0
        while after < through:
            last = min(after + PAGE, through)
            lines = await self.read_page(room_id, after=after, through=last)
            if len(lines) < last - after and sum(map(len, lines)) < PAGE_BYTES:
                raise Unavailable(say("The room's log went away while it was being read."))
            if on_page:
                on_page(lines)
            after += len(lines)
            yield lines

    async def find_receipt(self, room_id: str, key: IdempotencyKey) -> Receipt | None:
        wanted = {"room": room_id, "wanted": key.digest}
        rows = await self._database.execute_with_retry(statements.FIND_RECEIPT, wanted)
        return Receipt(*rows[0]) if rows else None

    async def find_opening(self, key: IdempotencyKey) -> tuple[str, Receipt] | None:
        """Return the code of the live room that this key opened, and the opening's receipt."""
        rows = await self._database.execute_with_retry(
            statements.FIND_OPENING, {"wanted": key.digest}
        )
        return (rows[0][0], Receipt(*rows[0][1:])) if rows else None

    async def _resolve_doubt(self, append: Append) -> bool:
        """Find out whether an append committed, after its connection failed.

        It may have committed, or may still. Sending it again is safe, as only one of the two can
        follow the expected head. If ours loses, the log shows whose entries won.
        """
        first = append.records[0]
        seq = first.entry.seq
        for pause in _PAUSES_WHILE_IN_DOUBT:
            await asyncio.sleep(pause)
            # Alone, in case it was another room's append that made the batch fail.
            if await self._append_all([append], urgent=False) == [True]:
                return True
            if stored := await self.read(append.room_id, after=seq - 1, through=seq):
                return stored[0] == first.line and await self._has_receipt_if_keyed(append)
        raise Unavailable(say("It isn't known yet whether that was recorded."))

    async def _has_receipt_if_keyed(self, append: Append) -> bool:
        """Equal bytes don't prove that an entry is ours: two taps in one millisecond are equal."""
        if append.key is None:
            return True
        receipt = await self.find_receipt(append.room_id, append.key)
        return receipt is not None and receipt.first_seq == append.records[0].entry.seq

    async def _append_all(self, appends: Sequence[Append], *, urgent: bool = True) -> list[bool]:
        room_ids = [append.room_id for append in appends]
        parameters = _rows_to_insert(appends) | {
            "move_room_id": room_ids,
            "move_expected_head": [append.expected_head for append in appends],
            "move_key": [append.key and append.key.digest for append in appends],
            "move_version": [append.records[-1].entry.seq for append in appends],
            "move_head": [append.records[-1].entry.hash for append in appends],
            "move_expires_at": [append.expires_at for append in appends],
            "payload": payload_for(room_ids, skip_this_process=True),
        }
        statement = statements.APPEND_AND_SCHEDULE if parameters["work_kind"] else statements.APPEND
        with metrics.APPEND_SECONDS.time(), self._recording_write_failure():
            [(winners, _)] = await self._database.execute(statement, parameters, urgent=urgent)
        won = set(winners or ())
        return [room_id in won for room_id in room_ids]

    async def _find_heads(self, codes: Sequence[str], *, urgent: bool = True) -> list[Head | None]:
        wanted = {"codes": list(set(codes))}
        rows = await self._database.execute_with_retry(statements.HEADS, wanted, urgent=urgent)
        heads = {row["code"]: Head(*row) for row in rows}
        return [heads.get(code) for code in codes]

    async def _head_after_pending_append(self, expired: Head) -> Head:
        """An append that is still committing would extend the room's life, so wait for it."""
        wanted = {"codes": [expired.code]}
        rows = await self._database.execute_with_retry(statements.HEADS_FOR_SHARE, wanted)
        return Head(*rows[0]) if rows else expired

    @contextmanager
    def _recording_write_failure(self) -> Iterator[None]:
        try:
            yield
        except Unavailable:
            self._last_write_failed = True
            raise


def _rows_to_insert(appends: Sequence[Append]) -> dict[str, Any]:
    records = [(append.room_id, record) for append in appends for record in append.records]
    keyed = [(append, append.key) for append in appends if append.key]
    work = [(append.room_id, *due) for append in appends for due in append.schedule]
    return {
        "work_room_id": [room_id for room_id, _, _ in work],
        "work_kind": [kind for _, kind, _ in work],
        "work_due_at": [due_at for _, _, due_at in work],
        "entry_room_id": [room_id for room_id, _ in records],
        "entry_seq": [record.entry.seq for _, record in records],
        "entry_line": [record.line for _, record in records],
        "receipt_room_id": [append.room_id for append, _ in keyed],
        "receipt_key": [key.digest for _, key in keyed],
        "receipt_fingerprint": [key.fingerprint for _, key in keyed],
        "receipt_first_seq": [append.records[0].entry.seq for append, _ in keyed],
        "receipt_last_seq": [append.records[-1].entry.seq for append, _ in keyed],
    }
