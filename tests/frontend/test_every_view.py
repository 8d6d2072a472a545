from itertools import pairwise

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"
TV = {"width": 1280, "height": 720}
LINK_SHEETS = ("Helpers", "Spare host link")
# A tour is as long as twenty tests.
TOUR_TIMEOUT = pytest.mark.timeout(600)


def tour(phone, room, odd=True):
    """Shows the host each view in turn, yielding its name. `odd` is for what people type."""
    phone.visit("/").field("Who is playing?").fill(f"{MARKUP if odd else '#接龙'}\n1. Mei\n2. Mei")
    phone.sees("Are they different people?")
    for fold in (
        "Tradition",
        "How the game ends",
        "House rules",
        "Prizes",
        "Who may roll",
        "Turn timer",
    ):
        phone.unfold(fold)
    yield "home"
    phone.follow("How to play")
    phone.tap("Try a throw")
    phone.page.locator(".shape").wait_for()
    yield "how to play"
    phone.follow("What to buy")
    phone.field("How many players").fill("400")
    phone.sees("for each table")
    yield "what to buy"
    phone.visit("/r/7K3QM9XB2").sees("No room has this code")
    yield "wrong code"
    room.host_from(phone)
    yield "lobby"
    phone.tap("Start the game")
    phone.sees("The bowl is ready")
    room.throw("412235", "444412", "444413", "122335")
    room.send("PATCH", "", turn_timer={"seconds": 86_400, "then": "roll"}, who_rolls="own_seat")
    room.send("POST", "/helpers", role="cohost", label=MARKUP + "W" * 60 if odd else "Tito Ben")
    details = {"group": MARKUP, "ref": "W" * 64} if odd else {"group": "Finance", "ref": "00006"}
    room.send("PATCH", "/players/p2", **details)
    room.api.claim("p2")
    phone.sees("Round 3")
    phone.page.get_by_role("timer").wait_for()
    yield "game"
    phone.tap("Use real dice", "4")
    yield "keypad"
    for sheet in ("Invite", "Join in", "Host"):
        phone.tap(sheet)
        phone.page.get_by_role("dialog").wait_for()
        yield sheet
        phone.tap("Close")
    for sheet in ("Seats", "Settings", "Record a gift", "Correct a throw", *LINK_SHEETS):
        phone.tap("Host", sheet)
        phone.page.get_by_role("dialog", name=sheet).wait_for()
        yield sheet
        phone.tap("Close")
    phone.tap("Join in")
    phone.page.get_by_role("dialog").locator(".taken").click()
    phone.sees("another phone or browser")
    yield "seat taken"
    phone.tap("Close", "Host", "Seats")
    room.send("POST", "/players", name="Bea")
    phone.field("Add players").fill("Bea")
    phone.tap("Add")
    phone.is_told("Someone here has that name")
    yield "namesake"
    phone.front.locator(".seat").last.click()
    phone.field("Name").fill("M" * 41)
    phone.tap("Rename")
    phone.is_told("40 characters")
    yield "refusal"
    phone.tap("Close", "Undo throw")
    phone.sees("Take back")
    yield "confirmation"
    phone.tap("Cancel")
    phone.front.get_by_role("button", name="throw in round 1").last.click()
    phone.page.get_by_role("dialog").wait_for()
    phone.tap(*"123456")
    phone.button("Confirm the correction").wait_for()
    yield "correction"
    phone.tap("Confirm the correction", "Done")
    room.send("POST", "/end", when="after_round")
    phone.sees("Last round")
    yield "last round"
    room.send("POST", "/end")
    phone.sees("wins ")
    phone.button("Play again").wait_for()
    yield "results"
    phone.field("Replay the game").fill("3")
    phone.sees("Replay of game 1")
    yield "replay"
    phone.tap("Hand out what is left")
    phone.button("Hand out").wait_for()
    yield "leftovers"
    phone.tap("Close", "Resume the game")
    phone.sees("back on the table")
    yield "resuming"
    phone.tap("Cancel", "Play again")
    phone.sees("Still on the table")
    yield "rematch"
    for view in ("rules", "screen"):
        phone.visit(f"{room.link}?view={view}").sees("Back to the table")
        yield view
    room.send("POST", "/rematch")
    phone.visit(f"{room.link}?game=1").sees("wins ")
    yield "earlier game"
    room.delete()
    phone.sees_headline("The host has deleted this room")
    yield "deleted"


@TOUR_TIMEOUT
def test_axe_finds_no_fault_in_any_view(phone, new_room):
    faults = {view: phone.accessibility_faults() for view in tour(phone, new_room(start=False))}

    assert {view: found for view, found in faults.items() if found} == {}


