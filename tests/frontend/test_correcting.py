import pytest
from playwright.sync_api import expect

from tests.frontend.remote_room import NOTHING, ONE_RED, TOP_HAND, only

STRAIGHT = "123456"
MEIS_FIRST = "Retype Mei’s throw in round 1"


def sees_transfers(phone, *lines):
    expect(phone.front.locator(".transfers li")).to_have_text(list(lines))


def sees_in_the_bowl(phone, dice):
    expect(phone.page.locator(".bowl")).to_have_accessible_name(f"Dice: {', '.join(dice)}")


def correct_first_throw(room, dice):
    first = next(entry for entry in room.api.log() if entry["event"]["type"] == "RollRecorded")
    room.send("POST", "/corrections", throw_seq=first["seq"], dice=dice)


def test_a_tapped_throw_is_retyped_previewed_and_confirmed(new_phone, new_room):
    room = new_room(dice_mode="real", prizes=only(one_red=5, straight=1))
    room.throw(STRAIGHT, STRAIGHT)
    host, guest = room.host_from(new_phone()), new_phone().visit(room.link)
    host.page.locator(".throws li").last.click(position={"x": 10, "y": 10})

    host.page.get_by_role("dialog").wait_for()
    host.tap(*ONE_RED)
    sees_transfers(host, "Mei hands Straight ×1 to 阿明", "Mei takes One Red ×1 from the table")
    assert room.events("ThrowCorrected") == []
    host.tap("Confirm the correction")
    host.sees("The throw is corrected")
    sees_transfers(host, "Mei hands Straight ×1 to 阿明", "Mei takes One Red ×1 from the table")
    host.tap("Done")

    guest.sees("MeicorrectedThrow 1 · One Red · Wins a prize")
    expect(guest.page.locator(".throws .dice").last).to_have_accessible_name(
        "Dice: 4, 1, 2, 2, 3, 5"
    )
    expect(guest.page.locator(".outcome")).to_have_text("阿明Straightone to sixWins a prize")
    guest.sees_scores({"Mei": ["One Red ×1"], "阿明": ["Straight ×1"]})
    expect(guest.button(MEIS_FIRST)).to_have_count(0)


def test_a_result_that_changed_before_it_was_confirmed_is_shown_again(phone, new_room):
    room = new_room(prizes=only(one_red=5, straight=1))
    room.throw(STRAIGHT)
    room.host_from(phone).tap(MEIS_FIRST, *NOTHING)
    sees_transfers(phone, "Mei puts Straight ×1 back on the table")

    room.throw(STRAIGHT)
    phone.tap("Confirm the correction")

    phone.is_told("The game moved on meanwhile")
    sees_transfers(phone, "Mei hands Straight ×1 to 阿明")
    assert room.events("ThrowCorrected") == []
    phone.tap("Confirm the correction", "Done")
    phone.sees_scores({"Mei": [], "阿明": ["Straight ×1"]})


def test_digits_go_to_the_correction_and_an_edit_withdraws_its_preview(phone, new_room):
    room = new_room(dice_mode="real")
    room.throw(ONE_RED)
    room.host_from(phone).tap(MEIS_FIRST)
    phone.page.get_by_role("dialog").wait_for()
    keyboard = phone.page.keyboard

    keyboard.type(ONE_RED)
    phone.sees("Those are the dice already recorded")
    expect(phone.button("Confirm the correction")).to_be_disabled()
    keyboard.press("Backspace")
    expect(phone.button("See what changes")).to_be_disabled()
    keyboard.type("4")
    expect(phone.button("Confirm the correction")).to_be_enabled()
    keyboard.press("Enter")
    phone.tap("Done")

    sees_in_the_bowl(phone, "412234")
    phone.sees("Tap the six dice")
    assert len(room.events("RollRecorded")) == 1


def test_a_throw_from_long_ago_is_corrected_after_the_game(phone, new_room):
    room = new_room()
    room.throw(NOTHING)
    correct_first_throw(room, ONE_RED)
    room.throw(*[NOTHING] * 110)
    room.send("POST", "/end")
    room.host_from(phone).tap("Correct a throw")

    phone.front.get_by_role("combobox", name="Whose throw?").select_option(label="Mei")
    phone.tap("Earlier throws", MEIS_FIRST)
    phone.sees("MeicorrectedThrow 1 · Round 1 · One Red")
    phone.tap(*TOP_HAND)
    sees_transfers(
        phone,
        "Mei takes the title.",
        "Mei puts One Red ×1 back on the table",
        "Mei takes Top Prize ×1 from the table",
    )
    phone.tap("Confirm the correction", "Done")

    phone.sees_headline("Mei is the champion!")


def test_only_standing_throws_of_real_dice_in_this_game_are_offered(phone, new_room):
    room = new_room()
    room.throw(NOTHING)
    for path in ("/end", "/rematch", "/start", "/voids", "/skips"):
        room.send("POST", path)
    room.send("POST", "/rolls")
    room.throw(NOTHING)
    room.send("POST", "/undo", throw_seq=room.api.state()["last_throw"]["seq"])
    room.host_from(phone).sees("Undone")

    expect(phone.page.locator(".throws .button")).to_have_count(0)
    phone.tap("Host", "Correct a throw")
    phone.sees("this game has no such throw")


