"""The log store's SQL. Each statement but LOCK is a whole transaction, and one round trip."""

from typing import Any

from sqlalchemy import (
    Boolean,
    ColumnElement,
    DateTime,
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
    case,
    delete,
    func,
    insert,
    literal_column,
    or_,
    select,
    text,
    union_all,
    update,
)
from sqlalchemy.dialects.postgresql import insert as upsert
from sqlalchemy.sql.selectable import CTE

from infra.news.payloads import ANY_PROCESS, CHANNEL, THIS_PROCESS
from infra.postgres.engine import DriverStatement
from infra.postgres.parameters import array_parameter, row_parameters
from infra.postgres.tables import (
    command_keys,
    due_work,
    entries,
    expires_at,
    is_live,
    of_banquet,
    opening_keys,
    rooms,
)
from infra.store.citations import citations_hold

_ID = Uuid(as_uuid=False)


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


def _schedule_for(winners: CTE) -> CTE:
    theirs = select(_work_rows).where(_work_rows.c.room_id.in_(select(winners.c.id)))
    adding = upsert(due_work).from_select(_work_rows.c.keys(), theirs)
    return adding.on_conflict_do_update(
        index_elements=due_work.primary_key, set_={"due_at": adding.excluded.due_at}
    ).cte("scheduled")


def _lock_heads(*, with_citations: bool = False) -> CTE:
    """Lock the rows of the logs whose guards hold, and give each with its new values."""
    moves = row_parameters(
        "move",
        room_id=_ID,
        expected_head=Text(),
        key=LargeBinary(),
        version=Integer(),
        head=Text(),
        expires_at=DateTime(timezone=True),
        deleted=Boolean(),
        news=Text(),
    )
    earlier_use = select(command_keys.c.last_seq).where(
        command_keys.c.room_id == moves.c.room_id, command_keys.c.key == moves.c.key
    )
    # The guard is the hash, because a version can recur after a restore. A locked row is skipped
    # and counts as a lost race, because waiting could deadlock two processes' batches.
    return (
        select(moves)
        .join_from(moves, rooms, rooms.c.id == moves.c.room_id)
        .where(rooms.c.head == moves.c.expected_head, is_live)
        .where(earlier_use.scalar_subquery().is_(None))
        .where(*[citations_hold(moves.c.room_id)] if with_citations else [])
        .with_for_update(key_share=True, skip_locked=True, of=rooms)
        .cte("locked")
    )


def _move_heads(locked: CTE, *conditions: ColumnElement[bool]) -> CTE:
    return (
        update(rooms)
        .where(rooms.c.id == locked.c.room_id, *conditions)
        .values(
            version=locked.c.version,
            head=locked.c.head,
            expires_at=locked.c.expires_at,
            deleted_at=case((locked.c.deleted, func.now())),
        )
        .returning(rooms.c.id, locked.c.news)
        .cte("moved")
    )


def _open_logs(*conditions: ColumnElement[bool]) -> CTE:
    given = row_parameters(
        "new",
        id=_ID,
        code=Text(),
        secret=LargeBinary(),
        version=Integer(),
        head=Text(),
        expires_at=DateTime(timezone=True),
        kind=Text(),
        banquet_id=_ID,
    )
    opening = insert(rooms).from_select(given.c.keys(), select(given).where(*conditions))
    return opening.returning(rooms.c.id).cte("opened")


def _ids_and_notification(moved: CTE) -> Select[Any, Any]:
    """One notification for them all, as commits that notify all queue for the same lock.

    With no `move_news` there is none.
    """
    news = func.string_agg(moved.c.news, literal_column("''"))
    notify = func.pg_notify(CHANNEL, func.concat(THIS_PROCESS, news))
    return select(func.array_agg(moved.c.id.cast(Text)), case((news.is_not(None), notify)))


def _append(*, plain: bool) -> Select[Any, Any]:
    """Append to many logs at once, and return the ids of those whose guards held.

    A `plain` append has no due work or citations, and so is cheaper.
    """
    moved = _move_heads(_lock_heads(with_citations=not plain))
    return _ids_and_notification(moved).add_cte(
        _insert_for(moved, entries, _entry_rows),
        _insert_for(moved, command_keys, _key_rows),
        *([] if plain else [_schedule_for(moved)]),
    )