@TOUR_TIMEOUT
def test_what_people_type_stays_text_and_fits_a_small_phone(new_phone, new_room):
    phone = new_phone(viewport={"width": 320, "height": 568})
    prizes = {"one_red": {"label": MARKUP, "count": 500}, "top": {"label": "W" * 120}}
    room = new_room(start=False, title=MARKUP, players=[MARKUP, "W" * 40], prizes=prizes)

    for view in tour(phone, room):
        assert phone.page.locator("img[onerror]").count() == 0, view
        assert not phone.overflows_sideways(), view
        if view == "game":
            phone.sees_headline(f"{MARKUP}’s turn")


@pytest.mark.parametrize(
    ("locale", "language", "words"),
    [
        ("zh-CN", "zh-Hans", "二举 · 得奖一份"),
        ("zh-TW", "zh-Hant", "二舉 · 得獎一份"),
        ("zh-Hans-HK", "zh-Hans", "二举 · 得奖一份"),
        ("fil-PH", "en", "Two Reds · Wins a prize"),
    ],
)
def test_the_page_speaks_the_language_of_the_browser(new_phone, new_room, locale, language, words):
    room = new_room()
    room.throw("441256")
    phone = new_phone(locale=locale).visit(room.link)

    phone.sees(words)
    expect(phone.page.locator("html")).to_have_attribute("lang", language)


def test_a_chosen_language_is_kept_and_refusals_are_given_in_it(phone, new_room):
    phone.visit(new_room().link).field("Language 语言").select_option("繁體中文")
    phone.page.reload()
    phone.sees("絕不涉及金錢")

    phone.field("或填上您的名字").fill("mei")
    phone.tap("坐下")
    phone.is_told("這一桌已經有「Mei」了")


def test_a_refusal_in_simplified_chinese_names_the_player(phone, new_room):
    phone.visit(new_room().link).field("Language 语言").select_option("简体中文")
    phone.field("或填上您的名字").fill("阿明")
    phone.tap("坐下")

    phone.is_told("这一桌已经有“阿明”了")


def test_the_big_screen_keeps_the_thrower_in_view_in_a_crowd(new_phone, new_room):
    kinds = ["one_red", "two_reds", "four_of_a_kind", "three_reds", "straight", "top"]
    labels = {prize: {"label": "A tin of mooncakes from Binondo"} for prize in kinds}
    room = new_room(players=[f"Cousin {number}" for number in range(1, 41)], prizes=labels)
    screen = new_phone(viewport=TV).visit(f"{room.link}?view=screen")
    room.throw("444412", *["122335"] * 22)

    screen.sees_headline("Cousin 24’s turn")
    for part in ("tr[aria-current]", ".champion", ".pyramid", ".qr", ".outcome", "footer"):
        expect(screen.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_big_screen_has_room_for_a_long_title_and_a_crowded_lobby(new_phone, new_room):
    players = [f"Cousin {number}" for number in range(100)]
    room = new_room(start=False, title="Mid-Autumn " * 10, players=players)
    for number in range(100):
        room.api.claim(f"p{number + 1}")
    page = new_phone(viewport=TV).visit(f"{room.link}?view=screen").page

    expect(page.get_by_text("Cousin 99")).to_be_in_viewport(ratio=0.99)
    title, tools = (page.locator(part).bounding_box() for part in (".room-title", ".screen-tools"))
    assert title["x"] + title["width"] <= tools["x"]


def test_the_big_screen_shows_a_long_named_champion_and_every_page_of_results(new_phone, new_room):
    winner = "Tita Maria Concepcion de los Santos-Tan"
    room = new_room(players=[winner, *(f"Cousin {number}" for number in range(9))])
    room.throw("444412")
    room.send("POST", "/end")
    screen = new_phone(viewport=TV)
    screen.page.clock.install()
    screen.visit(f"{room.link}?view=screen").sees_headline(f"{winner} is the champion!")

    assert screen.page.locator(".headline").evaluate("box => box.scrollHeight <= box.clientHeight")
    for page in ("Players 1–8 of 10", "Players 9–10 of 10", "Players 1–8 of 10"):
        expect(screen.page.locator(".column .hint").last).to_have_text(page, timeout=5000)
        screen.page.clock.fast_forward(8000)


@pytest.mark.parametrize("font", ["monospace", "Noto Serif CJK SC"])
def test_the_big_screen_has_room_for_a_long_headline_in_a_wide_or_tall_font(
    new_phone, new_room, font
):
    room = new_room(players=["Tita Maria Concepcion de los Santos-Tan"], rules={"max_rounds": 1})
    room.throw("444412")
    page = new_phone(viewport=TV).visit(f"{room.link}?view=screen").page
    page.locator(".headline").evaluate(
        "(box, font) => box.style.setProperty('--serif', font)", font
    )

    assert page.locator(".headline").evaluate("box => box.scrollHeight <= box.clientHeight")
    parts = (".room-title", ".headline p", "h1", ".bowl", ".outcome", "footer p")
    for upper, lower in pairwise(page.locator(part).bounding_box() for part in parts):
        assert upper["y"] + upper["height"] <= lower["y"] + 1
