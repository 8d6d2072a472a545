"""Logs in Postgres. Every write is conditional, so Postgres decides every race."""

import asyncio
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Collection,
    Iterable,
    Iterator,
    Sequence,
)
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import datetime
from typing import Final

from msgspec import Struct

from domain.messages import say
from infra.errors import Unavailable, UnreadableLog
from infra.keys.idempotency import IdempotencyKey, Receipt
from infra.news.payloads import (
    ANY_PROCESS,
    CHANNEL,
    MAX_IDS_PER_PAYLOAD,
    THIS_PROCESS,
    News,
    Publish,
)
from infra.postgres.batcher import Batcher
from infra.postgres.database import Database
from infra.postgres.faults import Rejected
from infra.postgres.transaction import Transaction
from infra.store import statements
from infra.store.appends import Append, Deletion, Opening, entry_rows, head_rows, new_log_rows
from infra.store.citations import citation_rows
from infra.store.kinds import KindName
from infra.telemetry import metrics

# Entries in one read: few enough to replay without a stall.
PAGE: Final = 500
# A page of unusually large entries is cut short. A thousand usual ones fit.
PAGE_BYTES: Final = 512 * 1024

OnPage = Callable[[list[bytes]], None]

_HEADS_IN_A_BATCH: Final = 1000
_UNIQUE_VIOLATION: Final = "23505"
_PAUSES_WHILE_IN_DOUBT: Final = (0, 0.05, 0.2, 0.75)


class Head(Struct, frozen=True):
    """A log's row: the version and hash of its last entry, and whether it is live."""

    code: str
    id: str
    secret: bytes
    version: int
    hash: str
    expires_at: datetime
    deleted: bool
    live: bool
    kind: KindName
    banquet_code: str | None  # for a banquet's room, whose `expires_at` is then the banquet's

    @property
    def seems_expired(self) -> bool:
        return not (self.live or self.deleted)


