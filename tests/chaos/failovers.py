"""Postgres under Patroni, set up as the manual says, losing a machine during play."""

import time
from contextlib import contextmanager

from tests.chaos.crowd import crowd_at
from tests.chaos.patroni import patroni_cluster
from tests.postgres import query
from tests.servers import eventually

_COMMITS_WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


def leader_killed(stage):
    """Under Patroni, the leader's machine killed"""
    with _playing(stage) as game:
        # On loopback a standby is hardly ever behind, so a roll that was acknowledged too soon
        # would survive by luck. Instead, the last second's commits never leave the machine.
        game.leader.stop_replicating()
        time.sleep(1)
        game.leader.kill()
        game.wait_for_play(led_by=game.standby)
        game.leader.start(game.cluster.machines)
    return game.report


def leader_silent(stage):
    """Under Patroni, the leader's machine silent, and then back as if it still led"""
    with _playing(stage) as game:
        game.leader.freeze()
        game.wait_for_play(led_by=game.standby)
        game.leader.thaw()
    return game.report


def leader_demoted(stage):
    """Under Patroni, a planned change of leader"""
    with _playing(stage) as game:
        handed_over = stage.background.submit(game.leader.hand_over_to, game.standby)
        game.wait_for_play(led_by=game.standby)
        handed_over.result()
    return game.report


def standby_silent(stage):
    """Under Patroni, the synchronous standby's machine silent"""
    with _playing(stage) as game:
        game.standby.freeze()
        eventually(lambda: query(game.leader.url, _COMMITS_WAITING))
        game.wait_for_play(led_by=game.leader)
        game.standby.thaw()
    return game.report


@contextmanager
def _playing(stage):
    """After the block, play goes on while the lost machine rejoins. Then the logs are checked."""
    with (
        patroni_cluster(stage.http) as cluster,
        stage.servers(2, database_url=cluster.url, listen_url=None) as servers,
    ):
        stage.wait_until_ready(*servers)
        with crowd_at(stage, servers) as crowd:
            stage.pause(2)  # Patroni renews its lease every 2 s.
            game = _Game(stage, cluster, servers, crowd)
            yield game
            cluster.wait_until_whole()
            assert cluster.with_role("primary") is game.leader_afterwards
            stage.wait_until_ready(*servers)
        game.report += f"; {crowd.summary}"


class _Game:
    """`leader` and `standby`, the synchronous one, are the machines' roles before the fault."""

    def __init__(self, stage, cluster, servers, crowd):
        self.cluster = cluster
        self.leader, self.standby = cluster.with_role("primary"), cluster.with_role("synchronous")
        self.leader_afterwards = self.report = None
        self._stage, self._servers, self._crowd = stage, servers, crowd
        self._began = time.monotonic()

    def wait_for_play(self, *, led_by):
        def is_promoted():
            time.sleep(0.1)  # Each check is a new connection.
            return not query(led_by.url, "SELECT pg_is_in_recovery()")

        self.leader_afterwards, self.report = led_by, ""
        if led_by is not self.leader:
            eventually(is_promoted, 90)
            self.report = f"a new leader after {self._elapsed()}, "
        # This waits for more entries at each table than were in doubt, so some are new.
        self._crowd.play_on()
        self.report += f"play on every screen after {self._elapsed()}"
        self._stage.wait_until_ready(*self._servers)

    def _elapsed(self):
        return f"{time.monotonic() - self._began:.1f} s"
