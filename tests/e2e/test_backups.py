"""`bobing backup` and `bobing restore`, on a private Postgres."""

import asyncio
import json
import os
import pty
import resource
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import asyncpg
import pytest

from infra.application.operator import backups as application
from infra.errors import SetupError
from infra.postgres import migrations
from infra.private_postgres import backups, private_postgres
from infra.private_postgres.clients import Clients
from infra.private_postgres.cluster import Cluster
from tests.client import connect, open_room
from tests.postgres import fresh_database, query, reachable_folder
from tests.servers import BOBING, Server, environment, eventually, run_bobing

RESTORE_IS_WAITING = """SELECT pid FROM pg_stat_activity
    WHERE application_name = 'psql' AND wait_event_type = 'Lock'"""


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """A private Postgres with a server on it, and a backup that holds the room `kept`."""
    with (
        reachable_folder() as folder,
        private_postgres(folder) as url,
        closing(Server(None, data_dir=folder, rate_limits="off")) as server,
        connect(server.start()) as http,
    ):
        kept = open_room(http)
        file = tmp_path_factory.mktemp("backups") / "games.backup"
        backups.back_up(folder, file)
        yield SimpleNamespace(
            folder=folder, url=url, http=http, kept=kept, state=kept.state(), file=file
        )


def bobing(running, *arguments):
    return run_bobing(*arguments, data_dir=running.folder)


def one_clear_line(result):
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    return line


def has_table(running, name):
    return query(running.url, f"SELECT to_regclass('{name}') IS NOT NULL")


def test_a_running_server_goes_back_to_the_backup_and_plays_on(running, tmp_path, monkeypatch):
    monkeypatch.setenv("PGSSLMODE", "require")
    room, file = open_room(running.http), tmp_path / "博饼 backup"
    room.roll()
    saved = room.log()
    report = json.loads(bobing(running, "backup", file, "--json").stdout)
    assert report == {"file": str(file), "bytes": file.stat().st_size}
    assert file.stat().st_mode & 0o777 == 0o600
    room.roll()
    later = open_room(running.http)

    with room.stream() as frames:
        report = json.loads(bobing(running, "restore", file, "--json").stdout)
        assert room.log() == saved
        assert any(frame.event == "reset" for frame in frames)

    assert report["from"] == report["to"]
    assert later.get().status_code == 404
    room.roll()
    assert bobing(running, "verify", room.code).returncode == 0


def test_a_backup_moves_to_a_new_folder_with_no_server_running(running, tmp_path):
    with reachable_folder() as folder:
        assert run_bobing("restore", running.file, data_dir=folder).returncode == 0
        assert running.kept.code in run_bobing("rooms", "list", data_dir=folder).stdout
        assert run_bobing("backup", tmp_path / "again", data_dir=folder).returncode == 0
        assert run_bobing("restore", tmp_path / "again", data_dir=folder).returncode == 0
        eventually(lambda: not (folder / "postgres" / "postmaster.pid").exists())


def test_readers_never_find_the_tables_empty(running):
    with ThreadPoolExecutor(1) as thread:
        restoring = thread.submit(application.restore, running.folder, running.file)
        while not restoring.done():
            assert running.kept.state() == running.state
        restoring.result()


async def test_a_restore_gives_way_to_a_transaction_that_it_would_deadlock_with(running):
    connection = await asyncpg.connect(running.url)
    async with connection.transaction():
        await connection.execute("LOCK entries IN ROW EXCLUSIVE MODE")
        restoring = asyncio.create_task(
            asyncio.to_thread(application.restore, running.folder, running.file)
        )
        await asyncio.to_thread(eventually, lambda: query(running.url, RESTORE_IS_WAITING))
        await connection.execute("LOCK rooms, command_keys IN ROW EXCLUSIVE MODE")
    await connection.close()

    await restoring


async def test_a_restore_that_cannot_lock_the_tables_changes_nothing(running, monkeypatch):
    monkeypatch.setattr(backups, "LOCK_ATTEMPTS", 1)
    later = open_room(running.http)
    connection = await asyncpg.connect(running.url)
    async with connection.transaction():
        await connection.execute("TABLE rooms")
        with pytest.raises(SetupError, match=r"nothing was changed.*keeps the tables locked"):
            await asyncio.to_thread(application.restore, running.folder, running.file)
    await connection.close()

    assert later.get().is_success


def test_a_copy_that_fails_halfway_changes_nothing(running, monkeypatch):
    def copy_part(source, target):
        target.write(source.read().partition(b"COPY ")[0])
        raise OSError("cut short")

    monkeypatch.setattr(backups.shutil, "copyfileobj", copy_part)
    later = open_room(running.http)

    with pytest.raises(SetupError, match="nothing was changed"):
        application.restore(running.folder, running.file)

    assert later.get().is_success


def test_an_older_backup_is_migrated_before_servers_see_it(running):
    def migrate(url):
        query(url, "CREATE TABLE added_by_a_migration ()")
        assert has_table(running, "only_in_the_live_schema")

    query(running.url, "CREATE TABLE only_in_the_live_schema (room uuid REFERENCES rooms)")

    backups.restore(running.folder, running.file, migrate)

    assert has_table(running, "added_by_a_migration")
    assert not has_table(running, "only_in_the_live_schema")


