from playwright.sync_api import expect

from tests.frontend.remote_room import ONE_RED, TOP_HAND

NAMESAKES = [
    {"name": "陈伟", "ref": "A1", "group": "财务部"},
    {"name": "陈伟", "ref": "A2", "group": "销售部"},
    {"name": "陈伟", "ref": "A3", "group": "销售部"},
]
TOLD_APART = ["陈伟 (财务部)", "陈伟 (A2)", "陈伟 (A3)"]


def details(room):
    return [(each["name"], each["ref"], each["group"]) for each in room.api.state()["players"]]


def test_a_room_opens_with_namesakes_once_the_host_says_they_are_different(phone):
    phone.visit("/").field("Who is playing?").fill("陈伟\nMei\n陈伟")
    phone.tap("Open the room")
    phone.is_told("First settle the questions")
    phone.tap("Go on as ticked", "Open the room", "I am 陈伟 (2)", "Start the game")

    phone.sees_headline("陈伟 (1)’s turn")


def test_the_host_adds_a_namesake_and_edits_groups_and_numbers(phone, new_room):
    room = new_room(players=["陈伟"])
    room.host_from(phone).tap("Host", "Seats")
    phone.field("Add players").fill("陈伟, Bo")
    phone.unfold("Group and number")
    phone.field("Department or family").fill("销售部")
    phone.tap("Add", "Add another 陈伟")
    phone.button("Seat of Bo 销售部").wait_for()
    assert details(room) == [("陈伟", "1", None), ("陈伟", "2", "销售部"), ("Bo", None, "销售部")]

    phone.tap("Seat of 陈伟 (1)")
    phone.page.get_by_role("dialog", name="陈伟 (1)").wait_for()
    phone.unfold("Group and number")
    phone.field("Department or family").fill("财务部")
    phone.field("Number, such as a staff number").fill("2")
    phone.tap("Save")
    phone.is_told("陈伟 already has the number 2")
    phone.field("Number, such as a staff number").fill("A7")
    phone.tap("Save")
    phone.button("Seat of 陈伟 (财务部)").wait_for()
    assert details(room)[0] == ("陈伟", "A7", "财务部")


def test_namesakes_are_told_apart_wherever_they_are_named(new_phone, new_room):
    room = new_room(players=NAMESAKES)
    room.throw(TOP_HAND, ONE_RED)
    host = room.host_from(new_phone())
    host.sees_headline("陈伟 (A3)’s turn")
    expect(host.button("Roll for 陈伟 (A3)")).to_be_visible()
    expect(host.page.locator(".champion .name")).to_have_text(TOLD_APART[0])
    expect(host.page.locator(".throws b")).to_have_text(TOLD_APART[1::-1])
    expect(host.page.locator(".scores .distinction")).to_have_text(["财务部", "A2", "A3"])
    host.tap("Host", "Record a gift")
    expect(host.front.locator("select").nth(1).locator("option")).to_have_text(TOLD_APART[::2])

    for view in ("screen", "rules"):
        host.visit(f"{room.link}?view={view}")
        expect(host.page.locator(".score-grid .distinction")).to_have_text(["财务部", "A2", "A3"])


def test_a_player_who_left_is_brought_back_with_their_prizes(phone, new_room):
    room = new_room()
    room.throw(ONE_RED)
    room.send("DELETE", "/players/p1")
    room.host_from(phone).tap("Host", "Seats", "Bring back Mei")

    expect(phone.button("Seat of Mei")).to_be_visible()
    assert phone.scores()["Mei"] == ["One Red ×1"]


def test_the_lobby_and_the_scores_show_who_has_a_seat_and_who_is_here(new_phone, new_room):
    room = new_room(start=False, players=["Mei", "阿明", "Bo"])
    screen = new_phone().visit(f"{room.link}?view=screen")
    screen.sees("0 of 3 seated by phone")
    room.api.claim("p2")
    mei = new_phone().visit(room.link)
    mei.tap("I am Mei")

    expect(screen.page.locator(".headcount > span")).to_have_text(
        ["2 of 3 seated by phone", "1 here now", "1 offline"]
    )
    marks = [screen.page.locator(".guests > li").nth(at).get_by_role("img") for at in range(3)]
    expect(marks[0]).to_have_accessible_name("Here now")
    expect(marks[1]).to_have_accessible_name("Has a seat, but the page isn’t open")
    expect(marks[2]).to_have_count(0)

    room.send("POST", "/start")
    expect(mei.page.locator(".scores").get_by_label("Here now")).to_have_count(1)
    expect(screen.page.locator(".score-grid").get_by_label("Here now")).to_have_count(1)
    mei.page.close()
    expect(screen.page.get_by_label("Here now")).to_have_count(0)
