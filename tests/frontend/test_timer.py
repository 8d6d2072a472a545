import re
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.frontend.banquet.remote_banquet import RemoteBanquet
from tests.frontend.remote_room import NOTHING

TV = {"width": 1280, "height": 720}


def seconds_shown(phone):
    minutes, seconds = phone.page.get_by_role("timer").locator("b").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_own_seat_suggests_a_timer_which_skips_when_the_dice_are_real(phone, http):
    phone.visit("/").unfold("Who may roll")
    expect(phone.button("Give each turn 30 s")).to_have_count(0)
    phone.field("Only that player, or the host").check()
    phone.tap("Give each turn 30 s")
    phone.sees("Each turn has 30 s until the dice roll by themselves")
    phone.field("Real dice in a real bowl").check()
    phone.unfold("Turn timer")
    expect(phone.field("Roll for them")).to_have_count(0)
    phone.tap("Open the room")

    room = http.get(f"/v1/rooms/{phone.code}").json()
    assert (room["who_rolls"], room["turn_timer"]) == ("own_seat", {"seconds": 30, "then": "skip"})


def test_the_host_clears_the_timer_and_leaves_throwing_to_scorers(new_phone, new_room):
    room = new_room(turn_timer={"seconds": 7200, "then": "skip"})
    mei = new_phone().visit(room.link)
    mei.tap("I am Mei")
    expect(mei.page.get_by_role("timer")).to_contain_text(re.compile(r"1:5\d:\d\d"))
    host = room.host_from(new_phone())
    host.tap("Host", "Settings")
    host.unfold("Turn timer")
    length = host.front.get_by_role("combobox", name="Time for each turn")
    expect(length).to_have_value("7200")
    length.select_option("No limit")
    host.unfold("Who may roll")
    host.field("Only the host and helpers").check()
    host.tap("Save")

    expect(mei.button("The host or a helper throws")).to_be_disabled()
    expect(mei.page.locator(".countdown")).to_have_count(0)
    assert room.api.state()["turn_timer"] is None


@pytest.mark.parametrize(("hours", "view"), [(-5, ""), (5, "?view=screen")])
def test_the_countdown_is_right_on_a_device_whose_clock_is_wrong(new_phone, new_room, hours, view):
    room = new_room(turn_timer={"seconds": 3000, "then": "roll"})
    deadline = datetime.fromisoformat(room.api.state()["turn"]["deadline"])
    phone = new_phone()
    phone.page.clock.install(time=datetime.now(UTC) + timedelta(hours=hours))
    phone.visit(room.link + view)

    for _ in range(2):
        before = phone.page.get_by_role("timer").inner_text()
        expect(phone.page.get_by_role("timer")).not_to_have_text(before, use_inner_text=True)
        left = (deadline - datetime.now(UTC)).total_seconds()
        assert seconds_shown(phone) == pytest.approx(left, abs=30)
        phone.page.clock.set_system_time(datetime.now(UTC) - timedelta(days=1))


def test_a_throw_wakes_a_sleeping_timer(phone, new_room):
    room = new_room(turn_timer={"seconds": 3, "then": "skip"})
    phone.visit(room.link).sees("paused")
    expect(phone.page.locator(".throws .tag")).to_have_text(["timed out"] * 2)

    phone.tap("Roll for Mei")
    expect(phone.page.get_by_role("timer")).to_contain_text("until the turn is skipped")


def test_any_seated_player_wakes_the_timer_on_an_absent_players_turn(new_phone, new_room):
    room = new_room(who_rolls="own_seat")
    ming, watcher = new_phone().visit(room.link), new_phone().visit(room.link)
    ming.tap("I am 阿明")
    room.send("PATCH", "", turn_timer={"seconds": 3, "then": "skip"})
    watcher.sees("Timer paused until a player restarts it.")
    ming.sees_headline("Mei’s turn")

    expect(ming.button("Restart the paused timer")).to_be_in_viewport(ratio=0.99)
    ming.tap("Restart the paused timer")

    expect(ming.page.locator(".throws .tag")).to_have_count(4)
    assert len(room.events("TimerRestarted")) == 1


def test_the_results_say_when_the_clock_ended_the_game(phone, new_room):
    room = new_room()
    room.send("POST", "/end", when="after_round")
    room.throw(NOTHING)
    room.send("PATCH", "", turn_timer={"seconds": 3, "then": "skip"})

    phone.visit(room.link).sees("Game over: time ran out")
    expect(phone.front).not_to_contain_text("The host ended the game")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (None, "until the game ends, if nobody plays"),
        (3000, "until the game ends, if nobody plays"),
        (60, "until the turn is skipped"),
    ],
)
def test_a_stopped_table_counts_down_to_its_nearer_deadline(phone, http, seconds, words):
    banquet = RemoteBanquet(http, turn_timer=seconds and {"seconds": seconds, "then": "skip"})
    banquet.send("POST", "/start")
    banquet.throw("t1", NOTHING)
    phone.visit(f"/r/{banquet.room_code('t1')}").sees("Round 1")

    banquet.send("POST", "/end", when="after_round")

    phone.sees("Last round")
    expect(phone.page.get_by_role("timer")).to_contain_text(words)


def test_a_guest_at_a_stopped_table_can_say_that_it_is_still_playing(phone, http):
    banquet = RemoteBanquet(http, dice_mode="online", turn_timer=None)
    banquet.send("POST", "/start")
    phone.visit(f"/r/{banquet.room_code('t1')}")
    phone.front.get_by_role("button", name="I am").last.click()
    banquet.send("POST", "/end", when="after_round")
    phone.sees("until the game ends, if nobody plays")
    ends_at = banquet.at("t1", "GET")["idle_ends_at"]

    # The forecast is the last reply, and each reply sets the page's clock right.
    phone.sees("throws to go")
    phone.page.evaluate("() => { const t = performance.now(); performance.now = () => t + 70e3; }")
    phone.button("We’re still playing").dispatch_event("click")

    expect(phone.button("We’re still playing")).to_have_count(0)
    assert banquet.at("t1", "GET")["idle_ends_at"] > ends_at


def test_a_player_whom_the_timer_marked_away_comes_back_with_one_tap(phone, new_room):
    room = new_room(players=["Mei"])
    phone.visit(room.link).tap("I am Mei")
    room.send("PATCH", "", turn_timer={"seconds": 3, "then": "away"})
    phone.sees("Timer paused until someone is back")
    room.send("PATCH", "", turn_timer=None)
    phone.tap("I’m back")

    phone.sees_headline("Your turn")


def test_the_big_screen_has_room_for_the_countdown(new_phone, new_room):
    timer, rules = {"seconds": 86_400, "then": "roll"}, {"void_penalty": "next_turn_too"}
    room = new_room(turn_timer=timer, rules=rules)
    room.send("POST", "/voids")
    page = new_phone(viewport=TV).visit(f"{room.link}?view=screen").page

    parts = (".room-title", "h1", ".countdown", ".turn-notes", ".bowl", ".outcome", "footer p")
    for upper, lower in pairwise(page.locator(part).bounding_box() for part in parts):
        assert upper["y"] + upper["height"] <= lower["y"] + 1
