"""The database's own machine: a standby in the primary's place, and a full disk."""

import subprocess
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from infra.private_postgres import find_programs, private_postgres
from infra.private_postgres.account import Account
from infra.private_postgres.cluster import Cluster
from tests.chaos.clients import Table, Watcher, new_key
from tests.chaos.crashes import restart_without_a_checkpoint
from tests.chaos.proxy import free_port
from tests.client import refusal
from tests.postgres import query, reachable_folder
from tests.servers import eventually


def address_pointed_at_a_standby(stage):
    """The database's address pointed at a standby, and back"""
    with (
        reachable_folder() as folder,
        private_postgres(folder / "primary") as primary,
        stage.servers(1, primary) as [server],
    ):
        table = Table(stage, server)
        with standby_of(primary, folder) as standby_port, Watcher(table, server) as watcher:
            table.roll(server)  # The standby doesn't follow, so it lacks this.
            server.proxy.point_at(standby_port)
            for _ in range(3 * stage.size):
                assert refusal(table.try_roll(server, new_key())) == "unavailable"
                assert refusal(stage.http.get(f"{server.url}/readyz")) == "unavailable"
            assert "standby" in server.log

            server.proxy.point_at(urlsplit(primary).port)
            table.note(table.try_roll(server, new_key()))
            stage.wait_until_ready(server)
            table.check(server, [watcher])
            assert watcher.resets == 0, "the standby's shorter log was taken for a restore"
    return "unready while it lasted, and the first roll afterwards committed"


def synchronous_standby_missing(stage):
    """A synchronous standby that has gone missing"""
    with (
        reachable_folder() as folder,
        private_postgres(folder) as postgres,
        stage.servers(1, postgres) as [server],
    ):
        table, entropy = Table(stage, server), new_key()
        query(postgres, "ALTER SYSTEM SET synchronous_standby_names = 'gone'")
        query(postgres, "SELECT pg_reload_conf()")
        eventually(lambda: not stage.http.get(f"{server.url}/readyz").is_success)
        for _ in range(10):
            assert refusal(table.try_roll(server, entropy)) == "unavailable"
            assert refusal(stage.http.get(f"{server.url}/readyz")) == "unavailable"
        table.check(server)
        waiting = query(
            postgres, "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
        )
        assert waiting <= 2, "abandoned commits are piling up"
        assert "synchronous standby" in server.log

        query(postgres, "ALTER SYSTEM RESET synchronous_standby_names")
        query(postgres, "SELECT pg_reload_conf()")
        table.roll(server, entropy=entropy)
        table.check(server)
    return f"unready, reads still served, and {waiting} commit left waiting"


def restart_without_the_standby(stage):
    """Postgres restarted while a roll waits for its synchronous standby"""
    with (
        reachable_folder() as folder,
        private_postgres(folder) as postgres,
        stage.servers(1, postgres) as [server],
    ):
        table, entropy = Table(stage, server), new_key()
        query(postgres, "ALTER SYSTEM SET synchronous_standby_names = 'gone'")
        restart_without_a_checkpoint(Cluster(folder))

        def is_waiting():
            assert refusal(table.try_roll(server, entropy)) == "unavailable"
            return query(
                postgres, "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
            )

        eventually(is_waiting)
        restart_without_a_checkpoint(Cluster(folder))
        assert len(table.log(server)) > table.version, "the restart didn't expose the roll"
        eventually(is_waiting)

        query(postgres, "ALTER SYSTEM RESET synchronous_standby_names")
        query(postgres, "SELECT pg_reload_conf()")
        table.roll(server, entropy=entropy)
        table.check(server)
    return "its retry got 503 until no standby was needed"


def disk_full(stage):
    """The database's disk full (needs root, to mount a small one)"""
    with (
        reachable_folder() as folder,
        _small_disk(folder / "disk") as disk,
        private_postgres(folder / "data") as postgres,
    ):
        query(postgres, f"CREATE TABLESPACE small LOCATION '{disk / 'tables'}'")
        query(postgres, "ALTER DATABASE bobing SET default_tablespace = small")
        with stage.servers(1, postgres) as [server]:
            return _play_until_full(stage, server, disk / "ballast")


def _play_until_full(stage, server, ballast):
    table = Table(stage, server)
    with suppress(OSError):
        ballast.write_bytes(bytes(16 * 2**20))
    while (response := table.try_roll(server, new_key())).is_success:
        table.note(response)

    assert "disk is full" in response.json()["detail"], response.text
    for _ in range(3):
        assert refusal(stage.http.get(f"{server.url}/readyz")) == "unavailable"
    assert "No space left on device" in server.log
    table.check(server)

    ballast.unlink()
    stage.wait_until_ready(server)
    table.roll(server)
    table.check(server)
    return "unready with the cause in the log, reads still served, and back once there was space"


@contextmanager
def standby_of(primary, folder):
    """Yield the port of a standby that stays as the primary is now, until it is promoted."""
    account, programs, port = Account.for_new_data(), find_programs(), free_port()
    data = folder / "standby"
    data.mkdir(0o700)
    account.chown(data)
    copied = account.run(programs / "pg_basebackup", "-d", primary, "-D", data, "-c", "fast")
    assert copied.returncode == 0, copied.stderr
    (data / "standby.signal").touch()
    control = (programs / "pg_ctl", "-D", data, "-l", data / "log")
    account.run(*control, "-o", f"-p {port}", "start").check_returncode()
    try:
        yield port
    finally:
        account.run(*control, "-m", "immediate", "stop")


@contextmanager
def _small_disk(folder):
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder], check=True)
    try:
        (folder / "tables").mkdir(0o700)
        Account.for_new_data().chown(folder / "tables")
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
