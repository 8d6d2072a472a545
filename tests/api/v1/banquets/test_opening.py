import uuid
from datetime import UTC, datetime, timedelta

import pytest

from tests.banquet_client import open_banquet
from tests.client import ok, open_room, refusal


def test_a_banquet_opens_with_a_room_for_each_table(http):
    tables = [{"players": ["Mei", {"name": "张芳", "ref": "00006"}]}, {"title": "主桌"}]
    response = http.post("/v1/banquets", json={"title": "中秋", "tables": tables})
    reply = ok(response)
    banquet = reply["banquet"]

    assert (response.status_code, reply["results"]) == (201, [])
    assert response.headers["location"] == f"/v1/banquets/{banquet['code']}"
    assert (banquet["status"], banquet["standings"], banquet["final"]) == ("lobby", [], None)
    waiting = {"status": "lobby", "prizes_left": 63, "champion": None}
    assert banquet["tables"] == [
        {"id": "t1", "title": "1", "players": 2, **waiting},
        {"id": "t2", "title": "主桌", "players": 0, **waiting},
    ]
    assert ok(http.get(response.headers["location"])) == banquet


def test_a_table_is_an_ordinary_room_that_names_its_banquet(http):
    banquet = open_banquet(http, title="中秋", settings={})
    table = banquet.room("t2")

    state = table.state()
    assert state["banquet"] == {"code": banquet.code, "title": "中秋", "table": "t2"}
    assert state["expires_at"] == banquet.state()["expires_at"]
    assert {entry["revision"] for entry in table.log()} == {2}
    assert ok(table.send("POST", "/rolls", token=table.claim("p1")))["entries"]
    assert open_room(http).state()["banquet"] is None


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"dice_mode": "real"}, (True, "scorers")),
        ({"dice_mode": "real", "locked": False, "who_rolls": "anyone"}, (False, "anyone")),
        ({}, (False, "own_seat")),
    ],
)
def test_who_may_throw_follows_from_the_dice(http, settings, expected):
    table = open_banquet(http, settings=settings).room("t1").state()

    assert (table["locked"], table["who_rolls"]) == expected


def in_days(days):
    return (datetime.now(UTC) + timedelta(days=days)).isoformat()


WEI = {"name": "陈伟", "ref": "7"}


@pytest.mark.parametrize(
    ("body", "code", "pointer"),
    [
        (
            {"tables": [{"players": [WEI]}, {"players": ["Mei", WEI]}]},
            "ref_taken",
            "/tables/1/players/1/ref",
        ),
        ({"tables": [{}, {"players": ["Mei", "MEI"]}]}, "name_taken", "/tables/1/players/1"),
        ({"tables": [{}, {"players": [" "]}]}, "invalid_request", "/tables/1/players/0"),
        (
            {"settings": {"prizes": {"top": {"count": 0}}}},
            "invalid_request",
            "/settings/prizes/top/count",
        ),
        ({"settings": {"title": "x"}}, "invalid_request", "/settings/title"),
        ({"ends_at": "2027-09-25T21:00:00"}, "invalid_request", "/ends_at"),
        ({"ends_at": "2027-02-30T21:00:00Z"}, "invalid_request", "/ends_at"),
        ({"ends_at": "past"}, "invalid_request", "/ends_at"),
        ({"ends_at": "too far"}, "invalid_request", "/ends_at"),
        ({"tables": [{}] * 201}, "room_full", None),
        ({"tables": [{"players": [str(n) for n in range(100)]}] * 41}, "room_full", None),
    ],
)
def test_a_bad_opening_is_refused_at_its_field(http, body, code, pointer):
    if time := {"past": in_days(-1), "too far": in_days(91)}.get(body.get("ends_at")):
        body = {"ends_at": time}
    response = http.post("/v1/banquets", json=body)

    assert refusal(response) == code
    assert [x["pointer"] for x in response.json()["errors"] or ()] == ([pointer] if pointer else [])


