"""Tables that only their owner can read"""

import sqlalchemy as sa
import structlog
from alembic import op

revision = "0002"
down_revision = "0001"

_TABLES = ("rooms", "entries", "command_keys", "opening_keys", "signing_keys", "bobing_version")


def upgrade() -> None:
    _revoke_default_grants()


def downgrade() -> None:
    """The grants are not restored."""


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