def test_a_correction_that_is_refused_says_why_and_cannot_be_confirmed(phone, new_room):
    room = new_room(rules={"sweeps": ["six_reds"]})
    room.throw(NOTHING)
    room.host_from(phone).tap(MEIS_FIRST, *"444444")

    phone.is_told("Those dice would sweep the table")
    expect(phone.button("Confirm the correction")).to_have_count(0)


def test_the_bowl_shows_a_correction_too_old_to_be_among_the_recent_entries(phone, new_room):
    room = new_room()
    room.throw(NOTHING)
    correct_first_throw(room, STRAIGHT)
    for number in range(101):
        room.send("PATCH", "", title=str(number))

    sees_in_the_bowl(phone.visit(f"{room.link}?view=screen"), STRAIGHT)
    expect(phone.page.locator(".outcome")).to_have_text(
        "MeicorrectedStraightone to sixWins a prize"
    )


STILL = "No prize changes hands now."
PREVIEWS = {
    "title passes": (
        {},
        [TOP_HAND, "444423"],
        "444456",
        ["The title passes from 阿明 to Mei.", STILL],
    ),
    "title lost": ({}, [TOP_HAND], NOTHING, ["Mei loses the title, and nobody has it.", STILL]),
    "game ends": (
        {"prizes": only(one_red=1)},
        [NOTHING],
        ONE_RED,
        ["This ends the game.", "Mei takes One Red ×1 from the table"],
    ),
    "closing begins": (
        {"prizes": only(one_red=1), "rules": {"closing": "one_more_round"}},
        [NOTHING],
        ONE_RED,
        ["The game goes into its last turns.", "Mei takes One Red ×1 from the table"],
    ),
    "game reopens": (
        {"prizes": only(one_red=1)},
        [ONE_RED],
        NOTHING,
        ["The game is no longer over, and play goes on.", "Mei puts One Red ×1 back on the table"],
    ),
}


@pytest.mark.parametrize(("settings", "throws", "dice", "lines"), PREVIEWS.values(), ids=PREVIEWS)
def test_the_preview_tells_of_the_title_and_the_ending(
    phone, new_room, settings, throws, dice, lines
):
    room = new_room(**settings)
    room.throw(*throws)
    room.host_from(phone).tap("Host")
    phone.page.get_by_role("dialog").wait_for()
    phone.tap("Correct a throw", MEIS_FIRST, *dice)

    sees_transfers(phone, *lines)
    phone.tap("Confirm the correction")
    phone.sees("The throw is corrected")
    sees_transfers(phone, *lines)


def test_a_title_that_would_move_only_since_the_preview_is_shown_first(phone, new_room):
    room = new_room()
    room.throw("444456", "444423")
    room.host_from(phone).tap(MEIS_FIRST, *"444455")
    sees_transfers(phone, STILL)

    room.throw(NOTHING, "444456")
    phone.tap("Confirm the correction")

    phone.is_told("The game moved on meanwhile")
    sees_transfers(phone, "The title passes from Mei to 阿明.", STILL)
    assert room.events("ThrowCorrected") == []


def test_each_step_of_the_replay_gives_one_account_of_a_corrected_throw(phone, new_room):
    room = new_room()
    room.throw("444423", TOP_HAND, NOTHING)
    typo = next(e for e in room.api.log() if e["event"].get("dice") == [4, 4, 4, 4, 1, 2])
    room.send("POST", "/corrections", throw_seq=typo["seq"], dice="444456")
    room.send("POST", "/end")
    phone.visit(room.link).sees("corrects")
    why = phone.page.locator(".last-throw .news")

    phone.field("Replay the game").fill("2")
    phone.sees("later corrected to 4 4 4 4 5 6 (Four Reds)")
    sees_in_the_bowl(phone, TOP_HAND)
    expect(why).to_contain_text("Mei keeps the title")
    phone.sees_headline("Mei leads")

    phone.tap("One step forward")
    phone.sees("Everything here is as it stood before that")

    phone.tap("One step forward")
    expect(why).to_contain_text("The title is now with 阿明")
    sees_in_the_bowl(phone, "444456")
    expect(phone.page.locator(".outcome")).to_contain_text("阿明correctedFour Redsfour foursLeads")
    phone.sees_headline("阿明 leads")


def test_a_throw_that_a_correction_made_the_winner_is_marked(phone, new_room):
    room = new_room()
    room.throw(NOTHING, ONE_RED)
    correct_first_throw(room, TOP_HAND)
    room.send("POST", "/end")

    phone.visit(room.link)

    expect(phone.page.locator(".champion .tag")).to_have_text("corrected")
    marks = phone.page.locator(".marks button")
    expect(marks).to_have_count(2)
    # The steps are the start, two throws, the correction and the end.
    places = marks.evaluate_all("all => all.map(({ style }) => style.getPropertyValue('--at'))")
    assert places == ["0.25", "0.75"]
