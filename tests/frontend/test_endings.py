"""Closings, round limits, void penalties, the host's last round, and what is left afterwards."""

import re

import pytest
from playwright.sync_api import expect

from tests.frontend.remote_room import NOTHING, ONE_RED, TOP_HAND, only

TV = {"width": 1280, "height": 720}
UNTIL_UNBEATEN = (
    "Everyone else gets one turn to beat the champion, and again each time the title passes."
)


def sees_round(phone, words):
    expect(phone.page.locator(".headline p")).to_have_text(words)


def sees_notes(phone, *notes):
    expect(phone.page.locator(".turn-notes li")).to_have_text(list(notes))


def revisions(http, code):
    return {entry["revision"] for entry in http.get(f"/v1/rooms/{code}/events").json()["entries"]}


def test_the_ending_that_was_chosen_outlasts_a_change_of_tradition(phone, http):
    phone.visit("/").unfold("How the game ends")
    phone.field("Play on until there is a champion.").check()
    phone.field("Everyone gets one more turn.").check()
    phone.field("Most rounds to play").fill("12")
    phone.unfold("House rules")
    phone.field("If a die jumps out, the player throws again.").check()
    phone.unfold("Tradition")
    phone.field("Pua Tiong Chiu").check()
    phone.tap("Open the room")

    rules = http.get(f"/v1/rooms/{phone.code}").json()["rules"]
    assert rules == http.get("/v1/rulesets").json()["rulesets"][1]["rules"] | {
        "until_champion": True,
        "closing": "one_more_each",
        "max_rounds": 12,
        "void_penalty": "none",
    }


def test_a_host_who_tries_the_new_rules_and_keeps_none_writes_revision_1(phone, http):
    phone.visit("/").unfold("How the game ends")
    phone.field("Play for the top prize alone").check()
    expect(phone.field(UNTIL_UNBEATEN)).to_be_checked()
    phone.field("Play for the top prize alone").uncheck()
    phone.field("Most rounds to play").fill("3")
    phone.field("Most rounds to play").fill("")
    phone.tap("Open the room", "Settings")
    phone.unfold("Tradition")
    phone.field("Pua Tiong Chiu").check()
    phone.tap("Save")
    phone.sees("Tsiong Guan")

    room = http.get(f"/v1/rooms/{phone.code}").json()
    assert revisions(http, phone.code) == {1}
    assert (room["rules"]["until_champion"], room["prizes"]["one_red"]["count"]) == (False, 32)


def test_a_final_is_set_up_with_one_tick_and_its_first_top_hand_gets_replies(phone, new_room):
    room = new_room(start=False, players=["Mei", "阿明", "Lola"])
    room.host_from(phone).tap("Settings")
    phone.unfold("How the game ends")
    phone.field("Play for the top prize alone").check()
    phone.tap("Save", "Start the game")
    expect(phone.page.locator(".pyramid li")).to_have_count(1)
    phone.sees("The bowl is ready")

    room.throw(TOP_HAND)
    sees_notes(phone, "Last turns: 阿明 and Lola")
    room.throw("444465")
    sees_notes(phone, "Last turns: Lola and Mei")
    room.throw(NOTHING, NOTHING)
    phone.sees_headline("阿明 is the champion!")
    sees_notes(phone)


def test_a_final_that_cannot_start_says_why_and_goes_back_to_the_usual_game(phone, new_room):
    room = new_room(start=False, prizes=only())
    room.host_from(phone).tap("Start the game")
    phone.is_told("A game needs at least one prize besides the top prize")

    room.send("PATCH", "", rules={"max_rounds": 2})
    phone.page.reload()
    phone.tap("Settings")
    phone.unfold("How the game ends")
    phone.field("Play for the top prize alone").uncheck()
    phone.field("Most rounds to play").fill("")
    phone.tap("Save")
    phone.sees("32 of 32 left")
    assert room.api.state()["rules"]["max_rounds"] is None


def test_a_closing_round_is_announced_on_phones_and_the_big_screen(new_phone, new_room):
    room = new_room(prizes=only(one_red=1), rules={"closing": "one_more_round"})
    screens = [
        new_phone().visit(room.link),
        new_phone(viewport=TV).visit(f"{room.link}?view=screen"),
    ]

    for throws, words in [
        ([ONE_RED], "Round 1 · Round 2 is the last"),
        ([NOTHING], "Round 2 · Last round"),
    ]:
        room.throw(*throws)
        for screen in screens:
            sees_round(screen, words)


def test_the_big_screen_has_room_for_a_crowd_that_is_owed_turns_or_sits_out(new_phone, new_room):
    room = new_room(
        players=[f"Cousin {number}" for number in range(1, 21)],
        prizes=only(one_red=1),
        rules={"closing": "one_more_each", "void_penalty": "next_turn_too", "max_rounds": 9},
    )
    room.send("POST", "/voids")
    room.throw(ONE_RED)
    screen = new_phone(viewport=TV).visit(f"{room.link}?view=screen")

    sees_notes(
        screen,
        "Last turns: Cousin 3, Cousin 4, Cousin 5 and 17 more",
        "Sitting out a turn: Cousin 1",
    )
    sees_round(screen, "Round 1 of 9")
    outcome, footer = (
        screen.page.locator(part).bounding_box() for part in (".outcome", "footer p")
    )
    assert outcome["y"] + outcome["height"] <= footer["y"]


