"""Version 1.1.0's own command, which `make test-upgrade` installs, beside this build."""

import json
from pathlib import Path

import pytest

from tests import servers
from tests.banquet_client import TOP_HAND, open_banquet
from tests.client import open_room, refusal
from tests.domain import revision_3
from tests.exports import KEY, banquet_export, export_of, verdict_on
from tests.servers import eventually, run_bobing

PREVIOUS = str(Path(__file__).parents[2] / ".tools/previous/.venv/bin/bobing")
SKIPPING = {"seconds": 3, "then": "skip"}


@pytest.fixture
def start_previous(start_server):
    return lambda: start_server(command=(PREVIOUS,))


@pytest.mark.parametrize("play", revision_3.ROOMS + revision_3.BANQUETS, ids=lambda x: x.__name__)
def test_its_verify_declines_each_addition(play, monkeypatch):
    export = export_of(play()) if play in revision_3.ROOMS else banquet_export(play().lines)
    assert verdict_on(export, "--key", KEY)["verdict"] == "sound"
    monkeypatch.setattr(servers, "BOBING", PREVIOUS)

    verified = run_bobing("verify", "-", "--json", "--key", KEY, stdin=export.decode())

    assert json.loads(verified.stdout)["verdict"] == "unreadable"
    assert "revision 3 is unknown" in verified.stdout


def test_its_server_plays_what_uses_nothing_new_and_declines_the_rest(start_previous, start_server):
    old, new = start_previous().http, start_server().http
    banquet = open_banquet(new)
    banquet.through(old).throw("t1", TOP_HAND)
    banquet.through(old).as_host("POST", "/end")

    banquet.as_host("POST", "/final")

    before = banquet.download("/export").splitlines()[:-1]
    for method, path in (("GET", ""), ("DELETE", "/final")):
        answer = banquet.through(old).send(method, path, token=banquet.host_token)
        assert refusal(answer) == "unavailable"
    assert banquet.download("/export").splitlines()[:-1] == before


def test_a_game_that_it_left_asleep_on_its_last_turn_is_ended(start_previous, start_server):
    old = start_previous()
    room = open_room(old.http, players=["Mei"], rules={"max_rounds": 1}, turn_timer=SKIPPING)
    assert room.state()["turn"]["deadline"] is None
    old.stop()

    room = room.through(start_server().http)

    eventually(lambda: room.state()["timed_out"], 60)
