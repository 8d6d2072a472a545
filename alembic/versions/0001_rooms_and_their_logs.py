"""Rooms and their logs"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        sa.Column("secret", sa.LargeBinary, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("head", sa.Text, nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("deleted_at", sa.DateTime(timezone=True)),
        sa.Column("held_until", sa.DateTime(timezone=True)),
    )
    # Every append updates a room's row. Spare space lets the new version stay on its page.
    op.execute("ALTER TABLE rooms SET (fillfactor = 50)")
    op.create_table(
        "entries",
        _room_id(primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("line", sa.LargeBinary, nullable=False),
    )
    op.create_table("command_keys", _room_id(primary_key=True), *_receipt())
    op.create_table("opening_keys", _room_id(index=True), *_receipt())
    op.create_table(
        "signing_keys",
        sa.Column("public_key", sa.LargeBinary, primary_key=True),
        sa.Column("private_key", sa.LargeBinary),
        sa.Column(
            "added_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()
        ),
    )
    op.create_index(
        "signing_keys_one_private",
        "signing_keys",
        [sa.text("(private_key IS NOT NULL)")],
        unique=True,
        postgresql_where=sa.text("private_key IS NOT NULL"),
    )
    _make_entries_append_only()


def downgrade() -> None:
    for table in ("signing_keys", "opening_keys", "command_keys", "entries", "rooms"):
        op.drop_table(table)
    op.execute("DROP FUNCTION refuse_to_alter_entries, refuse_to_shorten_a_log")


def _room_id(**options: Any) -> sa.Column[Any]:
    room = sa.ForeignKey("rooms.id", ondelete="CASCADE")
    return sa.Column("room_id", sa.Uuid, room, nullable=False, **options)


def _receipt() -> list[sa.Column[Any]]:
    return [
        sa.Column("key", sa.LargeBinary, primary_key=True),
        sa.Column("fingerprint", sa.LargeBinary, nullable=False),
        sa.Column("first_seq", sa.Integer, nullable=False),
        sa.Column("last_seq", sa.Integer, nullable=False),
    ]


def _make_entries_append_only() -> None:
    op.execute("""
        CREATE FUNCTION refuse_to_alter_entries() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            RAISE EXCEPTION 'entries are append-only';
        END $$
    """)
    op.execute("""
        CREATE TRIGGER entries_never_change BEFORE UPDATE OR TRUNCATE ON entries
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_alter_entries()
    """)
    op.execute("""
        CREATE FUNCTION refuse_to_shorten_a_log() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            IF EXISTS (SELECT FROM rooms WHERE id = ANY (ARRAY(SELECT DISTINCT room_id FROM gone)))
            THEN
                RAISE EXCEPTION 'entries are append-only, and go only with their room';
            END IF;
            RETURN NULL;
        END $$
    """)
    op.execute("""
        CREATE TRIGGER entries_go_with_their_room AFTER DELETE ON entries
        REFERENCING OLD TABLE AS gone
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_shorten_a_log()
    """)
