from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.frontend.banquet.remote_banquet import tables_of
from tests.frontend.legibility import faults_in_each_language
from tests.frontend.remote_room import NOTHING, TOP_HAND

SIZE = "(element) => parseFloat(getComputedStyle(element).fontSize)"
NAMES = ["欧阳阿明", "Maria Luisa Tan", "张芳", "Robert Tan Jr.", "林美玲"]


@pytest.mark.parametrize(("count", "pixels"), [(5, 55), (30, 29), (200, 29)])
def test_every_table_is_shown_in_large_type(projector, new_banquet, count, pixels):
    banquet = new_banquet([{"players": [NAMES[n % 5], "Bo"]} for n in range(count)])
    banquet.send("POST", "/start")
    for number in range(1, min(count, 8) + 1):
        banquet.throw(f"t{number}", f"4444{number % 3 + 1}{number % 2 + 5}")
    banquet.at("t2", "POST", "/end")
    banquet.send("PATCH", ends_at=(datetime.now(UTC) + timedelta(minutes=30)).isoformat())
    banquet.wait_until(lambda state: state["tables"][1]["status"] == "finished")
    page, seen = projector.page, set()
    page.clock.install(time=0)
    projector.visit(f"{banquet.link}?view=screen").sees("Four Reds")
    page.clock.pause_at(8 * 7 * 10)

    for _ in range(-(-count // 30)):
        page.clock.run_for(100)
        seen.update(page.locator(".tile-title").all_inner_texts())
        page.clock.fast_forward(8000)
    page.clock.resume()

    assert seen == {f"Table {number}" for number in range(1, count + 1)}
    assert page.locator(".tile-title").first.evaluate(SIZE) >= pixels
    assert faults_in_each_language(projector, "hall") == {}


def test_a_champion_is_announced_from_the_report_without_waiting_for_a_state(
    projector, new_banquet
):
    banquet = new_banquet()
    banquet.send("POST", "/start")
    banquet.throw("t1", TOP_HAND)
    banquet.wait_until(lambda state: state["standings"])
    projector.page.add_init_script("""const listen = EventSource.prototype.addEventListener;
        EventSource.prototype.addEventListener = function (name, handle) {
            listen.call(this, name, (frame) => (window.onlyEntries && name !== "message") || handle(frame));
        };""")
    news = projector.visit(f"{banquet.link}?view=screen").page.locator(".new-champion")
    projector.sees("Guest 1-1")
    expect(news).to_have_count(0)
    projector.page.evaluate("window.onlyEntries = true")

    banquet.throw("t2", NOTHING, TOP_HAND)

    expect(news).to_have_text("Table 2: Guest 2-2 leads")
    expect(projector.page.locator(".tile.fresh")).to_contain_text("Guest 2-2")


def test_the_countdown_runs_out_and_play_stops(projector, new_banquet):
    banquet = new_banquet()
    banquet.send("POST", "/start")
    projector.visit(f"{banquet.link}?view=screen").sees_headline("The tables are playing")

    soon = datetime.now(UTC) + timedelta(seconds=4)
    banquet.send("PATCH", ends_at=soon.isoformat(), end_when="now")

    expect(projector.page.get_by_role("timer")).to_contain_text("0:0")
    projector.sees_headline("The tables have finished")
    expect(projector.page.get_by_role("timer")).to_have_count(0)


def test_equal_hands_share_a_place_and_those_that_do_not_fit_are_counted(projector, new_banquet):
    banquet = new_banquet(tables_of(9))
    banquet.send("POST", "/start")
    for number in range(1, 10):
        banquet.throw(f"t{number}", "444466" if number == 9 else TOP_HAND)

    projector.visit(f"{banquet.link}?view=screen").sees("and 3 more in place 2")

    expect(projector.page.locator(".place")).to_have_text(["1", "2", "2", "2", "2", "2"])
    expect(projector.page.locator(".best-hands")).to_be_in_viewport(ratio=0.99)
