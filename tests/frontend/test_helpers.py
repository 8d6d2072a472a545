import pytest
from playwright.sync_api import expect

from tests.frontend.remote_room import ONE_RED

REVOKED = "You are no longer a helper here"


def add_helper(room, role, label=None):
    """Return the link that the page would make."""
    reply = room.api.as_host("POST", "/helpers", {"role": role, "label": label})
    return f"{room.link}#helper={reply['room']['helpers'][-1]['id']}&token={reply['token']}"


def tools(phone):
    return phone.page.locator("[role=dialog] .stack > .button")


def test_a_scorer_is_added_by_a_link_keeps_score_and_is_removed(new_phone, new_room):
    host, scorer = new_phone(), new_phone()
    room = new_room(who_rolls="scorers", locked=True, dice_mode="real")
    urls = []
    for phone in (host, scorer):
        phone.page.on("request", lambda request: urls.append(request.url.partition("#")[0]))
    room.host_from(host).tap("Host", "Helpers")
    host.field("Their name (optional)").fill("<b>Ana</b>")
    host.tap("Make their link")
    link = host.field("Link").input_value()
    expect(host.field("QR code of this link")).to_be_visible()

    scorer.visit(link).tap(*ONE_RED, "Record for Mei")
    scorer.sees_headline("阿明’s turn")
    assert room.api.state()["last_throw"]["actor"] == "h1"
    assert "#" not in scorer.page.url
    assert not any(link.rpartition("=")[2] in url for url in urls)
    scorer.page.reload()
    scorer.confirm("Undo throw")
    scorer.sees_headline("Mei’s turn")

    scorer.tap("Scorer")
    host.tap("Done", "Remove <b>Ana</b>", "Remove")
    scorer.is_told(REVOKED)
    expect(scorer.page.get_by_role("dialog")).to_have_count(0)
    expect(scorer.button("Scorer")).to_have_count(0)
    expect(scorer.button("The host or a helper throws")).to_be_disabled()
    scorer.visit("/").visit(link).sees("This helper’s link no longer works")


@pytest.mark.parametrize(
    ("role", "offered", "for_a_seat", "afterwards"),
    [
        ("scorer", ["Seats", "Correct a throw"], [], ["Correct a throw"]),
        (
            "cohost",
            [
                *("Seats", "Settings", "Correct a throw", "Record a gift", "Helpers"),
                *("Make this the last round", "End the game"),
            ],
            ["Give this seat to a phone", "Leave the game"],
            ["Correct a throw", "Hand out what is left", "Resume the game", "Play again"],
        ),
    ],
)
def test_a_helper_sees_only_what_the_role_may_do(
    phone, new_room, role, offered, for_a_seat, afterwards
):
    room = new_room()
    room.throw(ONE_RED)
    phone.visit(add_helper(room, role)).tap(role.title())
    expect(tools(phone)).to_have_text([*offered, "Stop helping"])
    phone.tap("Seats")
    expect(phone.button("Move Mei down")).to_have_count(int(role == "cohost"))
    phone.tap("Seat of Mei")
    expect(tools(phone)).to_have_text(["Save", "Away for a while", *for_a_seat])
    phone.tap("Close")

    room.send("POST", "/end")
    expect(phone.page.locator(".stage > .buttons > *")).to_have_text(afterwards)


def test_a_cohost_manages_scorers_but_not_cohosts_and_can_resign(phone, new_room):
    room = new_room()
    add_helper(room, "cohost", "Lola")
    phone.visit(add_helper(room, "cohost")).tap("Cohost", "Helpers")
    phone.sees("Lola")
    expect(phone.front.get_by_role("radio")).to_have_count(0)
    phone.tap("Make their link", "Done")
    expect(phone.button("Remove Scorer 3")).to_be_visible()
    expect(phone.button("Remove Lola")).to_have_count(0)

    phone.tap("Close", "Cohost")
    phone.confirm("Stop helping")
    phone.is_told(REVOKED)
    assert [helper["label"] for helper in room.api.state()["helpers"]] == ["Lola"]


def test_a_scorer_who_plays_starts_the_game_and_throws_their_own_turn(phone, new_room):
    room = new_room(start=False, who_rolls="scorers", players=[])
    phone.visit(add_helper(room, "scorer")).button("Scorer").wait_for()
    phone.tap("Join in")
    phone.field("Your name").fill("Ana")
    phone.tap("Sit down")
    phone.button("My seat").wait_for()
    phone.tap("Start the game", "Roll the dice")

    phone.sees("Recent throws")
    assert room.api.state()["last_throw"]["actor"] == "h1"


def test_a_helper_removed_while_the_page_was_shut_is_told_until_they_have_read_it(phone, new_room):
    room = new_room()
    phone.visit(add_helper(room, "scorer")).button("Scorer").wait_for()
    phone.visit("/")
    room.send("DELETE", "/helpers/h1")

    phone.visit(room.link).is_told(REVOKED)
    phone.page.reload()
    phone.tap("Dismiss")
    expect(phone.page.get_by_role("alert")).to_have_count(0)


def test_a_link_cut_short_does_not_replace_a_good_one(phone, new_room):
    room = new_room()
    link = add_helper(room, "scorer")
    phone.visit(link).button("Scorer").wait_for()
    phone.visit(link[:-3]).is_told("no longer works")

    phone.confirm("Skip turn")
    phone.sees_headline("阿明’s turn")


def test_removing_a_helper_who_has_gone_is_explained_in_chinese(phone, new_room):
    room = new_room()
    add_helper(room, "scorer", "Ana")
    room.host_from(phone).field("Language 语言").select_option("简体中文")
    phone.tap("主持", "帮手", "移除Ana")
    room.send("DELETE", "/helpers/h1")
    phone.tap("移除")

    phone.is_told("这个房间没有这位帮手")


def test_helpers_stay_when_hosting_is_passed_on(phone, new_room):
    room = new_room()
    add_helper(room, "scorer")
    room.host_from(phone)

    assert len(room.api.state()["helpers"]) == 1


def test_the_replay_passes_over_helpers_returns_and_the_timer(phone, new_room):
    room = new_room()
    add_helper(room, "scorer")
    room.throw(ONE_RED)
    room.send("DELETE", "/players/p1")
    room.send("POST", "/players/p1/return")
    room.send("DELETE", "/helpers/h1")
    room.send("PATCH", "", turn_timer={"seconds": 3, "then": "skip"})
    phone.visit(room.link).sees("Restart the paused timer")
    room.send("PATCH", "", title="Awake")
    room.send("POST", "/end")
    assert room.events("TimerWoken")

    slider = phone.field("Replay the game")
    expect(slider).to_have_attribute("max", str(len(room.events("TurnSkipped")) + 2))
    slider.fill("1")
    phone.sees_headline("Nobody leads yet")
    phone.sees("Throw 1")
    expect(phone.page.get_by_role("alert")).to_have_count(0)
    expect(phone.page.locator(".countdown")).to_have_count(0)
