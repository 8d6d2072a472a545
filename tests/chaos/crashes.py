"""Processes that die without warning."""

import os
import signal
import time

from infra.private_postgres import private_postgres
from infra.private_postgres.cluster import Cluster
from infra.private_postgres.server import Server as PostgresServer
from infra.private_postgres.sharing import lifecycle_lock
from tests.chaos.clients import Table, new_key
from tests.chaos.crowd import crowd_at
from tests.postgres import query, reachable_folder
from tests.servers import eventually


def servers_killed_in_mid_commit(stage):
    """kill -9 of a server in mid-commit"""
    with crowd_at(stage, stage.pair) as crowd:
        for kill in range(stage.size):
            victim, survivor = stage.random.sample(stage.pair, 2)
            table, entropy = Table(stage, victim), new_key()
            caught = victim.proxy.catch(entropy)
            unanswered = stage.background.submit(table.try_roll, victim, entropy)
            link = caught.result(60)
            # Postgres commits just before the server dies, or just after.
            steps = [link.commit_unacknowledged, victim.kill]
            for step in reversed(steps) if kill % 2 else steps:
                step()
            link.cut()
            assert unanswered.exception(60), "a dead server answered"
            assert len(table.log(survivor)) > table.version, "the roll wasn't committed"
            table.roll(survivor, entropy=entropy)
            table.check(victim.start())
            crowd.play_on()
    return f"{stage.size} kills; {crowd.summary}"


def postgres_restarted_at_once(stage):
    """An immediate restart of Postgres"""
    with (
        reachable_folder() as folder,
        private_postgres(folder) as url,
        stage.servers(2, url) as servers,
        crowd_at(stage, servers) as crowd,
    ):
        for _ in range(stage.size):
            stage.pause()
            restart_without_a_checkpoint(Cluster(folder))
            crowd.play_on()
        recoveries = (folder / "postgres.log").read_text().count("automatic recovery in progress")
        assert recoveries == stage.size, f"Postgres recovered {recoveries} times"
        assert query(url, "SHOW synchronous_commit") == query(url, "SHOW fsync") == "on"
    return f"{recoveries} crash recoveries; {crowd.summary}"


def restart_without_a_checkpoint(cluster, *, seconds_down=0):
    pid_file = cluster.folder / "postmaster.pid"
    with lifecycle_lock(cluster):
        os.kill(int(pid_file.read_text().split()[0]), signal.SIGQUIT)  # as `pg_ctl -m immediate`
        eventually(lambda: not pid_file.exists())
        time.sleep(seconds_down)
        PostgresServer(cluster).ensure_running(keep_port=True)
