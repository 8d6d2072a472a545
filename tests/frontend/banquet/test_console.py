from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.frontend.banquet.remote_banquet import tables_of
from tests.frontend.remote_room import NOTHING, ONE_RED, TOP_HAND, only


def table_button(phone, name):
    return phone.page.locator(".table-list").get_by_role("button", name=f"{name} ")


def link_on_show(phone):
    return phone.field("Link").input_value()


def keep_spare_link(phone):
    phone.field("I have sent it to myself, or saved it elsewhere").check()
    phone.tap("Go to the console")


def finish(banquet, **throws):
    banquet.send("POST", "/start")
    made = {table: banquet.throw(table, *dice) for table, dice in throws.items()}
    banquet.send("POST", "/end", when="now")
    banquet.wait_until(lambda state: state["status"] == "between")
    return made


def test_tables_that_are_slow_stuck_or_without_a_champion_are_named(laptop, new_banquet):
    banquet = new_banquet(tables_of(4))
    banquet.send("POST", "/start")
    banquet.throw("t1", TOP_HAND, *[ONE_RED] * 5)
    banquet.throw("t2", *[ONE_RED] * 8)
    banquet.throw("t3", *[ONE_RED] * 5)
    banquet.send("POST", "/tables", players=["Latecomer"])
    concerns = banquet.organise_from(laptop).page.locator("span:has(> .concern)")

    expect(concerns).to_have_text(["Table 2 No champion", "Table 4 Slow", "Table 5 Not started"])

    def an_hour_later(route):
        tables = banquet.send("GET", "/tables")["tables"]
        tables[0]["changed_at"] = "2020-01-01T00:00:00.000Z"
        route.fulfill(json={"tables": tables})

    laptop.page.route("**/tables", an_hour_later)
    laptop.confirm("Start the waiting tables")
    expect(concerns).to_contain_text(["Table 1 Nothing for", "Table 2", "Table 4", "Table 5 Slow"])


def test_tables_that_report_only_top_hands_are_never_stuck(laptop, new_banquet):
    banquet = new_banquet(prizes=only(), rules={"free_turns": {}})
    banquet.send("POST", "/start")
    banquet.send("POST", "/tables", players=["Latecomer"])
    tables = [
        x | {"changed_at": "2020-01-01T00:00:00.000Z"}
        for x in banquet.send("GET", "/tables")["tables"]
    ]
    laptop.page.route("**/tables", lambda route: route.fulfill(json={"tables": tables}))

    with laptop.page.expect_response("**/tables"):
        concerns = banquet.organise_from(laptop).page.locator("span:has(> .concern)")

    expect(concerns).to_have_text(["Table 3 Not started"])


def test_a_guest_is_found_and_moved_and_tables_are_added_and_removed(phone, new_banquet):
    banquet = new_banquet([{"players": ["Maria Luisa", "Jun"]}, {"players": ["Bo"]}])
    banquet.organise_from(phone).tap("Add a table")
    phone.field("Who is playing?").fill("1. Ana\n2. Cy")
    phone.tap("Add a table")
    phone.sees("3 tables, 5 guests")

    phone.follow("Who is here")
    phone.field("Name or number, or part of one").fill("luisa")
    expect(phone.button("Move Jun")).to_have_count(0)
    phone.tap("Move Maria Luisa", "Table 3 (2 guests)")
    phone.is_told("Maria Luisa now sits at Table 3.")
    phone.follow("Console")
    table_button(phone, "Table 2").click()
    phone.confirm("Remove the table")

    phone.sees("2 tables, 4 guests")
    assert [x["name"] for x in banquet.at("t3", "GET")["players"]] == ["Ana", "Cy", "Maria Luisa"]


def test_namesakes_can_be_added_and_one_who_cannot_be_moved_is_explained(phone, new_banquet):
    tables = [{"players": ["Bo", {"name": "Jun", "ref": "1"}]}, {"players": ["Bo"]}]
    new_banquet(tables).organise_from(phone).tap("Add a table")
    phone.field("Who is playing?").fill("Ana\nAna")
    phone.tap("Go on as ticked", "Add a table")
    phone.sees("3 tables, 5 guests")

    table_button(phone, "Table 1").click()
    phone.tap("Move Bo", "Table 2 (1 guest)")

    phone.is_told("Table 2: There is already a Bo at this table")


def test_play_cannot_start_until_a_time_to_stop_that_has_passed_is_changed(phone, new_banquet):
    banquet = new_banquet()
    banquet.stop_in(timedelta(seconds=3))

    banquet.organise_from(phone).is_told("The time to stop has already passed")
    expect(phone.button("Start every table")).to_be_disabled()
    phone.tap("Day and time to stop")
    expect(phone.button("Set no time")).to_have_count(0)
    phone.tap("10 minutes more")
    phone.confirm("Start every table")

    phone.sees_headline("The tables are playing")