def test_a_turn_that_was_sat_out_is_listed_and_undone_with_the_throw_before_it(phone, new_room):
    room = new_room(dice_mode="real", rules={"void_penalty": "next_turn_too"})
    room.host_from(phone).tap("Out of the bowl")
    phone.sees("Out of the bowlLoses the next turn too")
    sees_notes(phone, "Sitting out a turn: Mei")

    room.throw(NOTHING)
    phone.sees("MeiSat out · The turn passes")
    sees_notes(phone)

    phone.confirm("Undo throw")
    phone.sees("MeiSat out · Undone")
    sees_notes(phone, "Sitting out a turn: Mei")


def test_the_host_calls_the_last_round_and_takes_the_call_back(phone, new_room):
    room = new_room()
    room.host_from(phone).tap("Host")
    phone.confirm("Make this the last round")
    sees_round(phone, "Round 1 · Last round")
    phone.tap("Take back the last-round call")
    sees_round(phone, "Round 1")

    phone.tap("Host")
    phone.confirm("Make this the last round")
    sees_round(phone, "Round 1 · Last round")
    room.throw(NOTHING, NOTHING)
    sees_round(phone, "Game over: the last round has been played")
    phone.confirm("Undo throw")
    sees_round(phone, "Round 1 · Last round")


def test_the_round_limit_is_shown_until_the_host_plays_on_past_it(phone, new_room):
    room = new_room(rules={"max_rounds": 2})
    sees_round(room.host_from(phone), "Round 1 of 2")
    room.throw(NOTHING, NOTHING)
    sees_round(phone, "Round 2 of 2 · Last round")
    room.throw(NOTHING, NOTHING)
    sees_round(phone, "Game over: every round has been played")

    phone.confirm("Play on for a champion")
    sees_round(phone, "Round 3")
    phone.confirm("Undo throw")
    sees_round(phone, "Round 2")


UNDO, RESUME, PLAY_ON = "Undo throw", "Resume the game", "Play on for a champion"
CALL, END = {"when": "after_round"}, {"when": "now"}
ENDINGS = {
    "rounds": ({"rules": {"max_rounds": 1}}, [NOTHING, NOTHING], [UNDO, PLAY_ON]),
    "rounds, with a champion": ({"rules": {"max_rounds": 1}}, [TOP_HAND, NOTHING], [UNDO]),
    "cleared": ({"prizes": only(one_red=1)}, [ONE_RED], [UNDO, PLAY_ON]),
    "cleared, with a champion": ({"prizes": only(one_red=1)}, [TOP_HAND, ONE_RED], [UNDO]),
    "sweep": ({"rules": {"sweeps": ["six_reds"]}}, ["444444"], [UNDO, RESUME]),
    "ended": ({}, [NOTHING, END], [RESUME]),
    "called": ({}, [CALL, TOP_HAND, NOTHING], [UNDO, RESUME]),
    "called, then ended": ({}, [CALL, NOTHING, END], [RESUME]),
}


@pytest.mark.parametrize(("settings", "steps", "offers"), ENDINGS.values(), ids=ENDINGS)
def test_each_ending_offers_only_the_ways_back_that_work(phone, new_room, settings, steps, offers):
    room = new_room(**settings)
    for step in steps:
        room.throw(step) if isinstance(step, str) else room.send("POST", "/end", **step)
    room.host_from(phone).button("Play again").wait_for()

    assert [name for name in (UNDO, RESUME, PLAY_ON) if phone.button(name).count()] == offers
    phone.confirm(offers[-1])
    phone.button("Skip turn").wait_for()


def test_the_host_hands_out_what_is_left(phone, new_room):
    room = new_room(prizes=only(one_red=3))
    room.throw(ONE_RED)
    room.send("POST", "/end")
    room.host_from(phone).tap("Hand out what is left")

    phone.button("Hand out").wait_for()
    prize, receiver = phone.front.get_by_role("combobox").all()
    receiver.select_option(label="Mei")
    phone.tap("Hand out")
    phone.sees("Mei takes Top Prize ×1 from the table")
    expect(prize).to_have_text("One Red (2 left)")
    receiver.select_option(label="阿明")
    phone.field("How many").fill("3")
    phone.tap("Hand out")
    phone.is_told("The table has 2 of “One Red” left")
    phone.field("How many").fill("2")
    phone.tap("Hand out")
    phone.sees("Nothing is left on the table")
    phone.tap("Close")

    expect(phone.button("Hand out what is left")).to_have_count(0)
    phone.sees_scores({"Mei": ["Top Prize ×1", "One Red ×1"], "阿明": ["One Red ×2"]})


def test_the_rule_book_states_how_the_game_ends_and_still_prints_on_two_pages(phone, new_room):
    rules = {"closing": "until_unbeaten", "max_rounds": 20, "void_penalty": "next_turn_too"}
    phone.visit(f"{new_room(rules=rules).link}?view=rules")

    phone.sees(f"When the lower prizes are gone and there is a champion: {UNTIL_UNBEATEN}")
    phone.sees("The game ends after round 20 at the latest")
    phone.sees("If a die jumps out, that turn and the player’s next are lost.")
    expect(phone.front).not_to_contain_text(re.compile("champion or not|the turn is lost"))
    assert len(re.findall(rb"/Type /Page\b", phone.page.pdf(format="Letter"))) == 2


def test_the_rule_book_of_a_final_leaves_out_the_lower_hands(phone, new_room):
    phone.visit(f"{new_room(prizes=only(), rules={'max_rounds': 3}).link}?view=rules")

    phone.sees("This game is for the top prize alone")
    phone.sees("The game is played to the end of round 3.")
    expect(phone.front).not_to_contain_text(re.compile("Straight| lower"))
