"""Hundreds of logs that version 1 wrote. `make test-verdicts` runs this file on other Pythons."""

import json
from typing import get_args

from domain.room.commands import HOST, ChangePlayer
from domain.room.events import Event
from domain.room.step import step
from tests.domain.table import audit
from tests.exports import invoke, verdict_on
from tests.released.recorded import EVENINGS, INTERFACE, KEY, assert_still_holds


def entries_in(evening):
    return [json.loads(line) for line in evening["export"].encode().splitlines()[:-1]]


def test_the_logs_use_every_event_of_version_1_under_both_rulesets():
    released = INTERFACE["openapi"]["components"]["schemas"]["Event"]["discriminator"]["mapping"]
    for ruleset in ("xiamen", "pua_tiong_chiu"):
        evenings = [each for each in EVENINGS if each["room"]["ruleset"] == ruleset]
        used = {entry["event"]["type"] for each in evenings for entry in entries_in(each)}
        assert used == released.keys() <= {event.__name__ for event in get_args(Event)}


def test_each_log_replays_to_the_room_that_it_was():
    for evening in EVENINGS:
        assert verdict_on(evening["export"].encode(), "--key", KEY)["verdict"] == "sound"
        room = json.loads(invoke("replay", "-", "--json", stdin=evening["export"].encode()).stdout)
        assert_still_holds(room, evening["room"])


def test_a_room_with_awkward_names_can_still_be_played():
    for evening in EVENINGS[::10]:
        room = audit(evening["export"].encode().splitlines()[:-1])
        for player in room.seated:
            status = "away" if player.status == "active" else "active"
            change = ChangePlayer(player.id, player.name, status)
            assert step(room, change, HOST, room.changed_at).room.player(player.id).status == status
