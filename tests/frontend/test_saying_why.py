"""Whatever moves a prize or the title is explained where it happens."""

import pytest
from playwright.sync_api import expect

from tests.frontend.remote_room import NOTHING, ONE_RED, TOP_HAND, only

TV = {"width": 1280, "height": 720}
SPOILED_CLAIM = ("444465", "444423", "444412")
WHY = "this one is worse: it replaces Mei's"


def news(phone):
    return phone.page.locator(".last-throw .news")


def undo(room):
    room.send("POST", "/undo", throw_seq=room.api.state()["last_throw"]["seq"])


def test_a_spoiled_claim_is_explained_live_on_the_tv_and_in_the_replay(new_phone, new_room):
    room = new_room()
    phone = new_phone(viewport={"width": 390, "height": 720}).visit(room.link)
    screen = new_phone(viewport=TV).visit(f"{room.link}?view=screen")
    phone.tap("I am Mei")
    place = phone.button("Roll the dice").bounding_box()

    room.throw(*SPOILED_CLAIM)

    for device in (phone, screen):
        expect(news(device)).to_contain_text(WHY)
        expect(news(device)).to_contain_text("the title passes from Mei to 阿明")
        expect(news(device)).to_be_in_viewport(ratio=0.99)
    assert phone.button("Roll for 阿明").bounding_box()["y"] == pytest.approx(place["y"], abs=12)

    room.throw(NOTHING)
    expect(news(phone)).to_be_empty()
    expect(phone.page.locator(".story li").first).to_contain_text(WHY)

    room.send("POST", "/end")
    phone.sees("阿明 wins Top Prize")
    expect(news(phone)).to_be_empty()
    phone.tap("One step back", "One step back")
    expect(news(phone)).to_contain_text(WHY)
    phone.sees_headline("阿明 leads")
    expect(phone.page.locator(".marks button")).to_have_count(3)


def test_plain_throws_cost_no_reading_of_the_story(phone, new_room):
    room = new_room()
    room.throw(TOP_HAND)
    phone.visit(room.link).sees("takes the title")
    reads = []
    phone.page.on("request", lambda request: "/story" in request.url and reads.append(request))

    room.throw(NOTHING, ONE_RED, NOTHING)

    phone.sees("Round 3")
    assert reads == []


def test_the_story_and_a_refusal_follow_a_change_of_language(phone, new_room):
    room = new_room()
    room.throw(TOP_HAND)
    phone.visit(room.link).field("Or add your name").fill("mei")
    phone.tap("Sit down")
    phone.is_told("Mei")
    phone.sees("takes the title")

    phone.field("Language 语言").select_option("简体中文")

    phone.is_told("这一桌已经有“Mei”了")
    expect(news(phone)).to_contain_text("状元")


def test_a_change_of_language_never_carries_out_a_refused_command(phone, new_room):
    room = new_room()
    phone.visit(room.link).field("Or add your name").fill("mei")
    phone.tap("Sit down")
    phone.is_told("Mei")
    room.send("PATCH", "/players/p1", name="Lola")
    phone.sees_headline("Lola’s turn")

    phone.field("Language 语言").select_option("简体中文")

    expect(phone.page.get_by_role("alert")).to_have_count(0)
    assert len(room.api.state()["players"]) == 2


def test_the_replay_has_the_same_steps_both_ways_and_marks_an_undone_throw(phone, new_room):
    room = new_room()
    room.throw("444411")
    undo(room)
    room.send("PATCH", "", title="Not a step")
    room.throw(ONE_RED)
    room.send("POST", "/end")
    phone.visit(room.link).sees("undoes")
    steps = ["The game starts", "Undone later", "The host undoes Mei's", "One Redone four"]

    for button, order in [("One step back", steps[::-1]), ("One step forward", steps[1:])]:
        for words in order:
            phone.tap(button)
            expect(phone.page.locator(".last-throw")).to_contain_text(words)

    phone.tap("One step forward")
    phone.sees_headline("No champion this time")


