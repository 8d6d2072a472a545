from pathlib import Path

from playwright.sync_api import expect

from domain.rules.prizes import LOWER_PRIZES
from tests.frontend.legibility import enlarge_text, faults_in_each_language
from tests.frontend.remote_room import NOTHING, ONE_RED

DAILY = {"free_turns": {"throws_each": 2, "round_seconds": 86_400}, "max_rounds": 3}


def test_the_host_chooses_a_few_throws_a_day(phone, http):
    phone.visit("/").unfold("How the game ends")
    phone.field("Everyone gets one more turn.").check()
    phone.field("Who is playing?").fill("Mei\nJun\nAna\nBo\nCy\nDee\nEve\nFay\nGus\nHal")
    phone.field("A few throws a day").check()
    phone.sees("the game ends on about day 6")  # It is cleared on day 5, and one more is played.
    phone.field("Throws each day").fill("4")
    phone.field("Days to play").fill("10")
    phone.tap("Open the room")

    rules = http.get(f"/v1/rooms/{phone.code}").json()["rules"]
    assert rules["free_turns"] == {"throws_each": 4, "round_seconds": 86_400}
    assert (rules["max_rounds"], rules["closing"]) == (10, "one_more_round")


def test_a_player_uses_their_throws_and_comes_back_to_what_they_missed(phone, new_room):
    room = new_room(rules=DAILY, dice_mode="either", title="Tan; Lim, 中秋")
    phone.visit(room.link).tap("I am Mei")
    for left in ("2 throws", "1 throw"):
        phone.sees_headline(f"You have {left} left")
        phone.tap("Roll the dice")
    expect(phone.button("No throws left this round")).to_be_disabled()
    expect(phone.page.locator(".checked-mark").first).to_be_visible()
    phone.sees("Next round:")
    phone.page.goto("about:blank")
    room.api.roll("444411", player="p2")

    phone.visit(room.link).sees("1 throw, by 阿明.")

    assert (phone.accessibility_faults(), phone.overflows_sideways()) == ([], False)
    with phone.page.expect_download() as download:
        phone.tap("Add the rounds to my calendar")
    calendar = Path(download.value.path()).read_bytes().decode().replace("\r\n ", "")
    starts = room.api.state()["round_ends_at"][:19].replace("-", "").replace(":", "")
    assert (download.value.suggested_filename, calendar.count("BEGIN:VEVENT")) == ("bobing.ics", 2)
    assert f"DTSTART:{starts}Z" in calendar
    assert "SUMMARY:Tan\\; Lim\\, 中秋 · Round 2\r\n" in calendar


def test_one_phone_throws_for_everyone_and_the_round_waits_for_the_last(phone, new_room):
    room = new_room(players=["Mei", "阿明"], rules={"free_turns": {"throws_each": 1}})
    room.host_from(phone).tap("阿明 · 1 left", "Roll for 阿明")
    phone.sees_headline("Waiting for Mei")
    phone.tap("Mei · 1 left", "Roll for Mei")
    phone.sees("Round 2")


def test_a_captain_reports_a_top_hand_with_a_name_and_six_dice(phone, new_room):
    nothing_lower = {x: {"count": 0} for x in LOWER_PRIZES}
    room = new_room(rules={"free_turns": {}}, dice_mode="real", prizes=nothing_lower)
    room.host_from(phone).sees_headline("Report top hands here")
    phone.tap(*"444412")
    expect(phone.button("Tap a name first")).to_be_disabled()
    phone.tap("阿明", "Record for 阿明")

    expect(phone.button("Tap a name first")).to_be_visible()
    assert [x["player"] for x in room.api.state()["contenders"]] == ["p2"]
    expect(phone.button("Out of the bowl")).to_have_count(0)
    phone.tap("Mei", *"444512")
    expect(phone.button("Not a top hand. Check the dice")).to_be_disabled()


def test_the_last_player_awaited_is_warned_that_stepping_away_ends_the_game(phone, new_room):
    room = new_room(
        players=["Mei", "阿明"], rules={"free_turns": {"throws_each": 1}, "max_rounds": 1}
    )
    room.api.roll(NOTHING, player="p2")
    phone.visit(room.link).tap("I am Mei", "My seat", "Away for a while")

    expect(phone.page.get_by_role("dialog").locator(".callout")).to_contain_text("ends")
    assert room.api.state()["status"] == "playing"


def test_a_tv_shows_each_players_throws_left(new_phone, new_room):
    long_name = "Tita Maria Concepcion de los Santos-Tan"
    room = new_room(players=["Mei", "财务部的欧阳阿明", long_name], rules=DAILY, dice_mode="real")
    room.api.roll("444411", player="p2")
    tv = new_phone(viewport={"width": 1280, "height": 720}).visit(f"{room.link}?view=screen")

    expect(tv.page.locator(".score-grid .tag")).to_have_text(["2 left", "1 left"])
    assert faults_in_each_language(tv, "tv") == {}


def test_each_view_reads_at_double_size_on_a_small_phone(new_phone, new_room):
    phone = enlarge_text(new_phone(viewport={"width": 320, "height": 568}), 200)
    room = new_room(rules=DAILY, dice_mode="either")

    def tour():
        phone.visit("/").field("A few throws a day").check()
        yield "opening"
        phone.visit(room.link).tap("I am Mei")
        room.api.roll(ONE_RED, player="p1")
        phone.sees_headline("You have 1 throw left")
        yield "playing"
        phone.page.goto("about:blank")
        room.api.roll("444411", player="p2")
        phone.visit(room.link).sees("1 throw, by 阿明.")
        yield "coming back"
        phone.tap("Use real dice")
        yield "keypad"
        phone.follow("Rules")
        phone.sees("If a die jumps out, that throw is lost.")
        yield "rules"

    faults = {x: phone.accessibility_faults() or faults_in_each_language(phone, x) for x in tour()}

    assert {view: found for view, found in faults.items() if found} == {}