def test_the_time_and_the_prizes_are_changed_for_every_table(phone, new_banquet):
    banquet = new_banquet()
    banquet.send("POST", "/start")
    before = banquet.send("PATCH", ends_at=banquet.state()["expires_at"])["banquet"]["ends_at"]

    banquet.organise_from(phone).tap("Day and time to stop", "10 minutes more", "Name and settings")
    phone.unfold("Prizes")
    phone.field("One Red: what it is").fill("Soap")
    phone.tap("Save", "Stop play", "Stop now")

    phone.sees_headline("The tables have finished")
    later = datetime.fromisoformat(banquet.state()["ends_at"]) - datetime.fromisoformat(before)
    assert later.total_seconds() == 600
    assert banquet.at("t2", "GET")["prizes"]["one_red"]["label"] == "Soap"


def test_a_table_offers_its_organiser_only_what_a_banquet_allows(phone, new_banquet):
    banquet = new_banquet()
    table_button(banquet.organise_from(phone), "Table 2").click()
    phone.follow("Open this table")
    phone.sees("Table 2 · Acme’s dinner")

    phone.tap("Settings")
    phone.sees("Every table plays by the banquet’s rules.")
    phone.tap("Save", "Start the game", "Host")
    phone.page.get_by_role("dialog").wait_for()
    offered = phone.front.get_by_role("button").all_inner_texts()
    phone.confirm("End the game")
    phone.button("Resume the game").wait_for()

    assert "Seats" in offered
    assert not [x for x in offered if x.startswith(("Delete", "Spare", "Pass", "Stop helping"))]
    expect(phone.button("Play again")).to_have_count(0)
    phone.follow("Console")
    expect(table_button(phone, "Table 2")).to_contain_text("Finished")


def test_a_cohost_runs_every_table_until_they_are_removed(laptop, phone, new_banquet):
    banquet = new_banquet()
    banquet.organise_from(laptop).tap("Cohosts")
    laptop.field("Their name (optional)").fill("Ben")
    laptop.tap("Make their link")
    link = link_on_show(laptop)

    phone.visit(link).confirm("Start every table")
    expect(phone.button("Delete the banquet")).to_have_count(0)
    assert "#" not in phone.page.url
    phone.visit(f"/r/{banquet.room_code('t1')}").tap(*ONE_RED, "Record for Guest 1-1")
    phone.sees("Wins a prize")
    phone.follow("Console")
    laptop.tap("Done", "Remove Ben", "Remove")

    phone.is_told("can no longer run the banquet")
    phone.sees_headline("Find your table")
    phone.visit("about:blank").visit(link).is_told("This link no longer works")


def test_a_leaked_link_is_cancelled_and_this_browser_stays_in_charge(laptop, phone, new_banquet):
    new_banquet().organise_from(laptop).tap("Spare organiser’s link")
    leaked = link_on_show(laptop)
    phone.visit(leaked).button("Start every table").wait_for()

    laptop.confirm("Cancel a leaked link")

    laptop.sees_headline("Keep your spare link")
    expect(laptop.field("Link")).not_to_have_value(leaked)
    phone.sees_headline("Find your table")
    keep_spare_link(laptop)
    laptop.confirm("Delete the banquet")
    for device in (laptop, phone):
        device.sees_headline("The organiser has deleted this banquet")


def test_a_scorers_card_is_replaced(laptop, phone, new_banquet):
    table_button(new_banquet().organise_from(laptop), "Table 1").click()
    laptop.tap("Scorer’s card")
    phone.visit(link_on_show(laptop)).button("Scorer").wait_for()

    laptop.confirm("Replace the card")

    phone.is_told("You are no longer a helper here")
    laptop.sees("The old card no longer works")
    phone.visit("about:blank").visit(link_on_show(laptop)).button("Scorer").wait_for()


def test_the_organiser_chooses_who_plays_in_the_final(phone, new_banquet):
    banquet = new_banquet(tables_of(3))
    finish(banquet, t1=[TOP_HAND], t2=[NOTHING, TOP_HAND])
    banquet.organise_from(phone).tap("Open the final")
    phone.sees("No champion at Table 3")

    phone.unfold("Who plays")
    phone.field("Guest 1-1 Table 1").uncheck()
    phone.unfold("Add someone else")
    phone.field("Name or number, or part of one").fill("3-2")
    phone.tap("Find")
    phone.field("Guest 3-2 Table 3").check()
    phone.front.get_by_label("set number of throws").check()
    phone.tap("Open the final")

    phone.sees("2 finalists are seated.")
    final = banquet.at("final", "GET")
    assert [player["name"] for player in final["players"]] == ["Guest 2-2", "Guest 3-2"]
    assert final["rules"]["max_rounds"] == 6


def test_a_final_that_a_correction_outdates_is_withdrawn(phone, projector, new_banquet):
    banquet = new_banquet()
    _, second = finish(banquet, t1=[TOP_HAND, NOTHING], t2=[TOP_HAND])["t1"]
    banquet.organise_from(phone).confirm("Open the final")
    projector.visit(f"{banquet.link}?view=screen").sees("please come up")
    projector.sees("Guest 1-1")

    banquet.at("t1", "POST", "/corrections", throw_seq=second["entries"][0]["seq"], dice="444466")
    phone.is_told("A table’s champion has changed")
    phone.confirm("Withdraw the final")
    projector.sees_headline("The tables have finished")
    phone.confirm("Open the final")

    projector.sees("please come up")
    expect(projector.page.locator(".tile-name")).to_have_text(["Guest 1-2", "Guest 2-1"])
