"""Hundreds of logs that releases wrote. `make test-verdicts` runs this file on other Pythons."""

import json
from typing import get_args

import pytest

from domain.banquet.events import BanquetEvent
from domain.log.actors import HOST
from domain.room.commands import ChangePlayer
from domain.room.decider import step
from domain.room.events import Event
from tests.domain.table import audit
from tests.exports import invoke, verdict_on
from tests.released.recorded import RELEASES, V1, V2, assert_still_holds

# Version 1.1's timer slept on a game's last turn. The evenings that it left so now have a deadline.
LEFT_ASLEEP = {V1: (), V2: (45, 73, 78, 133, 143, 145, 147)}


def entries_in(evening):
    return [json.loads(line) for line in evening["export"].encode().splitlines()[:-1]]


def events_of(release, schema):
    return release.interface["openapi"]["components"]["schemas"][schema]["discriminator"]["mapping"]


def replayed(export, *options):
    return json.loads(invoke("replay", "-", "--json", *options, stdin=export).stdout)


def test_the_logs_use_every_event_of_version_1_under_both_rulesets():
    released = events_of(V1, "Event")
    for ruleset in ("xiamen", "pua_tiong_chiu"):
        evenings = [each for each in V1.evenings if each["room"]["ruleset"] == ruleset]
        used = {entry["event"]["type"] for each in evenings for entry in entries_in(each)}
        assert used == released.keys() <= {event.__name__ for event in get_args(Event)}


def test_the_logs_use_every_event_of_version_1_1():
    used = {x["event"]["type"] for each in V2.evenings + V2.banquets for x in entries_in(each)}

    assert used == {*events_of(V2, "Event"), *events_of(V2, "BanquetEvent")}
    assert used <= {event.__name__ for event in (*get_args(Event), *get_args(BanquetEvent))}


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_each_log_replays_to_the_room_that_it_was(release):
    for number, evening in enumerate(release.evenings):
        export = evening["export"].encode()
        assert verdict_on(export, "--key", release.key)["verdict"] == "sound"
        room = replayed(export)
        if number in LEFT_ASLEEP[release]:
            assert room["turn"]["deadline"]
            room["turn"]["deadline"] = None
        assert_still_holds(room, evening["room"])


@pytest.mark.parametrize("number", range(len(V2.banquets)))
def test_each_banquet_replays_to_the_hall_the_rooms_and_the_list_that_were_served(number):
    served = V2.banquets[number]
    export = served["export"].encode()

    assert verdict_on(export, "--key", V2.key)["verdict"] == "sound"
    assert_still_holds(replayed(export), served["banquet"])
    for table, room in served["rooms"].items():
        assert_still_holds(replayed(export, "--table", table), room)
    sheet = invoke("sheet", "prizes", "-", stdin=export).stdout_bytes
    assert sheet == served["prizes.csv"].encode()


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_a_room_with_awkward_names_can_still_be_played(release):
    awkward = [evening for evening in release.evenings if not evening["requests"]]
    assert len(awkward) > 10
    for evening in awkward:
        room = audit(evening["export"].encode().splitlines()[:-1])
        for player in room.seated:
            status = "away" if player.status == "active" else "active"
            change = ChangePlayer(player.id, player.name, status)
            assert (
                step(room, change, HOST, room.changed_at).state.player(player.id).status == status
            )
