import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("names", "told"),
    [
        ("Mei\nＭＥＩ", "This name is listed twice"),
        ("1. Mei\n2. " + "M" * 41, "A name can have 40 characters"),
    ],
)
def test_a_bad_list_of_names_is_explained_and_kept(phone, names, told):
    phone.visit("/").field("Who is playing?").fill(names)
    phone.tap("Open the room")

    phone.is_told("First settle the questions")
    phone.sees(told)
    expect(phone.field("Who is playing?")).to_have_value(names)


def test_a_room_opens_with_the_house_rules_that_were_ticked(phone, http):
    phone.visit("/").unfold("Tradition")
    phone.field("Pua Tiong Chiu").check()
    phone.unfold("How the game ends")
    phone.field("Play on until there is a champion.").check()
    phone.unfold("House rules")
    phone.field("With five alike, only the sixth die decides.").check()
    phone.page.get_by_role("checkbox", name="Golden Flowers Dice").check()
    phone.page.get_by_role("checkbox", name="Six Reds Dice").uncheck()
    phone.tap("Move Five Reds down", "Open the room")

    assert http.get(f"/v1/rooms/{phone.code}").json()["rules"] == {
        "combined_prizes": False,
        "top_order": [
            "four_reds",
            "five_of_a_kind",
            "five_reds",
            "five_of_a_kind_one_red",
            "six_of_a_kind",
            "golden_flowers",
        ],
        "four_reds_tiebreak": "highest_die",
        "five_of_a_kind_tiebreak": "sixth_die",
        "repeat_top": "best",
        "sweeps": [],
        "two_triples": False,
        "until_champion": True,
        "closing": "none",
        "max_rounds": None,
        "void_penalty": "turn",
        "free_turns": None,
    }


def test_the_host_skips_gives_ends_resumes_and_plays_again(phone, new_room):
    room = new_room()
    room.throw("412235")
    room.host_from(phone).confirm("Skip turn")
    phone.sees_headline("Mei’s turn")

    phone.tap("Host", "Record a gift")
    phone.field("Note").fill("For the ride home")
    phone.tap("Record a gift")
    expect(phone.page.locator(".scores > li").last).to_have_text("阿明One Red ×1")

    for afterwards in ("Resume the game", None):
        phone.tap("Host")
        phone.confirm("End the game")
        phone.sees_headline("No champion this time")
        if afterwards:
            phone.confirm(afterwards)
            phone.sees_headline("Mei’s turn")
    phone.confirm("Play again")
    phone.sees("Game 2")
    expect(phone.page.get_by_role("link", name="Game 1")).to_be_visible()


def test_the_host_adds_moves_renames_and_removes_seats(phone, new_room):
    room = new_room()
    room.host_from(phone).tap("Host", "Seats")
    phone.field("Add players").fill("Lola, mei, Bo")
    phone.tap("Add")
    phone.is_told("Someone here has that name")
    expect(phone.field("Add players")).to_have_value("mei\nBo")

    phone.tap("Move Lola up")
    expect(phone.front.locator(".seat")).to_have_text(["Mei", "Lola", "阿明"])
    phone.tap("Seat of Lola")
    phone.field("Name").fill("Lola Ana")
    phone.tap("Rename", "Seat of Lola Ana", "Away for a while", "Seat of Mei")
    phone.confirm("Leave the game")

    phone.sees_headline("阿明’s turn")
    players = [(player["name"], player["status"]) for player in room.api.state()["players"]]
    assert players == [("Lola Ana", "away"), ("阿明", "active")]


def test_settings_change_in_mid_game_without_undoing_changes_made_meanwhile(phone, new_room):
    room = new_room(title="Tan family")
    room.host_from(phone).tap("Host", "Settings")
    phone.field("Name of the party").fill("")
    phone.unfold("Prizes")
    phone.field("Straight: how many").fill("5")
    room.send("PATCH", "", locked=True, prizes={"straight": {"label": "Tea"}})
    phone.tap("Save")

    phone.sees("5 of 5 left")
    state = room.api.state()
    assert (state["title"], state["locked"]) == (None, True)
    assert state["prizes"]["straight"]["label"] == "Tea"


def test_hosting_passes_by_a_link_that_works_once_and_is_sent_in_no_url(new_phone, new_room):
    old, new, late = (new_phone() for _ in range(3))
    room = new_room()
    room.host_from(old).tap("Host", "Pass hosting to another device")
    link = old.field("Host’s link").input_value()
    requests = []
    new.page.on("request", lambda request: requests.append(request))

    new.visit(link).tap("Become the host")

    expect(new.button("Host")).to_be_visible()
    old.sees("The other device is now the host")
    assert room.api.host_token in link
    assert room.api.host_token not in new.page.url
    assert not any(room.api.host_token in request.url.partition("#")[0] for request in requests)
    late.visit(link).tap("Become the host")
    late.is_told("has passed to another device")


def test_a_freed_seat_moves_to_another_phone(new_phone, new_room):
    lost, spare = new_phone(), new_phone()
    room = new_room()
    lost.visit(room.link).tap("I am Mei")
    lost.sees_headline("Your turn")

    room.send("DELETE", "/players/p1/claim")
    spare.visit(room.link).tap("I am Mei")

    spare.sees_headline("Your turn")
    lost.sees_headline("Mei’s turn")


def test_the_invitation_offers_a_qr_code_unless_only_this_computer_could_use_it(
    new_phone, new_room, server
):
    room = new_room()
    on_wifi, on_loopback = new_phone(), new_phone(base_url=server.url)
    on_wifi.visit(room.link).tap("Invite", "Copy")
    on_wifi.sees("Copied")
    expect(on_wifi.field("QR code of the room’s link")).to_be_visible()
    assert on_wifi.scanned() == [on_wifi.page.url]

    on_loopback.visit(room.link).tap("Invite")
    on_loopback.sees("Phones need the Wi-Fi address that bobing serve --host 0.0.0.0 prints")
    expect(on_loopback.field("QR code of the room’s link")).to_have_count(0)
