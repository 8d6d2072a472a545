"""Banquets, due work and presence, and tables that other roles can't read by default"""

from typing import Any

import sqlalchemy as sa
import structlog
from alembic import op

revision = "0002"
down_revision = "0001"

_NEW_TABLES = ("due_work", "presence")
_TABLES = (
    "rooms",
    "entries",
    "command_keys",
    "opening_keys",
    "signing_keys",
    "bobing_version",
    *_NEW_TABLES,
)


def upgrade() -> None:
    op.add_column("rooms", sa.Column("kind", sa.Text, nullable=False, server_default="room"))
    banquet = sa.ForeignKey("rooms.id", ondelete="CASCADE")
    op.add_column("rooms", sa.Column("banquet_id", sa.Uuid, banquet))
    op.create_index(
        "rooms_of_a_banquet",
        "rooms",
        ["banquet_id"],
        postgresql_where=sa.text("banquet_id IS NOT NULL"),
    )
    op.create_table(
        "due_work",
        _room_id(),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("due_at", sa.DateTime(timezone=True), index=True),
    )
    op.create_table(
        "presence",
        _room_id(),
        sa.Column("process", sa.Text, primary_key=True),
        sa.Column("players", sa.Text, nullable=False),
        sa.Column("screens", sa.Integer, nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        prefixes=["UNLOGGED"],
    )
    _revoke_default_grants()
    _grant_new_tables_as_rooms_is()


def downgrade() -> None:
    """Banquets are deleted, as their rooms would never expire. Revoked grants are not restored."""
    op.execute("DELETE FROM rooms WHERE kind = 'banquet'")
    op.drop_column("rooms", "banquet_id")
    op.drop_column("rooms", "kind")
    for table in _NEW_TABLES:
        op.drop_table(table)


def _room_id() -> sa.Column[Any]:
    room = sa.ForeignKey("rooms.id", ondelete="CASCADE")
    return sa.Column("room_id", sa.Uuid, room, primary_key=True)


def _grant_new_tables_as_rooms_is() -> None:
    """So that a role that serves the rooms, without owning them, can go on doing so."""
    grants = op.get_bind().execute(
        sa.text("""
            SELECT privilege_type, grantee::regrole::text FROM pg_class, aclexplode(relacl)
            WHERE oid = 'rooms'::regclass AND grantee NOT IN (0, relowner)
        """)
    )
    for privilege, role in grants.all():
        op.get_bind().exec_driver_sql(f"GRANT {privilege} ON {', '.join(_NEW_TABLES)} TO {role}")


def _revoke_default_grants() -> None:
    """A host may grant every new table to other roles, as Supabase does to its public API's.

    Ours hold room secrets and the signing key. A role that a running server uses keeps its
    grants, and so does any that wasn't granted them by default.
    """
    grantees = op.get_bind().scalars(
        sa.text("""
            SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
            FROM pg_class, pg_default_acl, aclexplode(defaclacl)
            WHERE pg_class.oid = 'rooms'::regclass AND defaclobjtype = 'r'
              AND defaclrole = relowner AND defaclnamespace IN (0, relnamespace)
              AND grantee <> relowner
              AND NOT EXISTS (
                  SELECT FROM pg_stat_activity
                  WHERE application_name = 'bobing' AND datname = current_database()
                    AND usename <> current_user AND grantee <> 0
                    AND pg_has_role(usesysid, nullif(grantee, 0), 'USAGE')
              )
        """)
    )
    for grantee in grantees.all():
        op.get_bind().exec_driver_sql(f"REVOKE ALL ON {', '.join(_TABLES)} FROM {grantee} CASCADE")
        structlog.get_logger().warning("default grants revoked from Bobing's tables", role=grantee)
