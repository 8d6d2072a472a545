import json

import pytest

from infra.errors import SetupError
from infra.settings.config import Config
from tests.client import RoomClient, ok, refusal
from tests.servers import run_bobing

OLD, NEW = "the-old-key-0123456789", "the-new-key-0123456789"
GUARDED = ("/v1/rooms", "/v1/rooms/", "/v1/banquets", "/v1/banquets/", "/v1/rosters")


def test_openings_need_a_key_guests_do_not_and_the_log_has_none(start_server):
    server = start_server(opening_keys=f"{OLD}, {NEW}")
    http = server.http

    for path in GUARDED:
        body = b"Mei" if "rosters" in path else b"{}"
        for key in ({}, {"X-Opening-Key": OLD[:-1]}, {"X-Opening-Key": "é".encode()}):
            reply = http.post(path, content=body, headers=key)
            assert (reply.status_code, refusal(reply)) == (401, "opening_key_required")
        for key in (OLD, NEW):
            ok(http.post(path, content=body, headers={"X-Opening-Key": key}))

    opened = ok(http.post("/v1/rooms", headers={"X-Opening-Key": NEW}))
    room = RoomClient(http, opened["room"]["code"], opened["room"]["id"], opened["token"])
    ok(room.send("POST", "/players", {"name": "Mei"}))
    room.as_host("POST", "/start")
    room.roll()
    demo = ("demo", "--url", server.url, "--pace", 0)
    assert "BOBING_OPENING_KEYS" in run_bobing(*demo).stderr
    assert run_bobing(*demo, opening_keys=NEW).returncode == 0
    server.stop()
    assert "-key-0" not in server.log + server.banner
    lines = [json.loads(line) for line in server.log.splitlines()]
    [line] = [x for x in lines if x.get("room") == room.id and x["status"] == 201]
    assert (line["opening_key"], len(line["opener"])) == (2, 8)


@pytest.mark.parametrize("keys", ["short", f"{OLD},short", ",", f"{OLD} {NEW}", "密钥" * 10])
def test_a_weak_key_is_refused_without_being_shown(keys):
    with pytest.raises(SetupError, match="at least 16") as refused:
        Config.from_environment({"BOBING_OPENING_KEYS": keys})

    assert "-key-" not in str(refused.value)
