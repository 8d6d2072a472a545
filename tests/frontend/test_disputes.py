import json

import pytest
from playwright.sync_api import expect

from tests.exports import RELEASED
from tests.frontend import cheating_server
from tests.frontend.legibility import enlarge_text, faults_in_each_language
from tests.frontend.remote_room import NOTHING, ONE_RED, TOP_HAND, RemoteRoom

MARK = "Checked on this phone"
ROLL = "Roll for Mei"


def give_file(phone, content, name="record.jsonl.txt"):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    phone.page.locator("input[type=file]").set_input_files(file)


def test_a_phone_marks_its_own_rolls_and_says_what_it_checked(phone, new_room):
    room = new_room(dice_mode="online")
    phone.visit(room.link).tap(ROLL)
    expect(phone.page.locator(".outcome").get_by_label(MARK)).to_be_visible()
    assert phone.page.evaluate("crypto.subtle") is None
    room.send("POST", "/rolls")
    phone.sees("Round 2")
    expect(phone.page.locator(".outcome").get_by_label(MARK)).to_have_count(0)

    phone.page.reload()
    expect(phone.page.locator(".throws").get_by_label(MARK)).to_have_count(1)
    phone.tap("Are the dice fair?")

    phone.sees("This phone made 1 roll")
    phone.sees("Online rolls worked out again: 2")
    dice = room.events("RollRecorded")[0]["dice"]
    expect(phone.page.locator(".faces td")).to_have_text([str(dice.count(x)) for x in range(1, 7)])


@pytest.mark.parametrize(
    ("cheat", "words"),
    [("seed", "locked in"), ("entropy", "that this phone sent"), ("dice", "The dice shown")],
)
def test_a_cheating_server_raises_an_alarm_with_evidence(new_phone, start_server, cheat, words):
    server = start_server(command=cheating_server.COMMAND)
    room, phone = RemoteRoom(server.http, title=cheat), new_phone(server.url)

    phone.visit(room.link).tap(ROLL)

    phone.is_told(words)
    expect(phone.page.get_by_label(MARK)).to_have_count(0)
    phone.page.reload()
    with phone.page.expect_download() as download:
        phone.tap("Save the evidence")
    saved = json.loads(download.value.path().read_text("utf-8"))
    assert saved["failure"] == cheat
    assert saved["evidence"]["entry"]["hash"] in saved["export"]
    assert phone.accessibility_faults() == []
    phone.confirm("Clear this warning")
    expect(phone.page.get_by_role("alert")).to_have_count(0)

    give_file(phone.visit("/verify"), json.dumps(saved).encode())
    phone.is_told(words)
    phone.sees("Throw by throw")
    expect(phone.front).not_to_contain_text("Genuine.")


def test_a_sealed_record_that_is_not_the_one_on_show_is_not_called_genuine(phone, new_room):
    room, other = new_room(), new_room()
    phone.page.route("**/export*", lambda x: x.fulfill(body=other.api.get("/export").content))

    phone.visit(f"/verify?room={room.api.code}").is_told("not the one that it showed this phone")

    phone.sees("doesn’t answer the warning above")
    expect(phone.front).not_to_contain_text("Genuine.")


def test_the_results_lead_to_the_verdict_the_review_and_each_throw(phone, new_room):
    room = new_room()
    room.throw(*[NOTHING] * 30, ONE_RED)
    undone = room.api.state()["last_throw"]["seq"]
    room.send("POST", "/undo", throw_seq=undone)
    room.throw(TOP_HAND, *[NOTHING] * 30)
    room.send("POST", "/end")

    phone.visit(room.link).follow("Check a record")

    phone.sees("Genuine.")
    phone.sees("The top prize went to Mei")
    phone.unfold("Mei · better 1")
    phone.follow("Show in the game")
    row = phone.page.locator("[aria-current]")
    expect(row).to_contain_text("Mei throws 4 1 2 2 3 5")
    expect(row).to_contain_text("Undone")
    expect(row).to_be_in_viewport()
    phone.page.locator("select.language").select_option("zh-Hans")
    phone.sees("记录属实")


def test_a_file_is_judged_in_words_after_its_room_is_gone(phone, new_room):
    room = new_room(players=["<img src=x onerror=alert(1)>", "Jun"])
    room.throw(TOP_HAND, NOTHING)
    export = room.api.get("/export").content
    room.delete()
    phone.visit("/").follow("Check a record")

    for content, verdict in [
        (export, "Genuine."),
        (export.replace(b"[1,2,2,3,3,5]", b"[4,4,4,4,4,4]"), "Not genuine."),
        ((RELEASED / "tan-family.jsonl").read_bytes(), "this service did not seal it"),
        (b"Name,Table\nMei,1\n", "is not part of a Bobing export"),
    ]:
        give_file(phone, content)
        phone.sees(verdict)
        assert phone.page.locator("img[onerror]").count() == 0
    give_file(phone, b" " * (16 * 2**20 + 1))
    phone.is_told("over 16 MB")


def test_a_pasted_link_is_checked_and_another_sites_is_explained(phone, new_room):
    phone.visit("/verify").field("Or a room’s link or code").fill(
        "https://example.com/r/7K3QM9XB2D"
    )
    phone.tap("Check this room")
    phone.is_told("example.com/verify")

    phone.field("Or a room’s link or code").fill(f"Come! {new_room().link}。")
    phone.tap("Check this room")

    phone.sees("Genuine.")


def test_a_host_names_a_scorer_later(phone, new_room):
    room = new_room()
    room.host_from(phone)
    room.send("POST", "/helpers", role="scorer")
    phone.tap("Host", "Helpers")
    phone.front.get_by_role("button", name="Name").click()
    phone.field("Their name (optional)").fill("小王")

    phone.tap("Save the name")

    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert room.api.state()["helpers"][0]["label"] == "小王"


def test_each_view_reads_at_double_size_on_a_small_phone(new_phone, new_room):
    phone, room = enlarge_text(new_phone(viewport={"width": 320, "height": 568}), 200), new_room()

    def tour():
        phone.visit(room.link).tap(ROLL, "Are the dice fair?")
        phone.sees("went through the whole record")
        yield "fair dice"
        phone.visit("/verify").sees("Choose a record")
        yield "verify"
        room.send("POST", "/undo", throw_seq=room.api.state()["last_throw"]["seq"])
        phone.visit(f"/verify?room={room.api.code}").unfold("What was checked")
        phone.unfold("The host")
        yield "verdict"

    faults = {x: phone.accessibility_faults() or faults_in_each_language(phone, x) for x in tour()}

    assert {view: found for view, found in faults.items() if found} == {}