def test_refused_openings_dont_use_up_the_allowance_of_rooms(start_server):
    http, tables = start_server().http, [{}] * 199

    for _ in range(6):
        refused = http.post("/v1/banquets", json={"tables": [*tables, {"players": ["Mei", "Mei"]}]})
        assert refusal(refused) == "name_taken"

    assert http.post("/v1/banquets", json={"tables": tables}).status_code == 201


def test_a_refusal_names_the_table_in_the_organisers_language(http):
    body = {"tables": [{}, {"players": ["阿明", "阿明"]}]}

    detail = http.post("/v1/banquets?lang=zh-Hans", json=body).json()["detail"]

    assert detail.startswith("第 2 桌：名单里有两个“阿明”")


def test_a_retried_opening_gets_the_first_reply_but_a_room_does_not(http):
    key = {"Idempotency-Key": str(uuid.uuid4())}
    first, again = (http.post("/v1/banquets", json={}, headers=key) for _ in range(2))

    assert (again.content, again.headers["idempotent-replayed"]) == (first.content, "true")
    assert refusal(http.post("/v1/rooms", json={}, headers=key)) == "idempotency_key_reused"


def test_it_lives_for_one_rooms_life_after_its_time_to_stop(http):
    banquet = open_banquet(http, ends_at=in_days(30))

    state = banquet.state()
    lives = datetime.fromisoformat(state["expires_at"]) - datetime.fromisoformat(state["ends_at"])
    assert lives == timedelta(days=7)
    assert banquet.room("t1").state()["expires_at"] == state["expires_at"]


def test_a_code_opens_only_its_own_kind_of_log(http):
    banquet, room = open_banquet(http), open_room(http)

    assert refusal(http.get(f"/v1/rooms/{banquet.code}")) == "room_not_found"
    assert refusal(http.get(f"/v1/banquets/{room.code}")) == "banquet_not_found"


def test_what_the_banquets_code_shows_has_no_table_code_ref_or_roster(http):
    banquet = open_banquet(http, [[{"name": "Mei", "ref": "E-4471"}, "Bystander"]])
    banquet.throw("t1", "444412")
    banquet.once(lambda state: state["standings"])

    public = banquet.get().text + banquet.get("/events").text + banquet.get("/guests", q="mei").text
    assert "Mei" in public
    assert "E-4471" not in public
    assert "Bystander" not in public
    assert banquet.cards()["t1"]["code"] not in banquet.get().text + banquet.get("/events").text
    assert banquet.code not in banquet.get("/events").text + banquet.room("t1").get("/events").text
    assert refusal(banquet.get("/tables")) == "token_required"


def test_deleting_it_deletes_every_room_and_tells_their_watchers(http):
    banquet = open_banquet(http)
    table = banquet.room("t1")

    with table.stream(after="now") as frames:
        next(frames)
        assert banquet.send("DELETE", token=banquet.host_token).status_code == 204
        assert [frame.data for frame in frames if frame.event == "gone"] == [{"reason": "deleted"}]
    assert refusal(table.get()) == "room_not_found"
    assert refusal(banquet.get()) == "banquet_not_found"


def test_a_banquet_is_kept_until_after_its_day_with_no_time_to_stop(http):
    day = (datetime.now(UTC) + timedelta(weeks=3)).date()
    banquet = open_banquet(http, day=day.isoformat())

    hall, table = banquet.state(), banquet.room("t1").state()

    assert hall["day"] == day.isoformat()
    assert hall["expires_at"] == table["expires_at"] == f"{day + timedelta(days=8)}T12:00:00.000Z"
    assert banquet.as_host("PATCH", "", {"day": None})["banquet"]["expires_at"] < day.isoformat()


@pytest.mark.parametrize("day", ["2020-01-01", "8999-01-01", "2027-02-30", "25/9", "20270925", ""])
def test_a_day_that_is_past_too_far_ahead_or_no_date_is_refused(http, day):
    response = http.post("/v1/banquets", json={"day": day})

    assert refusal(response) == "invalid_request"
    assert response.json()["errors"][0]["pointer"] == "/day"
