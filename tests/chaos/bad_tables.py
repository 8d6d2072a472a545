"""Tables that get in their banquet's way: one that can't be read, and many that keep changing."""

import json
import threading
from itertools import cycle

from tests.banquet_client import BETTER_TOP_HAND, TOP_HAND, outcomes
from tests.chaos.halls import check_export, started_hall, stop_and_check, through
from tests.client import ok, refusal
from tests.postgres import fresh_database, query
from tests.servers import eventually

# Each becomes the next entry of a table's log. `{}` stands for that entry's other fields.
_BAD_ENTRIES = {
    "t2": '{{"event": {{"type": "LanternLit"}}, {}}}',
    "t3": '{{"event": {{"type": "PlayerLeft", "player": "p99"}}, {}}}',
    "t4": "not JSON",
}
_DELAY_OF_ORDERS = "SELECT extract(epoch FROM due_at - now()) FROM due_work WHERE kind = 'orders'"


def one_table_unreadable(stage):
    """Tables whose logs can't be read: newer, inconsistent and damaged"""
    with fresh_database(stage.postgres) as database, stage.servers(1, database) as [server]:
        banquet = started_hall(stage, server, 5)
        for table in ("t1", "t2", "t5"):
            banquet.throw(table, TOP_HAND)
        banquet.once(lambda hall: len(hall["standings"]) == 3)
        bad = {table: banquet.room(table) for table in _BAD_ENTRIES}
        for table, room in bad.items():
            _append(database, room, _BAD_ENTRIES[table])

        stopped = outcomes(banquet.as_host("POST", "/end", {"when": "now"}))
        assert stopped == dict.fromkeys(bad, "pending") | {"t1": "applied", "t5": "applied"}
        for room in bad.values():
            assert refusal(stage.http.get(server.url + room.path)) == "unavailable"
            assert _logged_as_unreadable(server).count(room.id) == 1
        eventually(lambda: query(database, _DELAY_OF_ORDERS) > 2)

        found = ok(banquet.get("/guests", q="Mei"))
        assert ([x["table"] for x in found["guests"]], found["unreadable"]) == (
            ["t1", "t5"],
            [*bad],
        )
        assert [x for x, card in banquet.cards().items() if card["unreadable"]] == [*bad]
        prizes = banquet.download("/prizes.csv").decode()
        assert (prizes.count(",Mei,"), prizes.count("can't be read")) == (2, 3)

        banquet.as_host("DELETE", "/tables/t4")
        assert refusal(stage.http.get(server.url + bad["t4"].path)) == "room_not_found"
        for _ in range(2):
            banquet.as_host("POST", "/final")
            finalists = banquet.room("final").state()["players"]
            assert [x["table"]["id"] for x in finalists] == ["t1", "t2", "t5"]
            banquet.as_host("DELETE", "/final")
    return "the others stopped and were listed, and the final seated the last reported champions"


def final_opened_during_corrections(stage):
    """The final opened while another server corrects the tables without a pause"""
    one, other = stage.pair
    banquet = started_hall(stage, one, 50 * stage.size)
    elsewhere, stopping = through(stage, other, banquet), threading.Event()
    throws = {x: elsewhere.throw(x, TOP_HAND)["entries"][0]["seq"] for x in [*banquet.cards()][:16]}
    stop_and_check(banquet)

    def keep_correcting(table, started):
        room = elsewhere.room(table)
        for count, dice in enumerate(cycle([BETTER_TOP_HAND, TOP_HAND])):
            if stopping.is_set() or count == 200:  # A game can have no more.
                return count
            room.as_host("POST", "/corrections", {"throw_seq": throws[table], "dice": dice})
            started.set()
        raise AssertionError

    starts = {table: threading.Event() for table in throws}
    correcting = [stage.background.submit(keep_correcting, *each) for each in starts.items()]
    try:
        assert all(started.wait(60) for started in starts.values())
        headers = {"Authorization": f"Bearer {banquet.host_token}"}
        opened = stage.http.post(f"{one.url}{banquet.path}/final", headers=headers)
        ok(opened)  # with no retry
    finally:
        stopping.set()
    counts = [each.result(60) for each in correcting]
    assert max(counts) < 200, "it opened only once the corrections had run out"
    check_export(banquet)
    return f"it opened in {opened.elapsed.total_seconds():.1f} s, beside {sum(counts)} corrections"


def _append(database, room, template):
    state = room.state()
    seq = state["version"] + 1
    fields = {"seq": seq, "through": seq, "at": state["created_at"], "actor": "host", "revision": 2}
    line = template.format(json.dumps(fields | {"hash": "0" * 64})[1:-1])
    query(database, f"INSERT INTO entries VALUES ('{room.id}', {seq}, '{line}')")
    query(database, f"UPDATE rooms SET version = {seq}, head = '0' WHERE id = '{room.id}'")


def _logged_as_unreadable(server):
    lines = map(json.loads, server.log.splitlines())
    return [line["room"] for line in lines if line["event"] == "log unreadable"]
