"""Whatever takes back prizes, the title or an ending says so first."""

import pytest
from playwright.sync_api import expect

from tests.frontend.remote_room import NOTHING, ONE_RED, TOP_HAND, only
from tests.frontend.test_correcting import STILL, sees_transfers

UNDO, RESUME, PLAY_ON = "Undo throw", "Resume the game", "Play on for a champion"
CANCEL_CALL = "Take back the last-round call"
REOPENS = "The game is no longer over, and play goes on."


def hold_dry_runs(phone, path):
    held = []

    def hold(route):
        held.append(route) if route.request.post_data_json.get("dry_run") else route.continue_()

    phone.page.route(f"**{path}", hold)
    return held


def release(phone, held):
    while not held:
        phone.page.wait_for_timeout(20)
    held.pop().continue_()


@pytest.mark.parametrize("action", [PLAY_ON, UNDO])
def test_hand_outs_are_listed_before_they_go_back(phone, new_room, action):
    room = new_room(rules={"max_rounds": 1})
    room.throw(NOTHING, NOTHING)
    for prize, count in (("one_red", 32), ("two_reds", 16)):
        room.send("POST", "/awards", player="p2", prize=prize, count=count)

    room.host_from(phone).tap(action)
    before = room.api.state()["hash"]
    for words in (REOPENS, "阿明 puts", "One Red ×32", "Two Reds ×16"):
        phone.sees(words)
    assert room.api.state()["hash"] == before
    phone.tap(action)

    phone.button("Skip turn").wait_for()
    phone.sees_scores({"Mei": [], "阿明": []})


def test_a_scorer_is_told_what_an_undo_takes_back_after_the_game(phone, new_room):
    room = new_room(prizes=only(one_red=1))
    room.throw(TOP_HAND, ONE_RED)
    token = room.api.as_host("POST", "/helpers", {"role": "scorer"})["token"]

    phone.visit(f"{room.link}#helper=h1&token={token}").tap(UNDO)

    for words in (REOPENS, "Mei puts Top Prize ×1 back", "阿明 puts One Red ×1 back"):
        phone.sees(words)


def test_overruling_a_sweep_says_where_the_title_goes(phone, new_room):
    room = new_room(rules={"sweeps": ["six_reds"]})
    room.throw("444411", "444444")

    room.host_from(phone).tap(RESUME)

    for words in (REOPENS, "The title passes from 阿明 to Mei.", "One Red ×32", "Top Prize ×1"):
        phone.sees(words)


def test_undoing_a_top_hand_says_where_the_title_goes(phone, new_room):
    room = new_room()
    room.throw(TOP_HAND, "444456")

    room.host_from(phone).tap(UNDO)

    sees_transfers(phone, "The title passes from 阿明 to Mei.", STILL)


def test_a_hand_out_made_since_the_confirmation_opened_is_shown_first(phone, new_room):
    room = new_room()
    room.send("POST", "/end")
    room.host_from(phone).tap(RESUME)
    sees_transfers(phone, REOPENS, STILL)

    room.send("POST", "/awards", player="p1", prize="one_red", count=3)
    phone.tap(RESUME)

    phone.is_told("nothing was changed")
    sees_transfers(phone, REOPENS, "Mei puts One Red ×3 back on the table")
    assert room.events("GameResumed") == []


def test_an_ordinary_undo_is_confirmed_without_waiting_for_its_dry_run(phone, new_room):
    room = new_room()
    room.throw(ONE_RED)
    held = hold_dry_runs(room.host_from(phone), "/undo")

    phone.confirm(UNDO)
    release(phone, held)

    phone.sees("Undone")


def test_an_undo_confirmed_early_is_held_back_if_it_turns_out_to_do_more(phone, new_room):
    room = new_room()
    room.throw(NOTHING)
    held = hold_dry_runs(room.host_from(phone), "/undo")

    phone.confirm(UNDO)
    seq = room.api.state()["last_throw"]["seq"]
    room.send("POST", "/corrections", throw_seq=seq, dice=TOP_HAND)
    release(phone, held)

    sees_transfers(phone, "Mei loses the title, and nobody has it.", STILL)
    assert room.events("ThrowUndone") == []


def test_taking_back_the_call_never_resumes_a_game_that_has_just_ended(phone, new_room):
    room = new_room()
    room.send("POST", "/end", when="after_round")
    room.throw(TOP_HAND)
    held = hold_dry_runs(room.host_from(phone), "/resume")

    phone.tap(CANCEL_CALL)
    room.throw(NOTHING)
    release(phone, held)

    phone.is_told("The last round has just ended")
    phone.sees_headline("Mei is the champion!")


def test_a_dry_run_that_gets_no_answer_can_be_asked_for_again(phone, new_room):
    room = new_room()
    room.send("POST", "/end")
    room.host_from(phone).page.route("**/resume", lambda route: route.abort())

    phone.tap(RESUME)
    phone.is_told("No answer")
    phone.page.unroute("**/resume")
    expect(phone.button(RESUME)).to_have_count(0)
    phone.tap("See what changes", RESUME)

    phone.sees_headline("Mei’s turn")


def test_ending_names_the_leader_and_playing_again_names_what_is_left(phone, new_room):
    room = new_room(prizes=only(one_red=3))
    room.host_from(phone).tap("Host", "End the game")
    phone.sees("there would be no champion")
    room.throw(TOP_HAND)
    phone.sees("Mei leads")

    phone.tap("End the game", "Play again")

    phone.sees("Still on the table: One Red ×3.")


@pytest.mark.parametrize("action", ["Skip turn", "Away for a while", "Leave the game"])
def test_giving_up_the_last_turn_says_that_it_ends_the_game(phone, new_room, action):
    room = new_room(rules={"max_rounds": 1})
    room.throw(TOP_HAND)
    room.host_from(phone).tap("Host")
    phone.tap("Seats")
    phone.front.get_by_role("button", name="阿明").first.click()

    phone.tap(action)

    phone.sees("This ends the game.")
    assert room.api.state()["status"] == "playing"
    phone.tap(action)
    phone.button("Play again").wait_for()
