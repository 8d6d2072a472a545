from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.frontend.banquet.paper import choose_spreadsheet, printed_pages, scan
from tests.frontend.banquet.remote_banquet import tables_of
from tests.frontend.banquet.test_console import keep_spare_link
from tests.frontend.test_lost_replies import lose_replies

DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "staff.csv"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def paste(phone, text):
    phone.visit("/b/new").unfold("Paste a list instead")
    phone.field("Cells from a sheet, or a list from a chat").fill(text)
    phone.tap("Read the list")


def open_banquet(phone, http):
    phone.tap("Open the banquet")
    keep_spare_link(phone)
    phone.sees_headline("Waiting to start")
    return http.get(f"/v1/banquets/{phone.page.url.rpartition('/')[2]}").json()


def test_a_pasted_list_is_dealt_into_tables_of_the_size_chosen(phone, http):
    paste(phone, "\n".join(f"{number}. Cousin {chr(64 + number)}" for number in range(1, 24)))
    phone.sees("3 tables, 23 guests")

    phone.field("Most at a table").fill("6")
    phone.tap("Seat them again")
    phone.sees("4 tables, 23 guests")

    assert [table["players"] for table in open_banquet(phone, http)["tables"]] == [6, 6, 6, 5]


def test_a_dropped_file_is_read_and_its_seating_can_be_changed(laptop, http):
    laptop.visit("/b/new").sees("The guest list")
    laptop.page.evaluate(DROP, "Name,Table\nMei,1\nJun,1\nAna,2\nBo,2\nCy,3")

    laptop.tap("Change Table 1", "Move Jun")
    laptop.front.get_by_role("combobox", name="To").select_option("Table 2 (2 guests)")
    laptop.tap("Move")
    laptop.field("Number or name of the table").fill("Head table")
    laptop.field("Name").fill("Mei")
    laptop.tap("Add", "Done", "Change Table 2", "Remove Bo", "Done", "Change Table 3")
    laptop.confirm("Remove the table")
    laptop.sees("2 tables, 4 guests")

    banquet = open_banquet(laptop, http)
    assert [(x["title"], x["players"]) for x in banquet["tables"]] == [("Head table", 2), ("2", 2)]


def test_a_list_that_cannot_be_read_is_explained_and_the_last_one_stays(phone):
    paste(phone, "Mei\nJun")
    phone.sees("1 table, 2 guests")

    choose_spreadsheet(phone, [["合计"]], "Choose another file")

    phone.is_told("names")
    phone.sees("1 table, 2 guests")


@pytest.mark.parametrize(
    ("dice", "access"),
    [("Real dice in a real bowl", ("scorers", True)), ("Roll on the screen", ("own_seat", False))],
)
def test_who_may_roll_follows_the_dice(phone, http, dice, access):
    phone.visit("/b/new").unfold("I have no list")
    phone.field("How many tables").fill("3")
    phone.tap("Add empty tables")
    phone.field(dice).check()

    banquet = open_banquet(phone, http)

    assert (banquet["settings"]["who_rolls"], banquet["settings"]["locked"]) == access
    assert [table["title"] for table in banquet["tables"]] == ["1", "2", "3"]


def test_online_dice_get_the_services_timer_and_the_organiser_is_told(phone, http, new_banquet):
    paste(phone, "Mei")
    phone.sees("1 table, 1 guest")
    phone.field("Roll on the screen").check()
    phone.sees("within 60 seconds is marked away")

    banquet = open_banquet(phone, http)

    phone.sees("within 60 seconds is marked away")
    default = new_banquet(dice_mode="online").state()["settings"]["turn_timer"]
    assert banquet["settings"]["turn_timer"] == default == {"seconds": 60, "then": "away"}
    assert not banquet["search_gives_codes"]


def test_going_back_to_real_dice_drops_the_timer_and_the_remote_guests(phone, http):
    paste(phone, "Mei")
    phone.sees("1 table, 1 guest")
    phone.field("Roll on the screen").check()
    phone.front.get_by_label("Guests are remote").check()
    phone.field("Real dice in a real bowl").check()

    banquet = open_banquet(phone, http)

    assert (banquet["settings"]["turn_timer"], banquet["search_gives_codes"]) == (None, False)


@pytest.mark.parametrize(("length", "timer"), [("60", {"seconds": 60, "then": "away"}), ("", None)])
def test_the_console_changes_the_dice_with_the_timer_on_show(phone, new_banquet, length, timer):
    banquet = new_banquet()
    banquet.organise_from(phone).tap("Name and settings")
    phone.field("Roll on the screen").check()
    phone.unfold("Turn timer")
    lengths = phone.front.get_by_role("combobox", name="Time for each turn")
    expect(lengths).to_have_value("60")
    lengths.select_option(length)

    phone.tap("Save")

    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert banquet.at("t1", "GET")["turn_timer"] == timer


def test_a_day_with_no_time_keeps_the_banquet_until_after_it(new_phone, http):
    phone = new_phone(timezone_id="UTC")
    day, later = ((datetime.now(UTC) + timedelta(days=x)).date() for x in (21, 40))
    paste(phone, "Mei")
    phone.sees("1 table, 1 guest")
    phone.field("Day of the banquet").fill("2020-10-01")
    phone.tap("Open the banquet")
    phone.is_told("Oct 1 has passed")
    phone.field("Day of the banquet").fill(str(day))

    banquet = open_banquet(phone, http)

    expiry = datetime.fromisoformat(banquet["expires_at"])
    assert (banquet["day"], banquet["ends_at"]) == (str(day), None)
    assert expiry.date() > day
    phone.sees(f"is on {day:%b} {day.day}, and is kept until {expiry:%b} {expiry.day}")
    phone.tap("Day and time to stop")
    phone.field("Day of the banquet").fill(str(later))
    phone.tap("Save")
    phone.sees(f"is on {later:%b} {later.day},")
    assert http.get(f"/v1/banquets/{banquet['code']}").json()["expires_at"] > str(later)


