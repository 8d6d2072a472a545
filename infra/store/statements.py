"""The log store's SQL. Each statement is a whole transaction, and one round trip."""

from typing import Any

from sqlalchemy import (
    BindParameter,
    DateTime,
    Insert,
    Integer,
    LargeBinary,
    Select,
    Table,
    TableValuedAlias,
    Text,
    TextClause,
    Uuid,
    any_,
    bindparam,
    delete,
    func,
    insert,
    select,
    text,
    update,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.dialects.postgresql import insert as upsert
from sqlalchemy.sql.selectable import CTE
from sqlalchemy.types import TypeEngine

from infra.postgres.notifications import CHANNEL
from infra.postgres.tables import command_keys, due_work, entries, is_live, opening_keys, rooms

_ID = Uuid(as_uuid=False)


def array_parameter(name: str, of: TypeEngine[Any]) -> BindParameter[Any]:
    return bindparam(name, type_=ARRAY(of, dimensions=1))


def row_parameters(name: str, **columns: TypeEngine[Any]) -> TableValuedAlias:
    """A table passed as one array parameter for each column, called `<name>_<column>`."""
    arrays = [array_parameter(f"{name}_{column}", of) for column, of in columns.items()]
    return func.unnest(*arrays).table_valued(*columns).render_derived(name)


def _insert_for(winners: CTE, table: Table, rows: TableValuedAlias) -> CTE:
    theirs = select(rows).where(rows.c.room_id.in_(select(winners.c.id)))
    return insert(table).from_select(rows.c.keys(), theirs).cte(f"new_{table.name}")


_entry_rows = row_parameters("entry", room_id=_ID, seq=Integer(), line=LargeBinary())
_key_rows = row_parameters(
    "receipt",
    room_id=_ID,
    key=LargeBinary(),
    fingerprint=LargeBinary(),
    first_seq=Integer(),
    last_seq=Integer(),
)
_work_rows = row_parameters("work", room_id=_ID, kind=Text(), due_at=DateTime(timezone=True))
_notify = func.pg_notify(CHANNEL, bindparam("payload", type_=Text))


def _schedule_for(winners: CTE) -> CTE:
    theirs = select(_work_rows).where(_work_rows.c.room_id.in_(select(winners.c.id)))
    adding = upsert(due_work).from_select(_work_rows.c.keys(), theirs)
    return adding.on_conflict_do_update(
        index_elements=due_work.primary_key, set_={"due_at": adding.excluded.due_at}
    ).cte("scheduled")


def _append(*, with_due_work: bool) -> Select[Any, Any]:
    """Append to many rooms at once, and return the ids of those whose guards held."""
    head_updates = row_parameters(
        "move",
        room_id=_ID,
        expected_head=Text(),
        key=LargeBinary(),
        version=Integer(),
        head=Text(),
        expires_at=DateTime(timezone=True),
    )
    earlier_use = select(command_keys.c.last_seq).where(
        command_keys.c.room_id == head_updates.c.room_id, command_keys.c.key == head_updates.c.key
    )
    # The guard is the hash, because a version can recur after a restore. A locked row is skipped
    # and counts as a lost race, because waiting could deadlock two processes' batches.
    locked = (
        select(rooms.c.id, head_updates.c.version, head_updates.c.head, head_updates.c.expires_at)
        .join_from(head_updates, rooms, rooms.c.id == head_updates.c.room_id)
        .where(rooms.c.head == head_updates.c.expected_head, is_live)
        .where(earlier_use.scalar_subquery().is_(None))
        .with_for_update(key_share=True, skip_locked=True, of=rooms)
        .cte("locked")
    )
    moved = (
        update(rooms)
        .where(rooms.c.id == locked.c.id)
        .values(version=locked.c.version, head=locked.c.head, expires_at=locked.c.expires_at)
        .returning(rooms.c.id)
        .cte("moved")
    )
    # One notification for the whole batch: commits that notify all queue for the same lock.
    return select(func.array_agg(moved.c.id.cast(Text)), _notify).add_cte(
        _insert_for(moved, entries, _entry_rows),
        _insert_for(moved, command_keys, _key_rows),
        *([_schedule_for(moved)] if with_due_work else []),
    )


def _create() -> Select[Any]:
    given = ("id", "code", "secret", "version", "head", "expires_at")
    new_room: Insert = insert(rooms).values({name: bindparam(f"room_{name}") for name in given})
    opened = new_room.returning(rooms.c.id).cte("opened")
    return select(opened.c.id).add_cte(
        _insert_for(opened, entries, _entry_rows),
        _insert_for(opened, opening_keys, _key_rows),
        _schedule_for(opened),
    )


def _find_opening() -> Select[*tuple[Any, ...]]:
    this_key = (opening_keys.c.key == bindparam("wanted"), opening_keys.c.room_id == rooms.c.id)
    # A key is remembered for as long as its room lives, and is then free to open another.
    expired_keys = delete(opening_keys).where(*this_key, ~is_live).cte("expired_keys")
    keys = opening_keys.c
    found = select(rooms.c.code, keys.fingerprint, keys.first_seq, keys.last_seq)
    return found.where(*this_key, is_live).add_cte(expired_keys)


APPEND = _append(with_due_work=False)
APPEND_AND_SCHEDULE = _append(with_due_work=True)
CREATE = _create()
FIND_OPENING = _find_opening()

FIND_RECEIPT = select(
    command_keys.c.fingerprint, command_keys.c.first_seq, command_keys.c.last_seq
).where(command_keys.c.room_id == bindparam("room"), command_keys.c.key == bindparam("wanted"))

HEADS = select(
    rooms.c.code,
    rooms.c.id,
    rooms.c.secret,
    rooms.c.version,
    rooms.c.head,
    rooms.c.expires_at,
    rooms.c.deleted_at.is_not(None),
    is_live,
).where(rooms.c.code == any_(array_parameter("codes", Text())))

# As HEADS, but FOR SHARE waits for any append in progress, which would extend the room's life.
# It must not wait for a slow sweep. Only a sweep's lock conflicts with FOR KEY SHARE, so the
# subquery skips just the rooms that are being swept.
_not_being_swept = HEADS.with_only_columns(rooms.c.id).with_for_update(
    read=True, key_share=True, skip_locked=True
)
HEADS_FOR_SHARE = HEADS.where(rooms.c.id.in_(_not_being_swept.correlate(None))).with_for_update(
    read=True
)

_in_range = (
    select(entries.c.seq, entries.c.line)
    .where(entries.c.room_id == bindparam("room"))
    .where(entries.c.seq > bindparam("after"), entries.c.seq <= bindparam("through"))
)
READ = _in_range.order_by(entries.c.seq)

# As READ, but it stops at the entry that reaches `max_bytes`.
_sized = _in_range.add_columns(
    func.sum(func.length(entries.c.line)).over(order_by=entries.c.seq).label("bytes_so_far")
).subquery()
READ_PAGE = (
    select(_sized.c.seq, _sized.c.line)
    .where(_sized.c.bytes_so_far - func.length(_sized.c.line) < bindparam("max_bytes"))
    .order_by(_sized.c.seq)
)

# Idempotent, because it is retried if its acknowledgement is lost.
DELETE = (
    update(rooms)
    .where(rooms.c.id == bindparam("room"), rooms.c.head == bindparam("expected_head"))
    .where(rooms.c.expires_at > func.now())
    .values(deleted_at=func.coalesce(rooms.c.deleted_at, func.now()))
    .returning(_notify)
)


def _trial_write(entry_count: int) -> TextClause:
    """Write to each table that a roll writes to, and delete it all in the same transaction."""
    return text(f"""
        DO $$ DECLARE room uuid := gen_random_uuid(); BEGIN
            SET LOCAL lock_timeout = 1000;
            INSERT INTO rooms VALUES (room, room, '', 0, '', now());
            INSERT INTO entries
                SELECT room, n, repeat('x', 400)::bytea FROM generate_series(1, {entry_count}) n;
            INSERT INTO command_keys VALUES (room, '', '', 0, 0);
            DELETE FROM rooms WHERE id = room;
        END $$
    """)


TRIAL_WRITE = _trial_write(1)
# A small write may still fit into a partly filled page on a full disk. This one needs new pages.
LARGE_TRIAL_WRITE = _trial_write(200)
