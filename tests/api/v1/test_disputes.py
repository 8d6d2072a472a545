import json
import socket
from urllib.parse import urlsplit

import pytest

from tests.banquet_client import NOTHING, TOP_HAND, open_banquet
from tests.client import ok, open_room, refusal
from tests.exports import BANQUET, RELEASED, invoke, verdict_on
from tests.postgres import query

TWO_REDS = "441235"


def verify(http, content, **parameters):
    return ok(http.post("/v1/verifications", content=content, params=parameters))


@pytest.fixture
def room(http):
    room = open_room(http, dice_mode="either", title="Tan family")
    room.roll(TOP_HAND)
    room.roll()
    room.as_host("POST", "/end")
    return room


def test_the_verdict_is_that_of_the_command_given_the_services_keys(http, room):
    export, banquet = room.get("/export").content, open_banquet(http).download("/export")
    [key] = ok(http.get("/v1/keys"))["keys"]
    files = [
        ("sound", export),
        ("sound", banquet),
        ("sound", export + b"\n" * 2**20),  # large enough for a process of its own
        ("sound", export.decode().replace("\n", "\r\n").encode("utf-16")),
        ("unsound", export.replace(b"[4,4,4,4,1,2]", b"[4,4,4,4,4,4]")),
        ("unsound", BANQUET.read_bytes()),
        ("unreadable", export[:-30]),
        ("unreadable", b""),
        ("unreadable", b"PK\x03\x04"),
    ]

    for verdict, content in files:
        reply = verify(http, content, lang="zh-Hans")
        assert (reply["verdict"], reply) == (verdict, verdict_on(content, "--key", key))


def test_a_game_that_is_gone_is_told_in_the_callers_language(http, room):
    export = room.get("/export").content
    room.send("DELETE", token=room.host_token).raise_for_status()

    account = verify(http, export, story=True, lang="zh-Hans")["account"]

    [log] = account["logs"]
    assert account["verdict"].startswith("记录属实")
    assert log["title"] == "Tan family"
    assert [player["name"] for player in log["results"][0]["players"]] == ["Mei", "阿明"]
    assert [line["player"] for line in log["lines"] if line["kind"] == "throw"] == ["p1", "p2"]


def test_another_services_banquet_is_told_table_by_table_and_not_called_forged(http, room):
    room.get("/export")

    account = verify(http, BANQUET.read_bytes(), story=True)["account"]

    assert "this service did not seal it" in account["verdict"]
    assert [x["table"] for x in account["logs"]] == [None, "t1", "t2", "t3", "t4", "final", "final"]
    assert "won by Jun" in account["logs"][0]["results"][0]["text"]


def test_nothing_is_stored_and_a_service_without_keys_vouches_for_nothing(start_server, database):
    reply = verify(start_server().http, (RELEASED / "tan-family.jsonl").read_bytes(), story=True)

    assert reply["verdict"] == "consistent"
    assert "did not seal it" in reply["account"]["verdict"]
    assert not query(database, "SELECT 1 FROM rooms UNION SELECT 1 FROM signing_keys")


def test_a_file_past_the_limit_is_refused_before_it_is_sent(server):
    head = f"POST /v1/verifications HTTP/1.1\r\nHost: x\r\nContent-Length: {16 * 2**20 + 1}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 30) as connection:
        connection.sendall(head.encode())

        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


@pytest.fixture
def favoured(http):
    """Table 2's scorer undoes six of Lola's throws, and enters better ones."""
    tables = [["Mei", "阿明"], ["Lola", "Jun", "Ben", "Ana", "Bo"]]
    banquet = open_banquet(http, tables)
    banquet.as_host("POST", "/scorers")
    room, token = banquet.room("t2"), banquet.cards()["t2"]["scorer_token"]
    for _ in range(6):
        typed = ok(room.send("POST", "/rolls", {"dice": NOTHING}, token=token))["entries"][0]
        ok(room.send("POST", "/undo", {"throw_seq": typed["seq"]}, token=token))
        for dice in (TWO_REDS, *[NOTHING] * 4):
            ok(room.send("POST", "/rolls", {"dice": dice}, token=token))
    return banquet


def test_a_banquets_review_is_for_its_cohosts_and_is_the_commands_too(favoured):
    cohost = favoured.as_host("POST", "/helpers")["token"]

    review = ok(favoured.send("GET", "/review", token=cohost))

    [flag] = review["flagged"]
    assert (flag["table"], flag["player"], flag["name"]) == ("t2", "p1", "Lola")
    assert [(x["actor"], x["undos"], x["gains"]) for x in review["actors"]] == [("h1", 6, 6)]
    log = favoured.room("t2").log()
    for change in review["changes"]:
        assert log[change["throw_seq"] - 1]["event"]["dice"] == change["before"]
    assert refusal(favoured.get("/review")) == "token_required"
    export, of_table = favoured.download("/export"), ok(favoured.room("t2").get("/review"))
    [alone] = of_table["flagged"][0]["reasons"]
    assert alone["chance_for_anyone"] == pytest.approx(2 * flag["reasons"][0]["chance_for_anyone"])
    told = invoke("review", "-", "--json", "--table", "t2", stdin=export).stdout
    assert json.loads(told) == of_table
    assert json.loads(invoke("review", "-", "--json", stdin=export).stdout) == review


def test_a_review_says_when_it_has_not_judged_luck(http):
    room = open_room(http, dice_mode="real", rules={"free_turns": {}})
    room.roll(TOP_HAND, player="p1")

    summary = ok(room.get("/review"))["summary"]

    assert summary.endswith("flagged. Luck isn't judged at a table with no limit on throws.")


def test_a_name_that_a_scorer_gets_later_is_used_for_all_that_they_did(favoured):
    room = favoured.room("t2")
    assert "A scorer undoes" in room.get("/story").text

    room.as_host("PATCH", "/helpers/h1", {"label": " 小王 "})

    export = favoured.download("/export")
    assert favoured.cards()["t2"]["scorer"] == {"id": "h1", "role": "scorer", "label": "小王"}
    assert room.get("/story").text.count("The scorer 小王 undoes") == 6
    assert (
        invoke("replay", "-", "--table", "t2", stdin=export).stdout.count(
            "UNDONE by the scorer 小王"
        )
        == 6
    )
    told = invoke("review", "-", "--lang", "zh-Hans", stdin=export).stdout
    assert told.count("记分员小王撤销了Lola的 1 1 2 2 3 3") == 6
    assert len(told.splitlines()) < 25
    favoured.assert_sound()
