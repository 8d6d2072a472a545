import pytest
from playwright.sync_api import expect

from tests.frontend.legibility import faults_in_each_language
from tests.frontend.remote_room import NOTHING, TOP_HAND

SCREENS = {"landscape": (1280, 720), "portrait": (1080, 1920), "tablet": (768, 1024)}
NAMES = [
    "Tita Maria Luisa",
    "Tita Maria Elena",
    "Tita Maria Concepcion de los Santos-Tan",
    "Tita Maria Concepcion de los Santos-Lim",
    "财务部的欧阳阿明",
    {"name": "陈伟", "ref": "1", "group": "财务部"},
    {"name": "陈伟", "ref": "2", "group": "销售部"},
    *("Mei", "Jun", "Ana"),
]
KINDS = ["one_red", "two_reds", "four_of_a_kind", "three_reds", "straight", "top"]
PRIZES = {
    kind: {"label": f"A tin of mooncakes from Binondo, no. {KINDS.index(kind)}"} for kind in KINDS
}

# Stands in for the browser's, which is only there on https.
WAKE_LOCK = """{
    window.locks = [];
    const request = async () => {
        if (window.refusing) throw new DOMException("", "NotAllowedError");
        const lock = new EventTarget();
        lock.release = async () => {
            locks = locks.filter((held) => held !== lock);
            lock.dispatchEvent(new Event("release"));
        };
        locks.push(lock);
        return lock;
    };
    navigator.wakeLock = { request };
}"""


@pytest.fixture(params=SCREENS)
def screen(new_phone, request):
    width, height = SCREENS[request.param]
    return new_phone(viewport={"width": width, "height": height})


def holds_locks(phone, count):
    assert (
        phone.page.evaluate("new Promise((read) => setTimeout(() => read(locks.length), 100))")
        == count
    )


def test_names_and_labels_are_shown_whole_and_nothing_is_off_the_screen(screen, new_room):
    room = new_room(start=False, title="Mid-Autumn at Grandma’s", players=NAMES, prizes=PRIZES)
    screen.visit(f"{room.link}?view=screen").sees("10 players")
    assert faults_in_each_language(screen, "lobby") == {}

    room.send("POST", "/start")
    room.throw("412235", NOTHING, TOP_HAND)
    screen.sees_headline(f"{NAMES[3]}’s turn")
    assert faults_in_each_language(screen, "game") == {}
    for part in (".score-grid", ".champion", ".pyramid", ".qr", ".outcome", "footer"):
        expect(screen.page.locator(part)).to_be_in_viewport(ratio=0.99)

    room.send("POST", "/end")
    screen.sees("is the champion!")
    assert faults_in_each_language(screen, "results") == {}


def test_nothing_moves_when_the_scores_turn_a_page(screen, new_room):
    room = new_room(players=NAMES)
    room.throw(TOP_HAND, *[NOTHING] * 6)
    parts = screen.page.locator(".column > .card, .score-grid thead th, .score-grid tbody tr")
    screen.visit(f"{room.link}?view=screen").sees("Players 1–8 of 10")
    before = [part.bounding_box() for part in parts.all()]

    room.throw(NOTHING)
    screen.sees("Players 9–10 of 10")

    assert [part.bounding_box() for part in parts.all()] == before


def test_the_screen_is_kept_awake_for_as_long_as_it_shows_the_game(phone, new_room):
    phone.page.add_init_script(WAKE_LOCK)
    phone.visit(f"{new_room().link}?view=screen").sees("Back to the table")
    holds_locks(phone, 1)

    # As a browser does when the page is hidden, and shown again.
    phone.page.evaluate("locks[0].release()")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    holds_locks(phone, 1)

    phone.page.get_by_role("link", name="Back to the table").click()
    phone.button("Invite").wait_for()
    holds_locks(phone, 0)


def test_a_wake_lock_that_was_refused_is_asked_for_again_at_a_tap(phone, new_room):
    phone.page.add_init_script(f"{WAKE_LOCK}; refusing = true")
    phone.visit(f"{new_room().link}?view=screen").sees("Back to the table")
    holds_locks(phone, 0)

    phone.page.evaluate("refusing = false")
    phone.page.locator("h1").click()
    holds_locks(phone, 1)
