"""Crashes in the middle of the commands that touch many logs."""

import itertools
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

    summary = _play_evenings(stage, stage.pair, stage.database, crash, recover)
    return f"{4 * stage.size} kills; {summary}"


def postgres_killed_during_a_banquet(stage):
    """Postgres killed during a banquet's opening, start, stop and final"""
    with (
        reachable_folder() as folder,
        private_postgres(folder) as url,
        stage.servers(2, url) as servers,
    ):
        crash = partial(restart_without_a_checkpoint, Cluster(folder))
        recover = partial(stage.wait_until_ready, *servers)
        summary = _play_evenings(stage, servers, url, crash, recover)
        recoveries = (folder / "postgres.log").read_text().count("automatic recovery in progress")
        assert recoveries == 4 * stage.size, f"Postgres recovered {recoveries} times"
    return f"{recoveries} crash recoveries; {summary}"


def _play_evenings(stage, servers, database, crash, recover):
    """Four evenings try every moment of a crash. The seed says which comes first."""
    first, reached = stage.random.randrange(4), []
    for number in range(first, first + stage.size):
        evening = _Evening(stage, servers, database, crash, recover, number)
        evening.play()
        reached += evening.tables_reached
    return f"of {_TABLES} tables, a start or stop had reached {', '.join(map(str, reached))}"


class _Log(Table):
    """A log that the scenario didn't open as a lone room."""

    def __init__(self, stage, kind, code, entries=()):
        self.http, self._kind, self.code, self.acknowledged = stage.http, kind, code, list(entries)

    def url(self, server, path=""):
        return f"{server.url}/v1/{self._kind}/{self.code}{path}"


class _Evening:
    def __init__(self, stage, servers, database, crash, recover, number):
        self.tables_reached = []  # by the start and by the stop, when each crashed
        self._stage, self._database = stage, database
        self._victim, self._survivor = self._servers = servers
        self._crash, self._recover = crash, recover
        self._commits = itertools.cycle([True, False] if number % 2 else [False, True])
        self._stop_event = "StopOrdered" if number % 4 < 2 else "BanquetStopped"

    def play(self):
        self._open()
        with Watcher(self._banquet, *self._servers) as hall:
            self._start()
            self._stop()
            self._open_the_final()
            log = self._banquet.log(self._survivor)
            hall.wait_for(log[-1])
            assert hall.entries[: len(log)] == log
            assert not hall.resets, "a reset, with nothing restored"
        assert all(entry in log for entry in self._banquet.acknowledged), "a lost command"
        for once in ("BanquetStarted", "BanquetStopped", "FinalOpened"):
            assert types(log).count(once) == 1, once
        for room in self._rooms:
            log = room.log(self._survivor)
            assert all(entry in log for entry in room.acknowledged), "a lost roll"
            room.acknowledged = log  # Orders have no reply of their own.
            room.check(self._survivor)
            taken = [x for x in types(log) if x.endswith(("Ordered", "FinalChanged"))]
            assert taken == ["StartOrdered", "StopOrdered", "FinalChanged"], taken

    def _open(self):
        tables = [{"players": ["Mei", "阿明"]}] * _TABLES
        body, key = {"settings": {"dice_mode": "real"}, "tables": tables}, new_key()

        def send(server):
            url, headers = f"{server.url}/v1/banquets", {"Idempotency-Key": key}
            return self._stage.http.post(url, json=body, headers=headers)

        reply = self._all_or_nothing(send, ["BanquetOpened", "RoomOpened"], 1 + _TABLES)
        self._token = reply["token"]
        self._banquet = _Log(self._stage, "banquets", reply["banquet"]["code"], reply["entries"])
        cards = ok(self._banquet.answer(self._survivor, "GET", "/tables", token=self._token))
        self._rooms = [_Log(self._stage, "rooms", card["code"]) for card in cards["tables"]]

    def _start(self):
        send = self._command("POST", "/start")
        reached = self._crash_during("StartOrdered", partial(send, self._victim), ["StartOrdered"])
        self.tables_reached.append(reached)
        self._wait_for_every_table("playing")  # without the organiser asking again
        results = self._banquet.note(insist(partial(send, self._survivor)))["results"]
        assert [result["outcome"] for result in results] == ["applied"] * _TABLES
        for room in self._rooms:
            body = {"dice": TOP_HAND}
            room.command(random.choice(self._servers), "POST", "/rolls", body, token=self._token)

    def _stop(self):
        def set_the_time():
            ends_at = (datetime.now(UTC) + timedelta(seconds=1)).isoformat()
            send = self._command("PATCH", "", {"ends_at": ends_at, "end_when": "now"})
            return send(self._victim).status_code != 422  # On a busy machine, it may have passed.

        request = partial(eventually, set_the_time)
        self.tables_reached.append(self._crash_during(self._stop_event, request, ["StopOrdered"]))
        self._wait_for_every_table("finished")

    def _open_the_final(self):
        events = ["FinalOpened", "RoomOpened", "FinalChanged"]
        reply = self._all_or_nothing(self._command("POST", "/final"), events, 2 + _TABLES)
        self._banquet.acknowledged += reply["entries"]
        assert reply["banquet"]["final"]["players"] == _TABLES

    def _all_or_nothing(self, send, events, whole):
        """Crash during a command that writes `whole` such events. Return the reply to its retry."""
        before = self._count(events)
        written = self._crash_during(events[0], partial(send, self._victim), events)
        assert written in (0, whole), f"half made: {written} of {whole} entries"
        reply = ok(insist(partial(send, self._survivor)))
        written = self._count(events) - before
        assert written == whole, f"{written} entries after the retry, for {whole}"
        return reply

    def _command(self, method, path, body=None):
        """Return a function that sends it to a server, each time with the same key."""
        key = new_key()
        return lambda server: self._banquet.send(
            server, method, path, body, token=self._token, key=key
        )

    def _crash_during(self, event, request, counted):
        """Crash when the victim writes an event: just before Postgres commits it, or just after.

        Return how many of the `counted` events the request had written by then.
        """
        before, events_before = self._count(counted), self._count([event])
        caught = self._victim.proxy.catch(event)
        self._survivor.proxy.refuse()  # so that it is the victim that takes any due work
        try:
            answer = self._stage.background.submit(request)
            link = caught.result(60)
            if next(self._commits):
                link.commit_unacknowledged()
                assert self._count([event]) > events_before, f"{event} wasn't committed"
            written = self._count(counted) - before
            self._crash()
            link.cut()
        finally:
            self._survivor.proxy.mend()
        answer.exception(60)
        self._recover()
        return written

    def _wait_for_every_table(self, status):
        def statuses():
            return {x["status"] for x in ok(self._banquet.answer(self._survivor, "GET"))["tables"]}

        eventually(lambda: statuses() == {status}, 60)

    def _count(self, events):
        """Count these events in every banquet and its rooms, at one instant."""
        return query(
            self._database,
            "SELECT count(*) FROM entries JOIN rooms ON id = room_id "
            "WHERE (kind = 'banquet' OR banquet_id IS NOT NULL) "
            f"AND convert_from(line, 'UTF8')::json #>> '{{event,type}}' = ANY(ARRAY{events})",
        )
