"""Closings, corrections and hand-outs over HTTP. Their rules: tests/domain/room."""

import csv
import io

import pytest

from domain.rules.prizes import LOWER_PRIZES
from tests.client import ok, open_room, refusal

ONE_PRIZE = {prize: {"count": int(prize == "one_red")} for prize in LOWER_PRIZES}


def test_new_rules_are_always_shown_and_logged_only_when_they_are_used(http):
    room = open_room(http, start=False, rules={"closing": "none", "max_rounds": None})
    defaults = {"closing": "none", "max_rounds": None, "void_penalty": "turn"}

    assert room.state()["rules"].items() >= defaults.items()
    assert room.log()[0]["event"]["settings"]["rules"].keys().isdisjoint(defaults)
    assert (
        room.as_host("PATCH", "", {"rules": {"max_rounds": 6}})["room"]["rules"]["max_rounds"] == 6
    )
    assert room.as_host("PATCH", "", {"rules": {"closing": None}})["entries"] == []
    cleared = room.as_host("PATCH", "", {"rules": {"max_rounds": None}})
    assert cleared["room"]["rules"]["max_rounds"] is None
    assert [entry["revision"] for entry in room.log()] == [1, 1, 1, 2, 2]


def test_the_room_shows_its_closing_and_the_hosts_call_together(http):
    rules = {"closing": "one_more_each", "void_penalty": "next_turn_too"}
    room = open_room(http, players=["A", "B", "C"], dice_mode="real", prizes=ONE_PRIZE, rules=rules)
    assert room.as_host("POST", "/voids")["room"]["penalised"] == ["p1"]

    assert room.roll("411235")["room"]["closing"] == {
        "last_round": None,
        "owed": ["p3", "p1", "p2"],
    }
    called = room.as_host("POST", "/end", {"when": "after_round"})["room"]
    assert (called["closing"]["last_round"], called["last_round_called"]) == (1, True)
    ended = room.roll("112235")["room"]
    assert (ended["ended"], ended["closing"]) == ("host", None)


def test_a_dry_run_gives_the_changes_that_the_correction_and_its_retry_give(http):
    room = open_room(http, dice_mode="real", prizes={"one_red": {"count": 1}})
    room.roll("411235")
    before = room.roll("411236")
    body = {"throw_seq": 6, "dice": "１１２２３５", "note": "Misread"}

    dry = room.as_host("POST", "/corrections", body | {"dry_run": True})
    assert (dry["entries"], dry["room"], before["changes"]) == ([], before["room"], None)
    made = ok(room.send("POST", "/corrections", body, token=room.host_token, key="once"))

    assert (
        made["changes"]
        == dry["changes"]
        == [
            {"player": "p1", "prize": "one_red", "count": -1},
            {"player": "p2", "prize": "one_red", "count": 1},
        ]
    )
    assert ok(room.send("POST", "/corrections", body, token=room.host_token, key="once")) == made
    assert room.as_host("POST", "/corrections", body)["changes"] == []
    assert made["room"]["last_throw"] == before["entries"][0]
    assert made["room"]["last_throw_counts_as"]["won"] == ["one_red"]
    rows = csv.DictReader(io.StringIO(room.get("/throws.csv").content.decode("utf-8-sig")))
    assert [(row["dice"], row["won"], row["corrected_from"]) for row in rows] == [
        ("1 1 2 2 3 5", "", "4 1 1 2 3 5"),
        ("4 1 1 2 3 6", "one_red", ""),
    ]


def test_a_refused_correction_or_hand_out_changes_nothing(http):
    room = open_room(http)
    before = room.roll()["room"]

    for path, body, code in [
        ("/corrections", {"throw_seq": 6, "dice": "444444"}, "cannot_correct"),
        ("/corrections", {"throw_seq": 6, "dice": "4444"}, "invalid_request"),
        ("/awards", {"player": "p1", "prize": "top"}, "wrong_status"),
        ("/end", {"when": "later"}, "invalid_request"),
    ]:
        assert refusal(room.send("POST", path, body, token=room.host_token)) == code
    assert room.state() == before


def test_a_command_that_straddles_a_page_reaches_another_process(start_server):
    players, stock = [str(number) for number in range(100)], {"top": {"count": 500}}
    room = open_room(start_server().http, players=players, dice_mode="real", prizes=stock)
    for _ in players:
        room.roll("444423")
    room.as_host("POST", "/end")
    elsewhere = room.through(start_server().http)
    elsewhere.state()
    for _ in range(200):
        room.as_host("POST", "/awards", {"player": "p1", "prize": "top"})

    one_more = room.send("POST", "/awards", {"player": "p1", "prize": "top"}, token=room.host_token)
    resumed = room.as_host("POST", "/resume")

    assert refusal(one_more) == "log_full"
    assert len(resumed["entries"]) == 302
    assert elsewhere.state() == resumed["room"]


@pytest.mark.parametrize("path", ["/undo", "/resume"])
def test_a_dry_run_says_what_would_go_back_and_writes_nothing(http, path):
    room = open_room(http, dice_mode="real", rules={"max_rounds": 1})
    room.roll("112233")
    last = room.roll("112233")["entries"][0]["seq"]
    before = room.as_host("POST", "/awards", {"player": "p1", "prize": "one_red", "count": 9})[
        "room"
    ]
    body = {"throw_seq": last} if path == "/undo" else {}

    tried = room.as_host("POST", path, body | {"dry_run": True})

    assert (tried["entries"], tried["room"], room.state()) == ([], before, before)
    assert tried["changes"] == [{"player": "p1", "prize": "one_red", "count": -9}]
    done = room.as_host("POST", path, body)
    assert (done["changes"], done["preview"]) == (tried["changes"], None)
    for field in ("status", "players", "prizes"):
        assert tried["preview"][field] == done["room"][field] != before[field]


def test_a_corrections_preview_shows_the_title_move(http):
    room = open_room(http, dice_mode="real")
    first = room.roll("444412")["entries"][0]["seq"]
    room.roll("444423")

    body = {"throw_seq": first, "dice": "444456", "dry_run": True}
    tried = room.as_host("POST", "/corrections", body)

    assert tried["changes"] == []
    assert [tried[x]["contenders"][0]["player"] for x in ("room", "preview")] == ["p2", "p1"]
