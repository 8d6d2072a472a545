"""Exports in revision 2 of the log format, which every later release must open and verify."""

import json

import pytest

from tests.exports import BANQUET, RELEASED, invoke, verdict_on
from tests.released import other_verifier
from tests.released.recorded import assert_still_holds

FOLDER = RELEASED.with_name("v2")
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED["rooms"])
def test_an_export_is_sound_and_replays_to_the_room_that_it_was(name):
    export = (FOLDER / f"{name}.jsonl").read_bytes()

    assert verdict_on(export, "--key", EXPECTED["key"])["verdict"] == "sound"
    other_verifier.verify(export, [EXPECTED["key"]])
    room = json.loads(invoke("replay", "-", "--json", stdin=export).stdout)
    assert_still_holds(room, EXPECTED["rooms"][name])


def test_a_banquets_export_is_sound_and_gives_the_hall_and_the_list_that_were_served():
    export, expected = (
        BANQUET.read_bytes(),
        json.loads(BANQUET.with_name("expected.json").read_bytes()),
    )

    assert verdict_on(export, "--key", expected["key"])["verdict"] == "sound"
    other_verifier.verify(export, [expected["key"]])
    assert_still_holds(json.loads(invoke("replay", BANQUET, "--json").stdout), expected["banquet"])
    assert invoke("sheet", "prizes", BANQUET).stdout_bytes == expected["prizes.csv"].encode()