def backup_of(running, monkeypatch, file, prepare):
    """Back up another database of the same server, after `prepare(url)` has filled it."""
    with fresh_database(running.url) as url, monkeypatch.context() as patch:
        prepare(url)
        patch.setattr(backups, "DATABASE", urlsplit(url).path[1:])
        backups.back_up(running.folder, file)
    return file


def test_a_backup_from_before_every_migration_is_brought_up_to_date(running, monkeypatch, tmp_path):
    file = backup_of(running, monkeypatch, tmp_path / "old", lambda url: None)

    assert "Its schema was migrated" in bobing(running, "restore", file).stdout

    asyncio.run(migrations.require_current_schema(running.url))
    open_room(running.http).roll()
    application.restore(running.folder, running.file)


def test_a_backup_of_a_newer_schema_changes_nothing(running, monkeypatch, tmp_path):
    def from_the_future(url):
        asyncio.run(migrations.migrate(url))
        versions = "SELECT table_name FROM information_schema.columns"
        table = query(url, f"{versions} WHERE column_name = 'version_num'")
        query(url, f"UPDATE {table} SET version_num = '9999'")

    file = backup_of(running, monkeypatch, tmp_path / "new", from_the_future)

    line = one_clear_line(bobing(running, "restore", file))

    assert "nothing was changed" in line
    assert "newer than this bobing" in line
    assert running.kept.get().is_success
    assert not query(running.url, "SELECT true FROM pg_database WHERE datname = 'bobing_restore'")


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content.replace(b"held_until", b"held_untim"),
        lambda content: content.rpartition(b"\nbobing backup")[0],
    ],
    ids=["empty", "cut short", "altered", "a plain pg_dump archive"],
)
def test_a_damaged_or_foreign_file_changes_nothing(running, tmp_path, damage):
    later, file = open_room(running.http), tmp_path / "bad"
    file.write_bytes(damage(running.file.read_bytes()))

    with pytest.raises(SetupError, match=r"nothing was changed\. It is damaged, or was not made"):
        application.restore(running.folder, file)

    assert later.get().is_success


def test_pg_restore_loads_a_backup_into_another_database(running):
    clients = Clients(Cluster(running.folder), running.url)
    with fresh_database(running.url) as url, running.file.open("rb") as file:
        clients.run("pg_restore", urlsplit(url).path[1:], "--no-owner", stdin=file)

        assert query(url, "SELECT code FROM rooms") == running.kept.code


def test_the_password_is_on_no_command_line(running, monkeypatch, tmp_path):
    commands, popen = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda argv, **options: commands.append(argv) or popen(argv, **options)
    )

    application.back_up(running.folder, tmp_path / "file")
    application.restore(running.folder, tmp_path / "file")

    assert "pg_restore" in str(commands)
    assert urlsplit(running.url).password not in str(commands)


@pytest.mark.parametrize(
    ("flags", "answer", "restored"), [([], "n", False), ([], "y", True), (["--yes"], "n", True)]
)
def test_a_terminal_is_asked_first(running, flags, answer, restored):
    later = open_room(running.http)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{answer}\n".encode())

    result = subprocess.run(
        [BOBING, "restore", running.file, *flags],
        env=environment(None, data_dir=running.folder),
        stdin=terminal,
        capture_output=True,
    )

    os.close(keyboard)
    os.close(terminal)
    assert (b"Replace every room" in result.stderr) == (not flags)
    assert later.get().status_code == (404 if restored else 200)


def test_a_failed_write_keeps_the_previous_backup(running, tmp_path):
    file = tmp_path / "games.backup"
    file.write_text("yesterday's")

    result = subprocess.run(
        [BOBING, "backup", file],
        env=environment(None, data_dir=running.folder) | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )

    assert one_clear_line(result) == f"bobing: {file} can't be written: File too large."
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text() == "yesterday's"


@pytest.mark.parametrize("work", [application.back_up, application.restore])
@pytest.mark.parametrize(
    ("name", "cause"), [("no/folder", "No such file"), (".", "Not a regular"), ("pipe", "Not a")]
)
def test_a_bad_path_is_explained(running, tmp_path, work, name, cause):
    os.mkfifo(tmp_path / "pipe")

    with pytest.raises(SetupError, match=cause):
        work(running.folder, tmp_path / name)


def test_a_mistyped_data_folder_is_not_backed_up_as_an_empty_database(tmp_path):
    result = run_bobing("backup", tmp_path / "file", data_dir=tmp_path / "typo")

    assert "No private Postgres was found" in one_clear_line(result)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_another_database_is_left_to_its_hosts_tools(running, tmp_path, command):
    result = run_bobing(command, tmp_path / "file", database_url=running.url, data_dir=tmp_path)

    assert "Use its host's own backup tools" in one_clear_line(result)
    assert urlsplit(running.url).password not in result.stderr