def test_the_time_to_stop_is_on_the_organisers_clock_and_must_be_ahead(new_phone, http):
    phone = new_phone(timezone_id="Asia/Shanghai")
    paste(phone, "Mei")
    phone.sees("1 table, 1 guest")
    phone.field("Stop play at").fill("21:30")
    phone.field("Day of the banquet").fill("2020-10-01")
    phone.tap("Open the banquet")
    phone.is_told("21:30 has passed")

    day = (datetime.now(UTC) + timedelta(days=3)).date().isoformat()
    phone.field("Day of the banquet").fill(day)

    assert open_banquet(phone, http)["ends_at"].startswith(f"{day}T13:30:00")


def test_a_reload_keeps_the_seating_the_settings_and_the_time_to_stop(new_phone, http):
    phone = new_phone(timezone_id="UTC")
    day = (datetime.now(UTC) + timedelta(days=3)).date().isoformat()
    choose_spreadsheet(phone.visit("/b/new"))
    phone.tap("Change Table 2", "Remove Robert Tan", "Done")
    phone.field("Name of the banquet").fill("Moon night")
    phone.field("Roll on the screen").check()
    phone.field("Day of the banquet").fill(day)
    phone.field("Stop play at").fill("21:30")
    phone.sees("At that time")

    phone.page.reload()

    phone.sees("2 tables, 4 guests")
    banquet = open_banquet(phone, http)
    assert [table["players"] for table in banquet["tables"]] == [2, 2]
    assert (banquet["title"], banquet["settings"]["dice_mode"]) == ("Moon night", "online")
    assert banquet["ends_at"].startswith(f"{day}T21:30:00")


def test_the_guest_list_is_kept_only_in_its_tab_and_until_the_opening(phone, http):
    paste(phone, "Mei\nJun")
    phone.sees("1 table, 2 guests")
    assert "Jun" in phone.page.evaluate("JSON.stringify(sessionStorage)")
    assert "Jun" not in phone.page.evaluate("JSON.stringify(localStorage)")

    open_banquet(phone, http)

    assert "Jun" not in phone.page.evaluate("JSON.stringify(sessionStorage)")
    phone.visit("/b/new").sees("The tables appear here")


def test_a_reload_during_a_slow_opening_cannot_lead_to_a_second_banquet(phone):
    held = []
    paste(phone, "Mei\nJun")
    phone.sees("1 table, 2 guests")
    phone.page.route("**/v1/banquets", lambda route: held.append(route))
    with phone.page.expect_request("**/v1/banquets"):
        phone.tap("Open the banquet")

    with phone.page.expect_request("**/v1/banquets"):
        phone.page.reload()
    phone.tap("Open the banquet")
    phone.tap("Change Table 1", "Done")  # gives a second request time to be sent
    held[-1].continue_()

    phone.sees_headline("Keep your spare link")
    assert len({route.request.headers["idempotency-key"] for route in held}) == 1


def test_an_opening_whose_reply_is_lost_is_found_after_a_reload(phone):
    keys = set()
    phone.page.on("request", lambda request: keys.add(request.headers.get("idempotency-key")))
    paste(phone, "Mei\nJun")
    phone.sees("1 table, 2 guests")
    lose_replies(phone, "**/v1/banquets")
    phone.tap("Open the banquet")
    phone.is_told("whether that went through")

    phone.visit("about:blank").page.unroute("**/v1/banquets")
    phone.visit("/b/new").sees_headline("Keep your spare link")

    assert len(keys - {None}) == 1


def test_no_card_is_split_and_scorers_cards_have_their_own_sheets(laptop, new_banquet):
    tables = [*tables_of(2, size=10), *tables_of(2, size=12)]
    new_banquet(tables).organise_from(laptop).follow("Print the cards")

    for paper in ("A4", "Letter"):
        poster, *sheets = printed_pages(laptop, paper)

        assert "Find your table" in poster
        assert [sheet.count("See who has won what") for sheet in sheets] == [2, 2, 0, 0]
        assert [sheet.count("Guest ") for sheet in sheets] == [20, 24, 0, 0]
        assert [sheet.count("Keep this card to yourself") for sheet in sheets] == [0, 0, 3, 1]


def test_printing_again_gives_the_same_scorers_card(laptop, new_banquet):
    banquet = new_banquet()
    banquet.organise_from(laptop).follow("Print the cards")
    first = scan(laptop.page.locator(".scorer-card").last)

    laptop.visit(f"{banquet.link}?view=cards&table=t2")

    expect(laptop.page.locator(".printed")).to_have_count(2)
    assert scan(laptop.page.locator(".scorer-card")) == first


def test_tables_can_report_only_top_hands(laptop, http):
    paste(laptop, "Mei\nJun")
    laptop.field("Roll on the screen").check()
    laptop.field("Tables report only top hands").check()

    banquet = open_banquet(laptop, http)

    settings = banquet["settings"]
    assert settings["rules"]["free_turns"] == {"throws_each": None, "round_seconds": None}
    assert (settings["dice_mode"], settings["who_rolls"]) == ("real", "scorers")
    assert banquet["tables"][0]["prizes_left"] == 1
