"""Run by `bobing migrate`, which hands over its connection, or by the `alembic` command."""

import asyncio

from alembic import context
from sqlalchemy import Connection

from infra.errors import SetupError
from infra.postgres.migrations import VERSION_TABLE, change_schema
from infra.postgres.tables import metadata
from infra.settings.config import Config
from infra.telemetry.logging import configure_logging


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, version_table=VERSION_TABLE)
    context.run_migrations()


if connection := context.config.attributes.get("connection"):
    run(connection)
elif url := Config.from_environment().database_url:
    configure_logging("warning")
    asyncio.run(change_schema(url, run))
else:
    raise SetupError("Set BOBING_DATABASE_URL to use the alembic command.")
