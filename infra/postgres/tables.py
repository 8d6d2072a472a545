"""The schema. Its migrations, and the triggers that keep entries unchanged, are in alembic/."""

from datetime import UTC, datetime
from typing import Any, Final

from sqlalchemy import (
    Column,
    ColumnElement,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    Uuid,
    and_,
    case,
    func,
    select,
)

metadata = MetaData()


def _room_id(**options: Any) -> Column[str]:
    return Column("room_id", ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False, **options)


def _receipt() -> tuple[Column[Any], ...]:
    """The columns that a retry needs. The reply itself is rebuilt from the log."""
    return (
        Column("key", LargeBinary, primary_key=True),
        Column("fingerprint", LargeBinary, nullable=False),
        Column("first_seq", Integer, nullable=False),
        Column("last_seq", Integer, nullable=False),
    )


# A row for each log, whether a room's or a banquet's.
# expires_at has no index on purpose. Every append changes it, and an index would turn each
# in-page update into three index writes, to save a scan once a minute.
rooms = Table(
    "rooms",
    metadata,
    Column("id", Uuid(as_uuid=False), primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("secret", LargeBinary, nullable=False),
    Column("version", Integer, nullable=False),
    Column("head", Text, nullable=False),
    Column("expires_at", DateTime(timezone=True), nullable=False),
    Column("deleted_at", DateTime(timezone=True)),
    Column("held_until", DateTime(timezone=True)),
    Column("kind", Text, nullable=False, server_default="room"),
    Column("banquet_id", ForeignKey("rooms.id", ondelete="CASCADE")),
)
Index("rooms_of_a_banquet", rooms.c.banquet_id, postgresql_where=rooms.c.banquet_id.is_not(None))

# The `expires_at` of a banquet's room, so that no sweep finds it due, not even an older server's.
# It expires when its banquet does, and is deleted with the banquet's row.
NEVER: Final = datetime(9999, 1, 1, tzinfo=UTC)

# `line` is the entry's exact bytes. jsonb would reorder and respace what the hashes cover.
entries = Table(
    "entries",
    metadata,
    _room_id(primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("line", LargeBinary, nullable=False),
)

command_keys = Table("command_keys", metadata, _room_id(primary_key=True), *_receipt())

# Separate from command_keys because a retry of an opening doesn't yet know its room.
opening_keys = Table("opening_keys", metadata, _room_id(index=True), *_receipt())

# `due_at` is NULL while a room has no work of that kind.
due_work = Table(
    "due_work",
    metadata,
    _room_id(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("due_at", DateTime(timezone=True), index=True),
)

# Each process's open streams. `players` has their ids, with spaces between. It is unlogged, as the
# processes write it again within seconds if a crash empties it.
presence = Table(
    "presence",
    metadata,
    _room_id(primary_key=True),
    Column("process", Text, primary_key=True),
    Column("players", Text, nullable=False),
    Column("screens", Integer, nullable=False),
    Column("seen_at", DateTime(timezone=True), nullable=False),
    prefixes=["UNLOGGED"],
)

# `private_key` is set on one row at most: the key made for an operator who gave none.
signing_keys = Table(
    "signing_keys",
    metadata,
    Column("public_key", LargeBinary, primary_key=True),
    Column("private_key", LargeBinary),
    Column("added_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
)
Index(
    "signing_keys_one_private",
    signing_keys.c.private_key.is_not(None),
    unique=True,
    postgresql_where=signing_keys.c.private_key.is_not(None),
)

_banquet = rooms.alias("banquet")


def of_banquet(name: str, otherwise: ColumnElement[Any] | None = None) -> ColumnElement[Any]:
    """A column of the row of a room's banquet. A room that has none doesn't pay for the look-up."""
    its_banquet = select(_banquet.c[name]).where(_banquet.c.id == rooms.c.banquet_id)
    found = its_banquet.correlate(rooms).scalar_subquery()
    return case((rooms.c.banquet_id.is_not(None), found), else_=otherwise)


expires_at = of_banquet("expires_at", otherwise=rooms.c.expires_at)

# Uses Postgres's clock, so that all processes agree. now() would be the time that the statement
# started, and a delayed append could then revive a room that others had already seen expire.
is_live = and_(rooms.c.deleted_at.is_(None), expires_at > func.clock_timestamp())
