"""A real Postgres for the tests, and empty databases in it."""

import asyncio
import os
import secrets
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import asyncpg

from infra.private_postgres import private_postgres


@contextmanager
def postgres_for_tests():
    """Yield the URL of a role that may create databases."""
    with ExitStack() as stack:
        if _asks_for_testcontainers():
            yield _start_container(stack)
        else:
            yield (
                os.environ.get("BOBING_TEST_DATABASE_URL")
                or _try_container(stack)
                or stack.enter_context(private_postgres(stack.enter_context(reachable_folder())))
            )


@contextmanager
def fresh_database(admin_url):
    """Yield the URL of a new, empty database, and drop it afterwards."""
    name = f"bobing_test_{secrets.token_hex(8)}"
    query(admin_url, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(admin_url)._replace(path=f"/{name}").geturl()
    finally:
        query(admin_url, f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


@contextmanager
def reachable_folder():
    """A temporary data folder. Under root, Postgres's user can't enter pytest's `tmp_path`."""
    with TemporaryDirectory(prefix="bobing-test-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        folder.chmod(0o711)
        yield folder


def query(url, statement):
    """Run one statement and return its first value, whether or not a loop is running."""

    async def ask():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetchval(statement)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, ask()).result()


def _asks_for_testcontainers():
    chosen = os.environ.get("BOBING_TEST_POSTGRES", "")
    if chosen not in ("", "testcontainers"):
        raise ValueError(f"BOBING_TEST_POSTGRES can only be testcontainers, not {chosen!r}.")
    if chosen and os.environ.get("BOBING_TEST_DATABASE_URL"):
        raise ValueError("Set BOBING_TEST_POSTGRES or BOBING_TEST_DATABASE_URL, not both.")
    return bool(chosen)


def _start_container(stack):
    from testcontainers.community.postgres import PostgresContainer

    container = PostgresContainer("postgres:17", driver=None)
    stack.enter_context(container.with_command("postgres -c max_connections=200"))
    return container.get_connection_url()


def _try_container(stack):
    """Return the URL of a Postgres in Docker, or None if Docker can't provide one."""
    try:
        return _start_container(stack) if _docker_answers() else None
    except Exception as error:  # Docker, requests and testcontainers each have their own errors.
        print(f"Using a private Postgres, as Docker can't run one: {error}", file=sys.stderr)
        return None


def _docker_answers():
    # In a process of its own, as the client leaks its socket when there is no engine.
    ping = "import docker; docker.from_env(timeout=5).ping()"
    return subprocess.run([sys.executable, "-c", ping], capture_output=True).returncode == 0
