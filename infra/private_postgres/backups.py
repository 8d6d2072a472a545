"""Backing up and restoring the private Postgres while servers are using it."""

import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from infra.errors import SetupError
from infra.private_postgres import locks
from infra.private_postgres.backup_file import CHUNK_BYTES, create_backup_file, open_backup_file
from infra.private_postgres.clients import ClientFailed, Clients
from infra.private_postgres.cluster import DATABASE, FOLDER, Cluster
from infra.private_postgres.sharing import private_postgres

T = TypeVar("T")

STAGING_DATABASE = "bobing_restore"
LOCK_ATTEMPTS = 100
_PSQL_STATEMENT_FAILED = 3  # An exit status. A lost connection has another.

# Renaming a schema locks none of its tables, so servers use the old ones while the new ones load.
_BEFORE_LOADING = """
BEGIN;
CREATE SCHEMA IF NOT EXISTS public;
ALTER SCHEMA public RENAME TO bobing_replaced;
"""
# Dropping the old tables before the commit ensures that no statement uses both old and new ones.
# A server may lock them in another order. The lock timeout is shorter than Postgres's 1 s deadlock
# check, so that the restore backs off and retries before a player's command is aborted.
_AFTER_LOADING = """
SET LOCAL lock_timeout = '200ms';
DO $$
DECLARE
    old_table regclass;
BEGIN
    FOR attempt IN 1..{attempts} LOOP
        BEGIN
            FOR old_table IN
                SELECT oid FROM pg_class
                WHERE relnamespace = 'bobing_replaced'::regnamespace AND relkind = 'r'
                ORDER BY random()
            LOOP
                EXECUTE format('LOCK %s', old_table);
            END LOOP;
            DROP SCHEMA bobing_replaced CASCADE;
            RETURN;
        EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
            PERFORM pg_sleep(0.1);
        END;
    END LOOP;
    RAISE 'another session keeps the tables locked';
END $$;
COMMIT;
"""


class OutcomeUnknown(SetupError):
    """The restore failed at a point where it may already have committed."""


def back_up(data_dir: Path, path: Path) -> None:
    # Without this check, a mistyped folder would get a new database, and an empty backup.
    try:
        (data_dir / FOLDER).stat()
    except OSError as error:
        raise SetupError(
            f"No private Postgres was found in {data_dir}: {error.strerror}. Check BOBING_DATA_DIR."
        ) from None
    with (
        create_backup_file(path) as append,
        _exclusive_clients(data_dir) as (clients, _),
        clients.start("pg_dump", DATABASE, "--format=custom", stdout=subprocess.PIPE) as dump,
    ):
        assert dump.stdout
        while chunk := dump.stdout.read(CHUNK_BYTES):
            append(chunk)


def restore(data_dir: Path, path: Path, migrate: Callable[[str], T]) -> T:
    """Replace the database's schema and data with a backup's, and return `migrate`'s result.

    The backup is first loaded into a staging database, whose URL is passed to `migrate`. So
    servers never see an older schema, and nothing changes if `migrate` raises.
    """
    with (
        open_backup_file(path) as archive,
        _exclusive_clients(data_dir) as (clients, url),
        _staging_database(clients),
    ):
        clients.run(
            "pg_restore", STAGING_DATABASE, "--single-transaction", "--no-owner", stdin=archive
        )
        result = migrate(urlsplit(url)._replace(path=f"/{STAGING_DATABASE}").geturl())
        _replace_schema_from_staging(clients)
        return result


@contextmanager
def _exclusive_clients(data_dir: Path) -> Iterator[tuple[Clients, str]]:
    """Allow one backup or restore at a time: a dump that overlaps a restore can come out empty."""
    with private_postgres(data_dir) as url, locks.exclusively(data_dir / "postgres-backup.lock"):
        yield Clients(Cluster(data_dir), url), url


@contextmanager
def _staging_database(clients: Clients) -> Iterator[None]:
    drop = f"DROP DATABASE IF EXISTS {STAGING_DATABASE} WITH (FORCE);"
    # A restore that was killed may have left one behind.
    clients.execute(DATABASE, f"{drop} CREATE DATABASE {STAGING_DATABASE};")
    try:
        yield
    finally:
        # A failure to clean up must not be reported as the outcome of the restore.
        with suppress(SetupError, OSError):
            clients.execute(DATABASE, drop)


def _replace_schema_from_staging(clients: Clients) -> None:
    """COMMIT is sent only after pg_dump succeeds, so an interruption rolls everything back."""
    commit_sent = False
    try:
        with clients.psql(DATABASE) as script:
            script.write(_BEFORE_LOADING.encode())
            with clients.start(
                "pg_dump", STAGING_DATABASE, "--schema=public", stdout=subprocess.PIPE
            ) as dump:
                assert dump.stdout
                shutil.copyfileobj(dump.stdout, script)
            commit_sent = True
            script.write(_AFTER_LOADING.format(attempts=LOCK_ATTEMPTS).encode())
    except ClientFailed as failure:
        if commit_sent and failure.status != _PSQL_STATEMENT_FAILED:
            raise OutcomeUnknown(
                f"The restore was cut off, and either completed or changed nothing. {failure} "
                "Run it again."
            ) from failure
        raise