class LogStore:
    def __init__(self, database: Database, publish: Publish | None = None) -> None:
        """Given `publish`, appends are announced with it once committed, and don't notify."""
        self._database = database
        self._publish = publish
        self._appends = Batcher(
            self._append_all, max_size=MAX_IDS_PER_PAYLOAD, exclusive=lambda append: append.log_id
        )
        self._heads = Batcher(self._find_heads, max_size=_HEADS_IN_A_BATCH)
        self._barriers = Batcher(self._write_once_for_all, max_size=_HEADS_IN_A_BATCH)
        self._last_write_failed = False

    async def create(self, *openings: Opening) -> bool:
        """Open all the logs or, if a code or an idempotency key is taken, return False."""
        rows = new_log_rows(openings) | entry_rows([opening.first for opening in openings])
        try:
            with self._recording_write_failure():
                await self._database.write_with_retry(statements.CREATE, rows)
        except Rejected as rejection:
            if rejection.sqlstate != _UNIQUE_VIOLATION:
                raise
            # The conflict may be with our own first attempt, whose acknowledgement was lost.
            if not await self.read(openings[0].first.log_id, after=0, through=1):
                return False
            await self.wait_until_durable()
        return True

    async def append(self, append: Append) -> bool:
        """Return True once committed, or False if it wasn't and never will be.

        False means a lost race: the head has moved or is being moved, the log or a cited entry has
        gone, or the idempotency key was used before. Raises Unavailable if the outcome is unknown.
        """
        try:
            return await self._appends.submit(append)
        except Unavailable:
            # Alone, in case it was another log's append that made the batch fail.
            return await self._resolve_doubt(append, lambda: self._append_alone(append))

    @asynccontextmanager
    async def locking(self, log_ids: Collection[str]) -> AsyncIterator[Transaction]:
        """Hold off all appends to these logs, except an `append_together` in this transaction."""
        async with self._database.transaction() as transaction:
            await transaction.execute(statements.LOCK, {"logs": list(log_ids)})
            yield transaction

    async def append_together(
        self,
        appends: Sequence[Append],
        openings: Sequence[Opening],
        deletions: Sequence[Deletion],
        transaction: Transaction | None = None,
    ) -> bool:
        """As `append`, for changes to several logs that must all be committed, or none."""
        rows = head_rows(appends, deletions, notify=not self._publish) | new_log_rows(openings)
        rows |= entry_rows([*appends, *(opening.first for opening in openings)])
        changed: list[Append | Deletion] = [*appends, *deletions]
        rows["guards"] = len(changed)

        async def attempt(within: Transaction | None = None) -> bool:
            execute = within.execute_and_commit if within else self._database.write
            try:
                with self._recording_write_failure():
                    [(winners, _)] = await execute(statements.APPEND_TOGETHER, rows)
            except Rejected as rejection:
                if rejection.sqlstate != _UNIQUE_VIOLATION:
                    raise
                return False  # A new room's code is taken.
            if winners:
                self.announce(x.news for x in changed)
            return bool(winners)

        try:
            return await attempt(transaction)
        except Unavailable:
            return await self._resolve_doubt(appends[0], attempt)

    async def delete(self, log_id: str, expected_head: str) -> bool:
        """Mark a room as deleted, or a banquet and its rooms. Return False on a lost race."""
        guard = {"log": log_id, "expected_head": expected_head}
        deleted = await self._database.write_with_retry(statements.DELETE, guard)
        # To this process too, which may be watching a deleted banquet's rooms.
        self.announce((News(log_id) for log_id, _ in deleted), ANY_PROCESS)
        return bool(deleted)

    def announce(self, committed: Iterable[News], sender: str = THIS_PROCESS) -> None:
        """Publish on the bus, if there is one. Otherwise the statement has notified."""
        if self._publish:
            self._publish(CHANNEL, sender, committed)

    async def try_a_write(self) -> None:
        """Raise Unavailable unless an append would commit now. Nothing is left behind."""
        trial = statements.LARGE_TRIAL_WRITE if self._last_write_failed else statements.TRIAL_WRITE
        with self._recording_write_failure():
            await self._database.write_with_retry(trial, urgent=True)
        self._last_write_failed = False

    async def wait_until_durable(self) -> None:
        """Return once all that can be read now would survive a failover, or raise Unavailable.

        If Postgres restarts while a commit waits for a synchronous standby, that commit becomes
        visible although no standby has it. A later write's own wait covers it.
        """
        await self._barriers.submit(None)

    async def head(self, code: str) -> Head | None:
        head = await self._heads.submit(code)
        return await self._head_after_pending_append(head) if head and head.seems_expired else head

    async def heads(self, codes: Sequence[str]) -> AsyncIterator[tuple[str, Head | None]]:
        """Yield the heads of many logs, leaving out any whose expiry can't be checked now."""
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

    async def read(self, log_id: str, *, after: int, through: int) -> list[bytes]:
        """Return whatever entries there are in a range, however large they are."""
        span = {"log": log_id, "after": after, "through": through}
        return [line for _, line in await self._database.read(statements.READ, span)]

    async def read_page(self, log_id: str, *, after: int, through: int) -> list[bytes]:
        """Return the first entries of a range, about PAGE_BYTES at most and with no gaps."""
        span = {"log": log_id, "after": after, "through": through, "max_bytes": PAGE_BYTES}
        rows = await self._database.read(statements.READ_PAGE, span)
        return [line for wanted, (seq, line) in enumerate(rows, after + 1) if seq == wanted]

    async def pages(
        self, log_id: str, *, through: int, on_page: OnPage | None = None
    ) -> AsyncIterator[list[bytes]]:
        """Read a log from its start, letting other requests run between pages."""
        after = 0
        while after < through:
            last = min(after + PAGE, through)
            lines = await self.read_page(log_id, after=after, through=last)
            if len(lines) < last - after and sum(map(len, lines)) < PAGE_BYTES:
                raise UnreadableLog(say("The log went away while it was being read."))
            if on_page:
                on_page(lines)
            after += len(lines)
            yield lines

    async def find_receipt(self, log_id: str, key: IdempotencyKey) -> Receipt | None:
        wanted = {"log": log_id, "wanted": key.digest}
        rows = await self._database.read(statements.FIND_RECEIPT, wanted)
        return Receipt(*rows[0]) if rows else None

    async def find_opening(self, key: IdempotencyKey) -> tuple[str, Receipt] | None:
        """Return the code of the live log that this key opened, and the opening's receipt."""
        rows = await self._database.write_with_retry(
            statements.FIND_OPENING, {"wanted": key.digest}
        )
        return (rows[0][0], Receipt(*rows[0][1:])) if rows else None

    async def _resolve_doubt(self, append: Append, resend: Callable[[], Awaitable[bool]]) -> bool:
        """Find out whether an append committed, after its connection failed.

        It may have committed, or may still. Sending it again is safe, as only one of the two can
        follow the expected head. If ours loses, the log shows whose entries won.
        """
        first = append.records[0]
        seq = first.entry.seq
        for pause in _PAUSES_WHILE_IN_DOUBT:
            await asyncio.sleep(pause)
            if await resend():
                return True
            if stored := await self.read(append.log_id, after=seq - 1, through=seq):
                self.announce([News(append.log_id)])
                await self.wait_until_durable()
                return stored[0] == first.line and await self._has_receipt_if_keyed(append)
        raise Unavailable(say("It isn't known yet whether that was recorded."))

    async def _has_receipt_if_keyed(self, append: Append) -> bool:
        """Equal bytes don't prove that an entry is ours: two taps in one millisecond are equal."""
        if append.key is None:
            return True
        receipt = await self.find_receipt(append.log_id, append.key)
        return receipt is not None and receipt.first_seq == append.records[0].entry.seq

    async def _write_once_for_all(self, waiting: Sequence[None]) -> Sequence[None]:
        await self.try_a_write()
        return waiting

    async def _append_alone(self, append: Append) -> bool:
        [won] = await self._append_all([append], urgent=False)
        return won

    async def _append_all(self, appends: Sequence[Append], *, urgent: bool = True) -> list[bool]:
        parameters = head_rows(appends, notify=not self._publish) | entry_rows(appends)
        statement = statements.PLAIN_APPEND
        if any(append.schedule or append.cites for append in appends):
            statement = statements.APPEND
            parameters |= citation_rows((append.log_id, append.cites) for append in appends)
        with metrics.APPEND_SECONDS.time(), self._recording_write_failure():
            [(winners, _)] = await self._database.write(statement, parameters, urgent=urgent)
        won = set(winners or ())
        self.announce(append.news for append in appends if append.log_id in won)
        return [append.log_id in won for append in appends]

    async def _find_heads(self, codes: Sequence[str], *, urgent: bool = True) -> list[Head | None]:
        wanted = {"codes": list(set(codes))}
        rows = await self._database.read(statements.HEADS, wanted, urgent=urgent)
        heads = {row.code: Head(*row) for row in rows}
        return [heads.get(code) for code in codes]

    async def _head_after_pending_append(self, expired: Head) -> Head:
        """An append that is still committing would extend the log's life, so wait for it."""
        if expired.banquet_code:
            await self.head(expired.banquet_code)
        wanted = {"codes": [expired.code]}
        rows = await self._database.read(statements.HEADS_FOR_SHARE, wanted)
        return Head(*rows[0]) if rows else expired

    @contextmanager
    def _recording_write_failure(self) -> Iterator[None]:
        try:
            yield
        except Unavailable:
            self._last_write_failed = True
            raise
