from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.frontend.banquet.conftest import PROJECTOR
from tests.frontend.banquet.remote_banquet import LONG_COUNTDOWN, tables_of
from tests.frontend.legibility import faults_in_each_language
from tests.frontend.remote_room import NOTHING, ONE_RED, TOP_HAND

SIZE = "(element) => parseFloat(getComputedStyle(element).fontSize)"
NAMES = ["欧阳阿明", "Maria Luisa Tan", "张芳", "Maria Concepcion Villanueva-Sy", "Margaret"]


def filter_banquet_stream(page, expression):
    """Pass each part of a banquet's stream through a JavaScript expression of its `text`."""
    page.add_init_script(f"""const original = fetch;
        window.fetch = async (url, options) => {{
            const response = await original(url, options);
            if (!/banquets.*stream/.test(url)) return response;
            const filter = {{ transform: (text, next) => next.enqueue(({expression})) }};
            return new Response(response.body.pipeThrough(new TextDecoderStream())
                .pipeThrough(new TransformStream(filter)).pipeThrough(new TextEncoderStream()));
        }};""")


@pytest.mark.parametrize(("count", "pixels"), [(5, 55), (30, 29), (200, 29)])
def test_every_table_is_shown_in_large_type(projector, new_banquet, count, pixels):
    banquet = new_banquet([{"players": [NAMES[n % 5], "Bo"]} for n in range(count)])
    banquet.send("POST", "/start")
    for number in range(1, min(count, 8) + 1):
        banquet.throw(f"t{number}", f"4444{number % 3 + 1}{number % 2 + 5}")
    banquet.at("t2", "POST", "/end")
    banquet.stop_in(LONG_COUNTDOWN)
    banquet.wait_until(lambda state: state["tables"][1]["status"] == "finished")
    page, seen = projector.page, set()
    page.clock.install(time=0)
    projector.visit(f"{banquet.link}?view=screen").sees("Four Reds")
    page.clock.pause_at(8 * 7 * 10)

    for _ in range(-(-count // 30)):
        page.clock.run_for(100)
        seen.update(page.locator(".tile-title").all_inner_texts())
        size = page.locator(".tile-title").first.evaluate(SIZE)
        page.clock.fast_forward(8000)
    page.clock.resume()

    assert seen == {f"Table {number}" for number in range(1, count + 1)}
    assert size >= pixels
    assert faults_in_each_language(projector, "hall") == {}


def test_every_stage_of_the_evening_fits_the_screen(projector, new_banquet):
    banquet = new_banquet([{"players": [name]} for name in NAMES])
    faults = {}

    def shows(text):
        projector.sees(text)
        faults[text] = faults_in_each_language(projector, text)

    projector.visit(f"{banquet.link}?view=screen")
    shows("Waiting to start")
    assert [link.endswith(banquet.link) for link in projector.scanned()] == [True]
    banquet.send("POST", "/start")
    for number in range(1, 5):
        banquet.throw(f"t{number}", TOP_HAND)
    banquet.wait_until(lambda state: len(state["standings"]) == 4)
    projector.page.reload()
    shows("Four Reds")
    banquet.send("POST", "/end", when="now")
    banquet.send("POST", "/final", settings={"prizes": {"top": {"count": 2, "label": "A bicycle"}}})
    shows("4 finalists, please come up")
    banquet.at("final", "POST", "/start")
    banquet.throw("final", "444412", "444456", "444466", ONE_RED)
    shows("One Red")
    expect(projector.front).not_to_contain_text("none left")
    expect(projector.page.locator(".holder b")).to_have_text([NAMES[2], NAMES[1], NAMES[0]])
    banquet.throw("final", NOTHING, NOTHING)
    expect(projector.page.locator(".next-up li")).to_have_text([f"{NAMES[3]} (Table 4)"])
    banquet.throw("final", NOTHING, NOTHING)
    shows("Champion of champions")

    expect(projector.page.locator(".winner")).to_have_text([NAMES[2], NAMES[1]])
    assert {stage: found for stage, found in faults.items() if found} == {}


def test_nobody_is_crowned_until_the_last_dice_have_come_to_rest(new_phone, new_banquet):
    banquet = new_banquet(tables_of(1))
    banquet.send("POST", "/start")
    banquet.throw("t1", TOP_HAND)
    banquet.send("POST", "/end", when="now")
    banquet.send("POST", "/final", settings={"rules": {"max_rounds": 1}})
    banquet.at("final", "POST", "/start")
    projector = new_phone(viewport=PROJECTOR, reduced_motion="no-preference")
    page = projector.page
    # The timer that ends a tumble is held, until the test lets it go.
    page.add_init_script("""const wait = setTimeout;
        window.setTimeout = (then, ms) => ms === 1100 ? !(window.land = then) : wait(then, ms);""")
    filter_banquet_stream(page, 'window.knowsWinners ||= text.includes("/winners"), text')
    projector.visit(f"{banquet.link}?view=screen").sees("Nobody yet")

    banquet.throw("final", TOP_HAND)

    page.wait_for_function("() => window.land && window.knowsWinners")
    page.evaluate("() => new Promise(requestAnimationFrame)")
    assert page.locator(".winner").count() == 0
    page.evaluate("land()")
    expect(page.locator(".winner")).to_have_text("Guest 1-1")


def test_a_champion_is_announced_from_the_report_without_waiting_for_a_state(
    projector, new_banquet
):
    banquet = new_banquet()
    banquet.send("POST", "/start")
    banquet.throw("t1", TOP_HAND)
    banquet.wait_until(lambda state: state["standings"])
    only_entries = r'window.onlyEntries ? text.replace(/event: (state|patch)\n.*\n\n/g, "") : text'
    filter_banquet_stream(projector.page, only_entries)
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

    banquet.stop_in(timedelta(seconds=4), end_when="now")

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