def _append_together() -> Select[Any, Any]:
    """Append to some logs and open others, only if every guard holds."""
    locked = _lock_heads()
    held = select(func.count()).select_from(locked).correlate(None).scalar_subquery()
    all_held = held == bindparam("guards", type_=Integer)
    moved, opened = _move_heads(locked, all_held), _open_logs(all_held)
    written = union_all(select(moved.c.id), select(opened.c.id)).cte("written")
    return _ids_and_notification(moved).add_cte(
        _insert_for(written, entries, _entry_rows),
        _insert_for(written, command_keys, _key_rows),
        _schedule_for(written),
    )


def _create() -> Select[Any]:
    opened = _open_logs()
    return select(opened.c.id).add_cte(
        _insert_for(opened, entries, _entry_rows),
        _insert_for(opened, opening_keys, _key_rows),
        _schedule_for(opened),
    )


def _find_opening() -> Select[*tuple[Any, ...]]:
    this_key = (opening_keys.c.key == bindparam("wanted"), opening_keys.c.room_id == rooms.c.id)
    # A key is remembered for as long as its log lives, and is then free to open another.
    expired_keys = delete(opening_keys).where(*this_key, ~is_live).cte("expired_keys")
    keys = opening_keys.c
    found = select(rooms.c.code, keys.fingerprint, keys.first_seq, keys.last_seq)
    return found.where(*this_key, is_live).add_cte(expired_keys)


PLAIN_APPEND = DriverStatement(_append(plain=True))
APPEND = DriverStatement(_append(plain=False))
APPEND_TOGETHER = _append_together()
CREATE = _create()
FIND_OPENING = _find_opening()

# In order, so that two of these can't deadlock. Appends skip locked rows, and try again.
LOCK = (
    select(rooms.c.id)
    .where(rooms.c.id == any_(array_parameter("logs", _ID)))
    .order_by(rooms.c.id)
    .with_for_update(key_share=True)
)

FIND_RECEIPT = select(
    command_keys.c.fingerprint, command_keys.c.first_seq, command_keys.c.last_seq
).where(command_keys.c.room_id == bindparam("log"), command_keys.c.key == bindparam("wanted"))

HEADS = select(
    rooms.c.code,
    rooms.c.id,
    rooms.c.secret,
    rooms.c.version,
    rooms.c.head,
    expires_at,
    rooms.c.deleted_at.is_not(None),
    is_live,
    rooms.c.kind,
    of_banquet("code"),
).where(rooms.c.code == any_(array_parameter("codes", Text())))

# As HEADS, but FOR SHARE waits for any append in progress, which would extend the log's life.
# It must not wait for a slow sweep. Only a sweep's lock conflicts with FOR KEY SHARE, so the
# subquery skips just the logs that are being swept.
_not_being_swept = HEADS.with_only_columns(rooms.c.id).with_for_update(
    read=True, key_share=True, skip_locked=True
)
HEADS_FOR_SHARE = HEADS.where(rooms.c.id.in_(_not_being_swept.correlate(None))).with_for_update(
    read=True
)

_in_range = (
    select(entries.c.seq, entries.c.line)
    .where(entries.c.room_id == bindparam("log"))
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

_guarded = (
    select(rooms.c.id)
    .where(rooms.c.id == bindparam("log"), rooms.c.head == bindparam("expected_head"))
    .where(rooms.c.expires_at > func.now())
    .with_for_update(key_share=True)
    .cte("guarded")
)
_guarded_id = select(_guarded.c.id).scalar_subquery()
# A banquet's rooms go with it. Idempotent, because it is retried if its acknowledgement is lost.
DELETE = (
    update(rooms)
    .where(or_(rooms.c.id == _guarded_id, rooms.c.banquet_id == _guarded_id))
    .values(deleted_at=func.coalesce(rooms.c.deleted_at, func.now()))
    .returning(rooms.c.id, func.pg_notify(CHANNEL, func.concat(f"{ANY_PROCESS} ", rooms.c.id)))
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
