"""Warns if Postgres is configured so that a crash could lose acknowledged commands."""

import structlog
from sqlalchemy import Connection, func, select

from infra.postgres.migrations import in_transaction

log = structlog.get_logger()


async def warn_unless_durable(dsn: str) -> None:
    for setting in await in_transaction(dsn, _switched_off):
        log.warning("a crash of Postgres may lose acknowledged rolls", setting=setting, value="off")


def _switched_off(connection: Connection) -> list[str]:
    return [
        setting
        for setting in ("fsync", "synchronous_commit")
        if connection.scalar(select(func.current_setting(setting))) == "off"
    ]
