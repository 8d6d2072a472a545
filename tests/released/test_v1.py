"""What version 1 wrote, which every later release must open, verify and serve.

The files in v1/ are never made again or edited. Their keys and tokens belong to no real service.
"""

import asyncio
import json
from typing import get_args

import pytest

from domain.banquet.events import BanquetEvent
from domain.room.events import Event
from tests.client import RoomClient, ok
from tests.exports import RELEASED, invoke, verdict_on
from tests.postgres import query
from tests.released.recorded import assert_still_holds, restore

EXPECTED = json.loads((RELEASED / "expected.json").read_bytes())


def exported(name):
    return (RELEASED / f"{name}.jsonl").read_bytes()


@pytest.mark.parametrize("name", EXPECTED["rooms"])
def test_an_export_is_sound_and_replays_to_the_room_that_it_was(name):
    assert verdict_on(exported(name), "--key", EXPECTED["key"])["verdict"] == "sound"
    room = json.loads(invoke("replay", "-", "--json", stdin=exported(name)).stdout)
    assert_still_holds(room, EXPECTED["rooms"][name])
    assert room["title"] in invoke("replay", "-", stdin=exported(name)).stdout


def test_the_released_exports_use_every_event():
    files = RELEASED.parent.rglob("*.jsonl")
    entries = [json.loads(line) for file in files for line in file.read_bytes().splitlines()[:-1]]
    events = (*get_args(Event), *get_args(BanquetEvent))
    assert {entry["event"]["type"] for entry in entries} == {e.__name__ for e in events}


def test_a_dump_is_served_and_played_on_with_its_tokens_seeds_and_key(database, start_server):
    dumped = EXPECTED["dumped"]
    then = EXPECTED["rooms"][dumped["room"]]
    asyncio.run(restore(database))
    query(database, "UPDATE rooms SET expires_at = now() + interval '1 day'")

    room = RoomClient(start_server().http, then["code"], then["id"], dumped["host_token"])

    assert_still_holds(room.state(), then)
    served = room.get("/export").content
    assert served.splitlines()[:-1] == exported(dumped["room"]).splitlines()[:-1]
    retried = room.send("POST", "/rolls", {}, key=dumped["idempotency_key"])
    assert ok(retried)["room"]["version"] == then["version"]
    room.as_host("POST", "/rolls")
    ok(room.send("POST", "/rolls", token=dumped["seat_token"]))
    assert verdict_on(room.get("/export").content, "--key", EXPECTED["key"])["verdict"] == "sound"
