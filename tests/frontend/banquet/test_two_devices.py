"""A form that is open while another device changes the banquet."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.frontend.banquet.test_console import finish
from tests.frontend.remote_room import NOTHING, TOP_HAND


def saved(phone, banquet, button="Save"):
    phone.tap(button)
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    return banquet.state()


def test_saving_settings_keeps_what_another_device_changed(phone, new_banquet):
    banquet = new_banquet(dice_mode="online")
    banquet.organise_from(phone).tap("Name and settings")
    phone.unfold("Prizes")
    theirs = {"prizes": {"one_red": {"count": 5}}, "turn_timer": {"seconds": 30, "then": "skip"}}
    banquet.send("PATCH", title="Theirs", search_gives_codes=True, settings=theirs)

    phone.field("One Red: what it is").fill("Soap")

    state = saved(phone, banquet)
    assert (state["title"], state["search_gives_codes"]) == ("Theirs", True)
    assert state["settings"]["prizes"]["one_red"] == {"count": 5, "label": "Soap"}
    assert state["settings"]["turn_timer"] == theirs["turn_timer"]


def test_saving_a_rule_keeps_a_rule_that_another_device_changed(phone, new_banquet):
    banquet = new_banquet()
    before = banquet.state()["settings"]["rules"]
    banquet.organise_from(phone).tap("Name and settings")
    phone.unfold("How the game ends")
    banquet.send("PATCH", settings={"rules": {"two_triples": not before["two_triples"]}})
    banquet.send("PATCH", title="Theirs")
    expect(phone.field("Name of the banquet")).to_have_value("Theirs")

    phone.front.get_by_placeholder("No limit").fill("9")

    rules = saved(phone, banquet)["settings"]["rules"]
    assert rules == before | {"two_triples": not before["two_triples"], "max_rounds": 9}


def test_a_new_time_is_on_the_day_and_in_the_way_that_another_device_chose(new_phone, new_banquet):
    banquet, phone = new_banquet(), new_phone(timezone_id="UTC")
    day = (datetime.now(UTC) + timedelta(days=20)).date().isoformat()
    banquet.organise_from(phone).tap("Day and time to stop")
    phone.field("Stop play at").fill("21:30")

    banquet.send("PATCH", day=day, end_when="now")

    expect(phone.field("Day of the banquet")).to_have_value(day)
    state = saved(phone, banquet)
    assert (state["day"], state["ends_at"][:16], state["end_when"]) == (day, f"{day}T21:30", "now")


def test_saving_another_way_to_stop_neither_moves_the_time_nor_lifts_a_stop(phone, new_banquet):
    banquet = new_banquet()
    banquet.send("POST", "/start")
    banquet.stop_in(timedelta(hours=1))
    banquet.organise_from(phone).tap("Day and time to stop")
    phone.front.get_by_label("Every table stops at once").check()

    theirs = banquet.stop_in(timedelta(hours=2))["banquet"]["ends_at"]
    banquet.send("POST", "/end", when="after_round")

    phone.sees("A new time lifts that")
    state = saved(phone, banquet)
    assert (state["ends_at"], state["end_when"], state["stopped"]) == (theirs, "now", True)


def test_more_minutes_are_added_to_the_time_that_another_device_set(phone, new_banquet):
    banquet = new_banquet()
    banquet.stop_in(timedelta(hours=1))
    banquet.organise_from(phone).tap("Day and time to stop")
    shown = phone.field("Stop play at").input_value()

    theirs = banquet.stop_in(timedelta(hours=2))["banquet"]["ends_at"]

    expect(phone.field("Stop play at")).not_to_have_value(shown)
    ours = saved(phone, banquet, "10 minutes more")["ends_at"]
    assert datetime.fromisoformat(ours) - datetime.fromisoformat(theirs) == timedelta(minutes=10)


def test_the_finals_sheet_follows_a_correction_that_changes_a_champion(phone, new_banquet):
    banquet = new_banquet()
    _, second = finish(banquet, t1=[TOP_HAND, NOTHING], t2=[TOP_HAND])["t1"]
    banquet.organise_from(phone).tap("Open the final")
    phone.unfold("Who plays")
    phone.field("Guest 2-1 Table 2").uncheck()

    banquet.at("t1", "POST", "/corrections", throw_seq=second["entries"][0]["seq"], dice="444466")

    expect(phone.field("Guest 1-2 Table 1")).to_be_checked()
    saved(phone, banquet, "Open the final")
    assert [player["name"] for player in banquet.at("final", "GET")["players"]] == ["Guest 1-2"]
