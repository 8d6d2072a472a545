"""Backup and restore of the private Postgres. Any other Postgres has its host's tools."""

import asyncio
from pathlib import Path

from infra.errors import SetupError
from infra.postgres import migrations
from infra.private_postgres import backups, default_data_dir
from infra.settings.config import Config
from infra.settings.database_url import describe


def private_data_dir() -> Path:
    """Raises SetupError if the settings name some other database."""
    config = Config.from_environment()
    if config.database_url:
        raise SetupError(
            "This command is for the private Postgres, but BOBING_DATABASE_URL or DATABASE_URL "
            f"names {describe(config.database_url)}. Use its host's own backup tools, or pg_dump "
            "and pg_restore."
        )
    return config.data_dir or default_data_dir()


def back_up(data_dir: Path, file: Path) -> int:
    """Return the file's size. Nothing is migrated, so the release before can still restore it."""
    backups.back_up(data_dir, file)
    return file.stat().st_size


def restore(data_dir: Path, file: Path) -> tuple[str | None, str]:
    """Return the schema's revision in the backup, and after migrating."""
    try:
        return backups.restore(data_dir, file, lambda url: asyncio.run(migrations.migrate(url)))
    except backups.OutcomeUnknown:
        raise
    except (SetupError, OSError) as error:
        raise SetupError(f"{file} was not restored, and nothing was changed. {error}") from error
