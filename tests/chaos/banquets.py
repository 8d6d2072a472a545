"""Crashes in the middle of the commands that touch many logs."""

import random
from datetime import UTC, datetime, timedelta
from functools import partial

from infra.private_postgres import private_postgres
from infra.private_postgres.cluster import Cluster
from tests.banquet_client import TOP_HAND, types
from tests.chaos.clients import Table, Watcher, insist, new_key
from tests.chaos.crashes import restart_without_a_checkpoint
from tests.client import ok
from tests.postgres import query, reachable_folder
from tests.servers import eventually

# More than take an order in one batch, so that a crash leaves some with it and some without.
_TABLES = 24


def servers_killed_during_a_banquet(stage):
    """kill -9 of a server during a banquet's opening, start, stop and final"""
    victim, survivor = stage.pair

    def crash():
        victim.kill()
        victim.launch()

    def recover():
        stage.wait_until_ready(victim.wait_until_serving(), survivor)

    for _ in range(stage.size):
        _Evening(stage, stage.pair, stage.database, crash, recover).play()
    return f"{4 * stage.size} kills; nothing half made or done twice"


def postgres_killed_during_a_banquet(stage):
    """Postgres killed during a banquet's opening, start, stop and final"""
    with (
        reachable_folder() as folder,
        private_postgres(folder) as url,
        stage.servers(2, url) as servers,
    ):
        crash = partial(restart_without_a_checkpoint, Cluster(folder))
        for _ in range(stage.size):
            _Evening(stage, servers, url, crash, partial(stage.wait_until_ready, *servers)).play()
        recoveries = (folder / "postgres.log").read_text().count("automatic recovery in progress")
        assert recoveries == 4 * stage.size, f"Postgres recovered {recoveries} times"
    return f"{recoveries} crash recoveries; nothing half made or done twice"


class _Log(Table):
    """A log that the scenario didn't open as a lone room."""

    def __init__(self, stage, kind, code, entries=()):
        self.http, self._kind, self.code, self.acknowledged = stage.http, kind, code, list(entries)

    def url(self, server, path=""):
        return f"{server.url}/v1/{self._kind}/{self.code}{path}"


class _Evening:
    def __init__(self, stage, servers, database, crash, recover):
        self._stage, self._database = stage, database
        self._victim, self._survivor = self._servers = servers
        self._crash, self._recover = crash, recover

    def play(self):
        self._open()
        with Watcher(self._banquet, *self._servers) as hall:
            self._start()
            self._stop()
            self._open_the_final()
            log = self._banquet.log(self._survivor)
            hall.wait_for(log[-1])
            assert hall.entries == log
        for once in ("BanquetStarted", "BanquetStopped", "FinalOpened"):
            assert types(log).count(once) == 1, once
        for room in self._rooms:
            room.acknowledged = room.log(self._survivor)
            taken = [
                x
                for x in types(room.check(self._survivor))
                if x.endswith(("Ordered", "FinalChanged"))
            ]
            assert taken == ["StartOrdered", "StopOrdered", "FinalChanged"]

    def _open(self):
        tables = [{"players": ["Mei", "阿明"]}] * _TABLES
        body, key = {"settings": {"dice_mode": "real"}, "tables": tables}, new_key()

        def send(server):
            url, headers = f"{server.url}/v1/banquets", {"Idempotency-Key": key}
            return self._stage.http.post(url, json=body, headers=headers)

        before = self._count_logs()
        self._crash_during("BanquetOpened", partial(send, self._victim))
        assert self._count_logs() - before in (0, 1 + _TABLES), "half a banquet"
        reply = ok(insist(partial(send, self._survivor)))
        assert self._count_logs() - before == 1 + _TABLES, "two banquets"

        self._token = reply["token"]
        self._banquet = _Log(self._stage, "banquets", reply["banquet"]["code"], reply["entries"])
        cards = ok(self._banquet.answer(self._survivor, "GET", "/tables", token=self._token))
        self._rooms = [_Log(self._stage, "rooms", card["code"]) for card in cards["tables"]]

    def _start(self):
        send = self._command("POST", "/start")
        self._crash_during("StartOrdered", partial(send, self._victim))
        self._wait_for_every_table("playing")  # without the organiser asking again
        results = ok(insist(partial(send, self._survivor)))["results"]
        assert [result["outcome"] for result in results] == ["applied"] * _TABLES
        for room in self._rooms:
            body = {"dice": TOP_HAND}
            room.command(random.choice(self._servers), "POST", "/rolls", body, token=self._token)

    def _stop(self):
        def set_the_time():
            ends_at = (datetime.now(UTC) + timedelta(seconds=2)).isoformat()
            return self._command("PATCH", "", {"ends_at": ends_at, "end_when": "now"})(self._victim)

        self._crash_during("StopOrdered", set_the_time)
        self._wait_for_every_table("finished")

    def _open_the_final(self):
        send, before = self._command("POST", "/final"), self._count_logs()
        self._crash_during("FinalOpened", partial(send, self._victim))
        told = ["FinalChanged" in types(room.log(self._survivor)) for room in self._rooms]
        assert told == sorted(told), "half a final"  # The victim may yet retry, between two reads.
        final = ok(insist(partial(send, self._survivor)))["banquet"]["final"]
        assert (final["players"], self._count_logs() - before) == (_TABLES, 1)

    def _command(self, method, path, body=None):
        """Return a function that sends it to a server, each time with the same key."""
        key = new_key()
        return lambda server: self._banquet.send(
            server, method, path, body, token=self._token, key=key
        )

    def _crash_during(self, event, request):
        """Crash when the victim writes an event: just before Postgres commits it, or just after."""
        caught = self._victim.proxy.catch(event)
        self._survivor.proxy.refuse()  # so that it is the victim that takes any due work
        try:
            answer = self._stage.background.submit(request)
            link = caught.result(60)
            if self._stage.random.random() < 0.5:
                link.commit_unacknowledged()
            self._crash()
            link.cut()
        finally:
            self._survivor.proxy.mend()
        answer.exception(60)
        self._recover()

    def _wait_for_every_table(self, status):
        def statuses():
            return {x["status"] for x in ok(self._banquet.answer(self._survivor, "GET"))["tables"]}

        eventually(lambda: statuses() == {status}, 60)

    def _count_logs(self):
        return query(
            self._database,
            "SELECT count(*) FROM rooms WHERE kind = 'banquet' OR banquet_id IS NOT NULL",
        )
