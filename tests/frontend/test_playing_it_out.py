"""Tests move the page's clock on, instead of waiting out the pause between throws."""

import pytest
from playwright.sync_api import expect

from tests.servers import eventually

PAUSE_MS = 2200
RUNNING = "Throwing for everyone"


@pytest.fixture
def host(phone):
    phone.page.clock.install()
    return phone


def play_until(host, check):
    eventually(lambda: host.page.clock.fast_forward(PAUSE_MS) or check())


def assert_has_stopped(host):
    expect(host.page.get_by_text(RUNNING)).to_have_count(0)
    sent = []
    host.page.on("request", lambda request: sent.append(request.url))
    host.page.clock.run_for(3 * PAUSE_MS)
    # Requests are reported in order, so any roll comes before this.
    host.page.evaluate("fetch('/v1/rulesets').then(() => {})")
    assert [url for url in sent if url.endswith("/rolls")] == []


def test_every_turn_is_thrown_with_its_guard_and_entropy_until_the_game_ends(host, new_room):
    room = new_room(dice_mode="online", who_rolls="own_seat", rules={"max_rounds": 2})
    rolls = []
    host.page.on("request", lambda sent: sent.url.endswith("/rolls") and rolls.append(sent))
    room.host_from(host).confirm("Play it out")

    play_until(host, host.button("Play again").is_visible)

    assert_has_stopped(host)
    turns = [entry["seq"] for entry in room.api.log() if entry["event"]["type"] == "TurnChanged"]
    assert [roll.post_data_json["turn"] for roll in rolls] == turns
    assert len({roll["proof"]["entropy"] for roll in room.events("RollRecorded")}) == 4


def test_it_goes_on_at_the_big_screen_and_can_be_stopped_there(host, new_room):
    room = new_room(dice_mode="online")
    room.host_from(host).confirm("Play it out")
    host.page.get_by_role("link", name="TV").click()
    thrown = len(room.events("RollRecorded"))
    play_until(host, lambda: len(room.events("RollRecorded")) > thrown + 1)

    host.tap("Stop")

    assert_has_stopped(host)


def test_a_lost_race_does_not_stop_it(host, new_room):
    room = new_room(dice_mode="online")

    def throw_first(route):
        room.send("POST", "/rolls")
        route.continue_()

    host.page.route("**/rolls", throw_first, times=1)
    room.host_from(host)
    with host.page.expect_response("**/rolls") as lost:
        host.confirm("Play it out")
    assert lost.value.status == 409

    play_until(host, lambda: len(room.events("RollRecorded")) > 1)
    host.sees(RUNNING)
    expect(host.page.get_by_role("alert")).to_have_count(0)


def test_any_other_refusal_stops_it_and_is_explained(host, new_room):
    room = new_room(dice_mode="online")
    room.host_from(host).confirm("Play it out")
    host.sees(RUNNING)

    room.send("PATCH", "", dice_mode="real")
    play_until(host, host.page.get_by_role("alert").is_visible)

    host.is_told("This room uses real dice")
    assert_has_stopped(host)
    expect(host.button("Play it out")).to_have_count(0)
