"""Load for a fault to fall on: rooms where phones roll at once while screens watch."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from tests.chaos.clients import Table, Watcher
from tests.servers import eventually

_PHONES_AT_A_TABLE = 2


@contextmanager
def crowd_at(stage, servers):
    """Play through the block, then hold every client's record against the logs."""
    with ExitStack() as stack:
        crowd = Crowd(stage, servers, stack)
        with crowd.playing():
            crowd.play_on()
            yield crowd
            crowd.play_on()
        crowd.check()


class Crowd:
    def __init__(self, stage, servers, stack):
        self._stage, self._servers = stage, servers
        self.tables = [Table(stage, servers[0]) for _ in range(1 + stage.size)]
        # One screen stays with each server, and one more moves between them.
        self._watchers = {
            table: [
                stack.enter_context(Watcher(table, *choice))
                for choice in [*([server] for server in servers), servers]
            ]
            for table in self.tables
        }
        self._phones = []
        self._closing_time = threading.Event()
        self.summary = None

    @contextmanager
    def playing(self):
        seats = self.tables * _PHONES_AT_A_TABLE
        with ThreadPoolExecutor(len(seats)) as threads:
            self._phones = [threads.submit(self._keep_rolling, table) for table in seats]
            try:
                yield
            finally:
                self._closing_time.set()
        for phone in self._phones:
            phone.result()

    def play_on(self):
        """Wait until every room has moved on, and every screen has seen it do so."""
        targets = {table: table.version + 10 for table in self.tables}

        def moved_on():
            for phone in self._phones:
                if phone.done():
                    phone.result()
            return all(table.version >= target for table, target in targets.items())

        eventually(moved_on, 90)
        for table, watchers in self._watchers.items():
            latest = table.acknowledged[-1]
            for watcher in watchers:
                watcher.wait_for(latest)

    def check(self):
        logs = [table.check(self._servers[-1], self._watchers[table]) for table in self.tables]
        rolls = sum(entry["event"]["type"] == "RollRecorded" for log in logs for entry in log)
        watchers = [watcher for some in self._watchers.values() for watcher in some]
        assert not any(watcher.resets for watcher in watchers), "a reset, with nothing restored"
        resumed = sum(watcher.connections - 1 for watcher in watchers)
        self.summary = f"{rolls:,} rolls, {len(watchers)} subscribers, {resumed} resumed streams"

    def _keep_rolling(self, table):
        while not self._closing_time.wait(self._stage.random.uniform(0, 0.16 / self._stage.size)):
            table.roll(*self._servers)
