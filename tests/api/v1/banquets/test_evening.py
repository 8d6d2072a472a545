"""A guest's own view of the banquet, and the tokens that follow them through it."""

import csv
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.banquet_client import NOTHING, TOP_HAND, open_banquet
from tests.client import ok, refusal


@pytest.fixture
def banquet(http):
    return open_banquet(http, settings={"dice_mode": "either"})


def evening(banquet, token, table=None):
    return banquet.send("GET", "/evening" + (f"?table={table}" if table else ""), token=token)


def personal_tokens(banquet):
    rows = list(csv.reader(banquet.download("/links.csv").decode("utf-8-sig").splitlines()))
    return {row[2]: parse_qs(urlsplit(row[-1]).fragment)["token"][0] for row in rows[1:]}


def test_a_seats_token_follows_its_guest_through_a_move_and_into_the_final(banquet):
    first = banquet.room("t1").claim("p1")
    banquet.throw("t1", "411235")
    banquet.edit("Mei", table="t2")

    moved = ok(evening(banquet, first, "t1"))["guest"]
    there = banquet.room("t2")
    assert (moved["table"], moved["code"], moved["player"]) == ("t2", there.code, "p3")
    second = ok(there.send("POST", "/players/p3/claim", token=first))["token"]
    banquet.throw("t2", NOTHING, NOTHING, TOP_HAND)
    banquet.as_host("POST", "/end")
    banquet.as_host("POST", "/final")

    for token, table in [(first, "t1"), (second, "t2")]:
        now = ok(evening(banquet, token, table))
        assert [(x["table"], x["prize"]) for x in now["guest"]["prizes"]] == [
            ("t2", "top"),
            ("t1", "one_red"),
        ]
        assert (now["guest"]["finalist"], now["seat_token"]) == (True, second)
        assert ok(banquet.room("final").send("GET", "/me", token=token))["player"] == "p1"
    banquet.assert_sound()


def test_a_token_opens_no_other_guests_evening_or_seat(banquet):
    token = banquet.room("t1").claim("p1")
    banquet.room("t2").claim("p1")

    assert refusal(evening(banquet, token, "t2")) == "token_invalid"
    assert refusal(evening(banquet, None)) == "token_required"
    assert refusal(banquet.room("t2").send("POST", "/rolls", token=token)) == "token_invalid"
    forged = personal_tokens(banquet)["Mei"].replace("t1-p1", "t1-p2")
    assert refusal(evening(banquet, forged)) == "token_invalid"


def test_a_seat_that_was_freed_takes_its_evening_with_it(banquet):
    token = banquet.room("t1").claim("p1")
    banquet.room("t1").as_host("DELETE", "/players/p1/claim")
    banquet.edit("Mei", table="t2")

    assert refusal(evening(banquet, token, "t1")) == "token_invalid"


def test_a_personal_link_seats_its_guest_even_at_a_locked_table(banquet):
    token = personal_tokens(banquet)["Jun"]
    banquet.as_host("PATCH", "", {"settings": {"locked": True}})
    banquet.edit("Jun", table="t1")

    guest = ok(evening(banquet, token))["guest"]
    room = banquet.room(guest["table"])

    assert refusal(room.send("POST", "/players/p1/claim", token=token)) == "forbidden"
    ok(room.send("POST", f"/players/{guest['player']}/claim", token=token))
    assert banquet.guest("Jun")["arrived"]
    assert refusal(banquet.send("GET", "/guests", token=token)) == "token_invalid"
    banquet.assert_sound()


def test_replacing_the_organisers_token_cancels_the_personal_links(banquet):
    token = personal_tokens(banquet)["Jun"]

    banquet.as_host("POST", "/host-token")

    assert refusal(evening(banquet, token)) == "token_invalid"


def test_a_token_that_another_phone_overtook_stays_out_after_the_next_move(banquet):
    overtaken = banquet.room("t1").claim("p1")
    banquet.as_host("POST", "/tables")
    banquet.edit("Mei", table="t2")
    present = banquet.room("t2").claim("p3")
    banquet.edit("Mei", table="t3")
    room = banquet.room("t3")

    assert refusal(room.send("POST", "/players/p1/claim", token=overtaken)) == "token_invalid"
    ok(room.send("POST", "/players/p1/claim", token=present))
    assert ok(evening(banquet, overtaken, "t1"))["seat_token"] is None


def test_a_banquets_refusals_do_not_speak_of_a_room(http):
    banquet = open_banquet(http)
    stale = {"Authorization": f"Bearer {banquet.host_token}", "If-Match": '"0"'}

    replies = [banquet.get("/events", after=999), http.patch(banquet.path, headers=stale)]

    assert [reply.status_code for reply in replies] == [409, 412]
    assert not any("room" in x.json()["title"] + x.json()["detail"] for x in replies)
