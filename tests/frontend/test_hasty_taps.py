"""A tap acts only on what was there when the person decided to tap."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.frontend.remote_room import NOTHING, ONE_RED, TOP_HAND

# The second tap comes on the first frame after the change, so a slow machine can't make it late.
# It lands on a point, or on wherever the control that a selector names has come to be.
TAP_ONCE_CHANGED = """([place, change]) => new Promise((done) => {
    const { body } = document;
    const before = body.textContent.includes(change);
    const observer = new MutationObserver(() => {
        if (body.textContent.includes(change) === before) return;
        observer.disconnect();
        const box = typeof place === "string" && body.querySelector(place).getBoundingClientRect();
        const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : place;
        const target = document.elementFromPoint(x, y);
        const init = { bubbles: true, cancelable: true, clientX: x, clientY: y, detail: 1 };
        target.dispatchEvent(new PointerEvent("pointerdown", init));
        target.dispatchEvent(new MouseEvent("click", init));
        window.tapped = target.closest("button")?.textContent ?? "no button";
    });
    observer.observe(body, { subtree: true, childList: true, characterData: true });
    window.tapped = null;
    done();
})"""


@pytest.fixture
def phone(new_phone):
    return new_phone(human=True, viewport={"width": 390, "height": 720})


def become_host(phone, room):
    phone.visit(f"{room.link}#spare=host&token={room.api.host_token}").button("Host").wait_for()


def tap_hastily(phone, place, *, once, cause):
    """Tap as soon as the text `once` comes or goes. Return the label of what was under the tap."""
    phone.page.evaluate(TAP_ONCE_CHANGED, [place, once])
    cause()
    phone.page.wait_for_function("() => window.tapped")
    phone.page.wait_for_timeout(300)
    return phone.page.evaluate("tapped")


def tap_twice(phone, name, *, once):
    place = phone.place_of(name)
    return tap_hastily(phone, place, once=once, cause=lambda: phone.page.mouse.click(*place))


def tap_apart(phone, place, pause, *, once):
    """Tap twice, by a clock that stands still until the first tap has had its effect."""
    page = phone.page
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.mouse.click(*place)
    page.wait_for_timeout(300)
    page.clock.run_for(pause)
    phone.sees(once)
    page.mouse.click(*place)
    page.clock.run_for(50)


def test_a_second_tap_does_not_roll_for_the_next_player(phone, new_room):
    room = new_room(dice_mode="online")
    phone.visit(room.link).look_and_tap("I am Mei")

    assert tap_twice(phone, "Roll the dice", once="Roll for 阿明") == "Roll for 阿明"
    assert len(room.events("RollRecorded")) == 1

    phone.page.wait_for_timeout(1000)
    phone.look_and_tap("Roll for 阿明")
    phone.sees("Round 2")


def test_a_slow_double_tap_rolls_once_and_says_so(phone, new_room):
    room = new_room(dice_mode="online")
    phone.page.clock.install()
    become_host(phone, room)
    place = phone.place_of("Roll for Mei")

    tap_apart(phone, place, 700, once="Roll for 阿明")

    phone.is_told("that tap wasn’t counted")
    assert len(room.events("RollRecorded")) == 1
    phone.page.clock.run_for(1000)
    phone.page.mouse.click(*place)
    phone.page.clock.resume()
    phone.sees("Round 2")


@pytest.mark.parametrize(("answer", "voided"), [("Cancel", 1), ("Out of the bowl", 2)])
def test_a_second_tap_on_out_of_the_bowl_is_asked_about(phone, new_room, answer, voided):
    room = new_room(dice_mode="real")
    phone.page.clock.install()
    become_host(phone, room)

    tap_apart(phone, phone.place_of("Out of the bowl"), 750, once="Record for 阿明")

    phone.page.clock.resume()
    phone.sees("Did 阿明’s dice leave the bowl?")
    phone.look_and_tap(answer)
    phone.sees_headline(["阿明’s turn", "Mei’s turn"][voided - 1])
    assert len(room.events("ThrowVoided")) == voided


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
@pytest.mark.parametrize("pause", [0, 300, 1300])
def test_out_of_the_bowl_straight_after_a_throw_is_the_next_players(
    new_phone, new_room, motion, pause
):
    room = new_room(dice_mode="real", players=["Ana", "Bo", "Cy"])
    phone = new_phone(human=True, reduced_motion=motion)
    become_host(phone, room)
    void = phone.place_of("Out of the bowl")

    phone.page.keyboard.type(f"{NOTHING}\n")
    phone.page.wait_for_timeout(pause)
    phone.page.mouse.click(*void)
    phone.page.keyboard.type(f"{ONE_RED}\n")

    phone.sees("Round 2")
    assert [void["player"] for void in room.events("ThrowVoided")] == ["p2"]
    phone.sees_scores({"Ana": [], "Bo": [], "Cy": ["One Red ×1"]})


def test_out_of_the_bowl_is_asked_about_if_the_turn_has_just_passed(phone, new_room):
    room = new_room(dice_mode="real")
    become_host(phone, room)
    place = phone.place_of("Out of the bowl")

    under = tap_hastily(phone, place, once="阿明’s turn", cause=lambda: room.throw(NOTHING))

    assert under == "Out of the bowl"
    phone.sees("Did 阿明’s dice leave the bowl?")
    assert room.events("ThrowVoided") == []


def test_a_tap_as_a_sheet_closes_does_not_reach_what_was_under_it(phone, new_room):
    room = new_room(dice_mode="online")
    become_host(phone, room)
    roll = phone.place_of("Roll for Mei")
    phone.look_and_tap("Skip turn")

    cancel = partial(phone.look_and_tap, "Cancel")
    assert tap_hastily(phone, roll, once="misses this turn", cause=cancel) == "Roll for Mei"

    assert room.events("RollRecorded") == []


def test_a_tap_as_a_confirmation_opens_does_not_pass_it(phone, new_room):
    room = new_room()
    room.throw(TOP_HAND)
    become_host(phone, room)
    phone.look_and_tap("Host", "End the game")
    confirmation = phone.place_of("End the game")
    phone.look_and_tap("Cancel", "Host")

    ask = partial(phone.look_and_tap, "End the game")
    assert tap_hastily(phone, confirmation, once="You can resume", cause=ask) == "End the game"

    assert room.events("GameEnded") == []


def test_a_second_tap_on_a_gift_does_not_resume_the_game(phone, new_room):
    room = new_room()
    room.throw(ONE_RED, TOP_HAND)
    room.send("POST", "/end")
    become_host(phone, room)
    phone.look_and_tap("Host", "Record a gift")
    resume = ".stage > .buttons > :nth-last-child(2)"
    phone.page.locator(resume).scroll_into_view_if_needed()

    give = partial(phone.look_and_tap, "Record a gift")
    assert tap_hastily(phone, resume, once="How many", cause=give) == "Resume the game"

    assert (len(room.events("PrizeGiven")), room.events("GameResumed")) == (1, [])


def test_a_second_tap_on_a_name_does_not_free_its_seat(phone, new_room):
    room = new_room()
    room.api.claim("p2")
    become_host(phone, room)
    phone.look_and_tap("Host", "Seats", "Seat of 阿明")
    free = phone.place_of("Free the seat for another phone")
    phone.look_and_tap("Close", "Host", "Seats")

    choose = partial(phone.look_and_tap, "Seat of 阿明")
    assert tap_hastily(phone, free, once="Free the seat", cause=choose).startswith("Free the seat")

    assert room.events("SeatReleased") == []


def test_a_second_tap_on_the_hosts_own_name_does_not_start_the_game(phone, new_room):
    room = new_room(start=False)
    become_host(phone, room)

    sit = partial(phone.look_and_tap, "I am Mei")
    assert tap_hastily(phone, ".roll", once="Which one is you?", cause=sit) == "Start the game"

    assert room.events("GameStarted") == []


def test_names_stay_in_their_places_as_seats_are_taken(phone, new_room):
    room = new_room(players=["Ana", "Ben", "Cy", "Dee"], start=False)
    place = phone.visit(room.link).place_of("I am Ben")

    room.api.claim("p1")
    phone.button("Ana: taken").wait_for()
    phone.page.mouse.click(*place)

    phone.sees("Ben you")


def test_a_name_that_slides_under_the_finger_is_not_taken(phone, new_room):
    room = new_room(players=["Ana", "Ben", "Cy"], start=False)
    place = phone.visit(room.link).place_of("I am Ana")

    leave = partial(room.send, "DELETE", "/players/p1")
    assert tap_hastily(phone, place, once="Ana", cause=leave) == "Ben"

    assert room.events("SeatClaimed") == []


def test_the_keypad_stays_put_through_a_cut_line_and_a_note_on_the_turn(new_phone, new_room):
    room = new_room(dice_mode="real", rules={"void_penalty": "next_turn_too"})
    phone = room.host_from(new_phone(viewport={"width": 360, "height": 640}))
    place = phone.button("4").bounding_box()

    room.send("POST", "/voids")
    phone.sees("Sitting out a turn")
    phone.page.context.set_offline(True)
    phone.sees("Offline")

    assert phone.button("4").bounding_box() == place


def test_throws_typed_ahead_of_a_slow_reply_are_all_recorded(new_phone, new_room):
    room = new_room(dice_mode="real")
    phone = room.host_from(new_phone(reduced_motion="no-preference"))
    held = []
    phone.page.route("**/rolls", lambda route: held.append(route), times=1)

    phone.page.keyboard.type("123456\n441256\n41")
    phone.sees("4 to go")
    phone.count_tumbles()
    held.pop().continue_()
    phone.page.wait_for_function("() => tumbles > 0")
    phone.page.keyboard.type("2235\n")

    phone.sees("One Red ×1")
    phone.sees_scores({"Mei": ["Straight ×1", "One Red ×1"], "阿明": ["Two Reds ×1"]})


def test_too_few_or_too_many_dice_are_not_passed_over_in_silence(new_phone, new_room):
    phone = new_room(dice_mode="real").host_from(new_phone())

    phone.page.keyboard.type("12345\n")
    phone.is_told("a throw needs six dice")
    phone.page.keyboard.type("61")
    phone.is_told("There are six dice already")


def test_enter_after_a_click_on_a_key_does_not_begin_the_next_throw(new_phone, new_room):
    phone = new_room(dice_mode="real").host_from(new_phone())

    phone.tap(*NOTHING)
    phone.page.keyboard.press("Enter")

    phone.sees_headline("阿明’s turn")
    phone.sees("Tap the six dice")


@pytest.mark.parametrize("action", ["Skip turn", "Undo throw"])
def test_a_confirmation_closes_once_its_turn_has_passed(new_phone, new_room, action):
    room = new_room()
    room.throw(NOTHING)
    phone = room.host_from(new_phone())
    phone.tap(action)
    phone.page.get_by_role("dialog").wait_for()

    room.throw(NOTHING)

    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_back_closes_a_sheet_and_then_leaves_the_room(new_phone, new_room):
    phone, room = new_phone(), new_room()
    phone.visit("/").field("Room code").fill(f"Code: {room.api.code}.")
    phone.tap("Join", "Invite")
    phone.page.get_by_role("dialog").wait_for()

    phone.page.go_back()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.sees_headline("Mei’s turn")

    phone.tap("Invite", "Close", "Invite", "Close")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.page.evaluate("history.back()")
    phone.sees("Host a game")


def test_a_sheet_holds_the_focus_and_gives_it_back(new_phone, new_room):
    phone = new_phone().visit(new_room().link)
    keyboard = phone.page.keyboard
    phone.button("Invite").press("Enter")
    expect(phone.page.get_by_role("heading", name="Invite")).to_be_focused()

    keyboard.press("Shift+Tab")
    expect(phone.front.get_by_role("button").last).to_be_focused()
    keyboard.press("Tab")
    expect(phone.button("Close")).to_be_focused()
    keyboard.press("Escape")

    expect(phone.button("Invite")).to_be_focused()
