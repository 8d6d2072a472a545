"""The private Postgres, as commands start it, share it and lose it."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import asyncpg
import psutil
import pytest

from infra.errors import SetupError
from infra.postgres.connector import DATABASE_FAULTS
from infra.private_postgres import find_programs, private_postgres
from infra.private_postgres.cluster import Cluster
from tests.postgres import fresh_database, query, reachable_folder

COMMAND = """
import pathlib, signal, sys
from infra.private_postgres import private_postgres

signal.signal(signal.SIGINT, lambda *_: print("draining", flush=True))
with private_postgres(pathlib.Path(sys.argv[1])) as url:
    print(url, flush=True)
    sys.stdin.read()
"""


@contextmanager
def command(data_dir, **options):
    """Another process that uses the database until its input is closed."""
    with subprocess.Popen(
        [sys.executable, "-c", COMMAND, data_dir],
        cwd=Path(__file__).parents[3],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **options,
    ) as process:
        yield process


def next_line(process):
    return process.stdout.readline().strip()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def answers(url):
    try:
        return query(url, "SELECT true")
    except DATABASE_FAULTS:
        return False


def pid_file(data_dir):
    return data_dir / "postgres" / "postmaster.pid"


def postmaster(data_dir):
    return psutil.Process(int(pid_file(data_dir).read_text().split()[0]))


def keeper_of(process):
    children = psutil.Process(process.pid).children()
    return next(child for child in children if "keeper" in " ".join(child.cmdline()))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def remember(url, word):
    query(url, f"CREATE TABLE {word} AS SELECT '{word}'")


def remembers(url, word):
    return query(url, f"TABLE {word}") == word


@pytest.fixture(scope="module")
def created_data_dir():
    with reachable_folder() as folder:
        data_dir = folder / ("博饼 it's $HOME " + "long" * 30)
        with private_postgres(data_dir):
            pass
        yield data_dir


@pytest.fixture
def data_dir(created_data_dir):
    yield created_data_dir
    eventually(lambda: not pid_file(created_data_dir).exists())


def test_data_outlives_the_server(data_dir):
    with private_postgres(data_dir) as url:
        remember(url, "mooncake")
    assert not answers(url)
    with private_postgres(data_dir) as url:
        assert remembers(url, "mooncake")


def test_the_server_is_durable_and_only_on_loopback(data_dir):
    expected = {
        "fsync": "on",
        "synchronous_commit": "on",
        "listen_addresses": "127.0.0.1",
        "unix_socket_directories": "",
    }
    with private_postgres(data_dir) as url:
        assert {name: query(url, f"SHOW {name}") for name in expected} == expected


def test_on_macos_an_existing_cluster_flushes_the_drives_cache(data_dir, monkeypatch):
    if sys.platform == "darwin":
        with private_postgres(data_dir) as url:
            assert query(url, "SHOW wal_sync_method") == "fsync_writethrough"
    else:
        # Other systems lack the method, so Postgres's refusal shows that it was asked for.
        monkeypatch.setattr("infra.private_postgres.server.sys", SimpleNamespace(platform="darwin"))
        assert '"wal_sync_method": "fsync_writethrough"' in complaint_about(data_dir)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PGSSLMODE", "require"),
        ("PGSSLNEGOTIATION", "direct"),
        ("PGSSLCERT", "/no/such/file"),
        ("PGTARGETSESSIONATTRS", "standby"),
        ("PGPORT", "5432,5433"),
    ],
)
def test_a_variable_meant_for_another_server_is_ignored(data_dir, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with private_postgres(data_dir) as url:
        assert query(url, "SELECT true")
    assert os.environ[name] == value


def test_the_password_is_required_and_kept_from_other_users(data_dir):
    with private_postgres(data_dir) as url, pytest.raises(asyncpg.InvalidPasswordError):
        query(url.replace(urlsplit(url).password, "guess"), "SELECT 1")
    assert (data_dir / "postgres" / "bobing.password").stat().st_mode & 0o077 == 0


def test_what_a_failed_statement_held_stays_out_of_the_log(data_dir):
    with private_postgres(data_dir) as url:
        query(url, "CREATE TABLE guests (name text PRIMARY KEY)")
        with pytest.raises(asyncpg.UniqueViolationError):
            query(url, "INSERT INTO guests VALUES ('Ah Ma'), ('Ah Ma')")
    log = (data_dir / "postgres.log").read_text()
    assert "guests_pkey" in log
    assert "Ah Ma" not in log


def test_racing_first_runs_share_one_utf8_server_whatever_their_surroundings():
    odd = os.environ | {"LC_ALL": "xx_XX.GBK", "PGDATA": "/nowhere", "PGPORT": "none"}
    with reachable_folder() as folder, ExitStack() as stack:
        racers = [
            stack.enter_context(command(folder / "new" / "data", env=odd, umask=0o077))
            for _ in range(3)
        ]
        (url,) = {next_line(racer) for racer in racers}
        assert query(url, "SELECT length('状元插金花')") == 5


def test_the_server_stops_with_its_last_user_not_its_first(data_dir):
    with command(data_dir) as first:
        url = next_line(first)
        with private_postgres(data_dir) as shared:
            first.communicate()
            assert shared == url
            assert answers(url)
    assert not answers(url)


def test_ctrl_c_leaves_the_server_up_while_the_command_drains(data_dir):
    with command(data_dir) as process:
        url = next_line(process)
        server, keeper = postmaster(data_dir), keeper_of(process)
        os.killpg(process.pid, signal.SIGINT)
        assert next_line(process) == "draining"
        assert answers(url)
        assert process.pid not in {os.getpgid(server.pid), os.getpgid(keeper.pid)}
    assert not answers(url)


def test_the_server_stops_when_its_last_user_is_killed(data_dir):
    with command(data_dir) as process:
        url = next_line(process)
        os.killpg(process.pid, signal.SIGKILL)
    eventually(lambda: not answers(url))


def test_a_command_that_lost_its_keeper_stops_the_server_itself(data_dir):
    with command(data_dir) as process:
        url = next_line(process)
        keeper_of(process).kill()
    assert not answers(url)


def test_a_stranded_server_is_adopted_and_then_stopped(data_dir):
    with command(data_dir) as process:
        next_line(process)
        stranded = postmaster(data_dir)
        process.send_signal(signal.SIGSTOP)  # So that it can't replace its keeper.
        keeper_of(process).kill()
        process.kill()
    with private_postgres(data_dir):
        assert postmaster(data_dir) == stranded
    eventually(lambda: has_ended(stranded))


def test_a_killed_server_comes_back_at_the_same_url(data_dir):
    with private_postgres(data_dir) as url:
        remember(url, "lantern")
        killed = postmaster(data_dir)
        killed.kill()
        eventually(lambda: has_ended(killed) and answers(url))
        assert remembers(url, "lantern")


def test_a_server_killed_together_with_its_keeper_comes_back_each_time(data_dir):
    with command(data_dir) as process:
        url = next_line(process)
        for _ in range(2):
            killed = postmaster(data_dir)
            keeper_of(process).kill()
            killed.kill()
            eventually(lambda killed=killed: has_ended(killed) and answers(url))
        process.kill()
    eventually(lambda: not answers(url))


def test_a_power_cut_loses_nothing_even_if_the_old_pid_and_port_are_taken(data_dir):
    with command(data_dir) as process:
        url = next_line(process)
        remember(url, "pomelo")
        server = postmaster(data_dir)
        process.send_signal(signal.SIGSTOP)  # So that it can't replace its keeper.
        for victim in (keeper_of(process), process, server):
            victim.kill()
    eventually(lambda: has_ended(server))
    as_postgres = Cluster(data_dir).account.process_options()
    with (
        socket.create_server(("127.0.0.1", urlsplit(url).port)),
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, **as_postgres) as stranger,
    ):
        stale = pid_file(data_dir).read_text().replace(str(server.pid), str(stranger.pid), 1)
        pid_file(data_dir).write_text(stale)
        with private_postgres(data_dir) as url:
            assert remembers(url, "pomelo")
        assert stranger.poll() is None


def test_a_server_stopped_on_purpose_returns_with_the_next_command(data_dir):
    with private_postgres(data_dir) as url:
        cluster = Cluster(data_dir)
        cluster.account.run(find_programs() / "pg_ctl", "stop", "-D", cluster.folder)
        assert not answers(url)
        with private_postgres(data_dir):
            assert answers(url)


async def test_a_fresh_database_is_dropped_under_its_connections(data_dir):
    with private_postgres(data_dir) as admin_url:
        with fresh_database(admin_url) as url:
            connection = await asyncpg.connect(url)
        connection.terminate()
        assert not answers(url)


def complaint_about(data_dir):
    with pytest.raises(SetupError) as caught, private_postgres(data_dir):
        pass
    (line,) = str(caught.value).splitlines()
    return line


def test_a_server_that_will_not_start_says_why(data_dir):
    settings = data_dir / "postgres" / "postgresql.conf"
    original = settings.read_text()
    settings.write_text("shared_buffers = plenty\n")
    try:
        assert "postgresql.conf" in complaint_about(data_dir)
    finally:
        settings.write_text(original)


def test_a_file_in_place_of_the_data_folder_is_named(tmp_path):
    (tmp_path / "notes").write_text("keep me")
    assert "notes" in complaint_about(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "keep me"


def test_a_folder_postgres_cannot_enter_is_refused_and_not_loosened(tmp_path):
    tmp_path.chmod(0o600)
    try:
        assert str(tmp_path) in complaint_about(tmp_path)
        assert tmp_path.stat().st_mode & 0o777 == 0o600
    finally:
        tmp_path.chmod(0o700)


def test_someone_elses_database_is_left_alone():
    with reachable_folder() as folder:
        theirs = Cluster(folder)
        theirs.folder.mkdir()
        theirs.account.chown(theirs.folder)
        assert "isn't a database that bobing can use" in complaint_about(folder)
        assert list(theirs.folder.iterdir()) == []


def test_a_first_run_that_fails_says_why_and_the_next_starts_afresh(monkeypatch):
    with reachable_folder() as folder:
        initdb = folder / "initdb"
        initdb.write_text("#!/bin/sh\necho 'initdb: error: No space left on device' >&2; exit 1")
        initdb.chmod(0o755)
        with monkeypatch.context() as patch:
            patch.setattr("infra.private_postgres.cluster.find_programs", lambda account: folder)
            assert complaint_about(folder).endswith(": No space left on device")
        with private_postgres(folder) as url:
            assert answers(url)
        assert [path.name for path in folder.iterdir() if path.is_dir()] == ["postgres"]
