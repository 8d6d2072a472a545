"""What is written to a log, and its form as the parameters of `statements.py`."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from domain.log.entries import Record
from infra.keys.idempotency import IdempotencyKey
from infra.keys.log_secret import LogSecret
from infra.news.payloads import News, encode_within_limit
from infra.postgres.tables import NEVER
from infra.store.citations import Citation
from infra.store.due_work import Schedule
from infra.store.kinds import KindName


class Append(Struct, frozen=True):
    """Whole commands' entries, to follow the entry whose hash is `expected_head`."""

    log_id: str
    expected_head: str
    records: Sequence[Record[Any]]
    expires_at: datetime
    key: IdempotencyKey | None
    schedule: Schedule = ()
    signature: str = ""  # with which other processes can trust the entries without reading them
    cites: Sequence[Citation] = ()

    @property
    def news(self) -> News:
        lines = [record.line for record in self.records] if self.signature else []
        return News(self.log_id, self.signature, lines)


class Opening(Struct, frozen=True):
    """A new log."""

    code: str
    secret: LogSecret
    first: Append
    kind: KindName = "room"
    banquet_id: str | None = None


class Deletion(Struct, frozen=True):
    """Marks a banquet's room as deleted, if it is still at this version and hash."""

    log_id: str
    version: int
    expected_head: str

    @property
    def news(self) -> News:
        return News(self.log_id)


def head_rows(
    appends: Sequence[Append], deletions: Sequence[Deletion] = (), *, notify: bool
) -> dict[str, Any]:
    every: list[Append | Deletion] = [*appends, *deletions]
    last = [append.records[-1].entry for append in appends]
    return {
        "move_room_id": [x.log_id for x in every],
        "move_expected_head": [x.expected_head for x in every],
        "move_key": [x.key and x.key.digest for x in appends] + [None] * len(deletions),
        "move_version": [entry.seq for entry in last] + [x.version for x in deletions],
        "move_head": [entry.hash for entry in last] + [x.expected_head for x in deletions],
        "move_expires_at": [x.expires_at for x in appends] + [NEVER] * len(deletions),
        "move_deleted": [False] * len(appends) + [True] * len(deletions),
        "move_news": encode_within_limit([x.news for x in every]) if notify else [],
    }


def new_log_rows(openings: Sequence[Opening]) -> dict[str, Any]:
    last = [opening.first.records[-1].entry for opening in openings]
    return {
        "new_id": [x.first.log_id for x in openings],
        "new_code": [x.code for x in openings],
        "new_secret": [x.secret.key for x in openings],
        "new_version": [entry.seq for entry in last],
        "new_head": [entry.hash for entry in last],
        "new_expires_at": [x.first.expires_at for x in openings],
        "new_kind": [x.kind for x in openings],
        "new_banquet_id": [x.banquet_id for x in openings],
    }


def entry_rows(appends: Sequence[Append]) -> dict[str, Any]:
    """The entries, with their receipts and their due work."""
    records = [(append.log_id, record) for append in appends for record in append.records]
    keyed = [(append, append.key) for append in appends if append.key]
    work = [(append.log_id, *due) for append in appends for due in append.schedule]
    return {
        "work_room_id": [log_id for log_id, _, _ in work],
        "work_kind": [kind for _, kind, _ in work],
        "work_due_at": [due_at for _, _, due_at in work],
        "entry_room_id": [log_id for log_id, _ in records],
        "entry_seq": [record.entry.seq for _, record in records],
        "entry_line": [record.line for _, record in records],
        "receipt_room_id": [append.log_id for append, _ in keyed],
        "receipt_key": [key.digest for _, key in keyed],
        "receipt_fingerprint": [key.fingerprint for _, key in keyed],
        "receipt_first_seq": [append.records[0].entry.seq for append, _ in keyed],
        "receipt_last_seq": [append.records[-1].entry.seq for append, _ in keyed],
    }