def test_a_top_prize_that_is_given_away_is_told_with_its_note(phone, new_room):
    room = new_room()
    room.throw(TOP_HAND)
    room.send("POST", "/end")
    phone.visit(room.link).sees_headline("Mei is the champion!")

    room.send("POST", "/gifts", giver="p1", receiver="p2", prize="top", note="For Ah Ma")

    phone.sees("The top prize is now with 阿明")
    expect(news(phone)).to_contain_text("For Ah Ma")


def test_a_top_prize_that_is_handed_out_makes_no_champion(phone, new_room):
    room = new_room()
    room.send("POST", "/end")
    room.send("POST", "/awards", player="p2", prize="top")

    expect(news(phone.visit(room.link))).to_contain_text("The host hands out Top Prize")
    phone.sees_headline("No champion this time")


@pytest.mark.parametrize(
    ("settings", "headline", "card"),
    [
        (
            {"rules": {"sweeps": ["six_reds"]}},
            "阿明 is the champion!",
            "阿明Six Reds swept the table",
        ),
        (
            {"prizes": {"top": {"count": 2}}},
            "Mei and 阿明 are the champions!",
            "Mei and 阿明A top prize each",
        ),
    ],
)
def test_the_tv_names_the_winners(new_phone, new_room, settings, headline, card):
    room = new_room(**settings)
    room.throw("444411", "444444")
    if room.api.state()["status"] == "playing":
        room.send("POST", "/end")

    screen = new_phone(viewport=TV).visit(f"{room.link}?view=screen")

    screen.sees_headline(headline)
    expect(screen.page.locator(".champion")).to_have_text(card)
    expect(screen.page.locator(".champion")).to_be_in_viewport(ratio=0.99)


def test_an_earlier_game_is_seen_replayed_and_downloaded_during_the_next(phone, new_room):
    room = new_room()
    room.throw("444411", ONE_RED)
    for path in ("/end", "/rematch"):
        room.send("POST", path)
    room.send("PATCH", "", ruleset="pua_tiong_chiu")
    room.send("POST", "/start")

    phone.visit(room.link).page.get_by_role("link", name="Game 1").click()

    phone.sees_headline("Mei is the champion!")
    phone.sees_scores({"Mei": ["Top Prize ×1"], "阿明": ["One Red ×1"]})
    phone.tap("One step back", "One step back")
    expect(phone.page.locator(".outcome")).to_contain_text("Golden Flowers")
    with phone.page.expect_download() as download:
        phone.tap("The whole game in words (text)")
    assert "Mei takes the title" in download.value.path().read_text(encoding="utf-8-sig")
    with phone.page.expect_download() as download:
        phone.page.get_by_role("link", name="Prizes to hand out").click()
    assert "One Red" in download.value.path().read_text(encoding="utf-8-sig")


def test_a_replay_does_not_outlive_its_game_on_a_sleeping_phone(phone, new_room):
    room = new_room()
    room.throw(TOP_HAND, ONE_RED)
    room.send("POST", "/end")
    phone.visit(room.link).tap("One step back")
    phone.sees_headline("Mei leads")

    phone.page.context.set_offline(True)
    phone.sees("Offline")
    for path in ("/rematch", "/start", "/skips"):
        room.send("POST", path)
    thrower = room.api.state()["turn"]["player"]
    room.throw(TOP_HAND)
    room.send("POST", "/end")
    phone.page.context.set_offline(False)

    name = {"p1": "Mei", "p2": "阿明"}[thrower]
    phone.sees_headline(f"{name} is the champion!")
    assert [prizes for prizes in phone.scores().values() if prizes] == [["Top Prize ×1"]]


def test_playing_on_for_a_champion_is_offered_without_scrolling(new_phone, new_room):
    room = new_room(prizes=only(one_red=1))
    room.throw(ONE_RED)
    phone = room.host_from(new_phone(viewport={"width": 360, "height": 640}))

    expect(phone.button("Play on for a champion")).to_be_in_viewport(ratio=0.99)
