"""What a scorer enters is recorded for the right player, in order, or stays on the screen."""

import pytest
from playwright.sync_api import expect

from tests.frontend.banquet.remote_banquet import RemoteBanquet
from tests.frontend.phone import Phone
from tests.frontend.remote_room import NOTHING, ONE_RED, TOP_HAND, only
from tests.frontend.scorer import (
    SKIP,
    VOID,
    Network,
    enter,
    listed,
    logged,
    rows,
    sees_all_recorded,
    sees_listed,
)

TWO_REDS = "441256"
THREE = [("Ana", NOTHING), ("Bo", ONE_RED), ("Cy", TWO_REDS)]


@pytest.fixture
def table(phone, new_room):
    def open_table(**settings):
        room = new_room(**{"dice_mode": "real", "players": ["Ana", "Bo", "Cy"]} | settings)
        room.host_from(phone)
        return room

    return open_table


def enter_offline(phone, paper):
    phone.page.context.set_offline(True)
    for name, throw in paper:
        phone.button(f"Record for {name}").wait_for()
        enter(phone, throw)
    sees_listed(phone, *paper)


def reconnect(phone):
    phone.page.context.set_offline(False)


def test_throws_entered_offline_are_listed_and_recorded_an_hour_later(phone, table):
    phone.page.clock.install()
    room = table()
    paper = [*THREE, ("Ana", VOID), ("Bo", SKIP), ("Cy", TOP_HAND), ("Ana", ONE_RED)]

    enter_offline(phone, paper)
    phone.page.clock.fast_forward("01:00:00")

    phone.sees("Offline. 7 throws are waiting. Next: Bo")
    phone.sees_headline("Bo’s turn")
    assert phone.accessibility_faults() == []
    reconnect(phone)
    sees_all_recorded(phone, room, paper)


@pytest.mark.parametrize("fate", ["request lost", "reply lost", "limited"])
def test_throws_and_half_typed_dice_survive_a_reload(phone, table, fate):
    room = table(dice_mode="either")
    phone.tap("Use real dice")
    phone.sees("Tap the six dice")
    network = Network(phone, fate)
    phone.page.route("**/stream?*", lambda route: route.abort())
    phone.page.evaluate("dispatchEvent(new Event('offline'))")
    enter(phone, NOTHING, ONE_RED, TWO_REDS)
    phone.page.keyboard.type("444")
    sees_listed(phone, *THREE)

    phone.page.reload()
    phone.sees("3 throws are waiting")
    phone.page.unroute("**/stream?*")
    network.change("delivered")

    phone.sees("3 to go")
    phone.sees("Round 2")
    enter(phone, "412")
    phone.sees_headline("Bo’s turn")
    phone.sees("Four Reds")
    sees_all_recorded(phone, room, [*THREE, ("Ana", TOP_HAND)])


@pytest.mark.parametrize(
    ("penalty", "names"),
    [("none", "Ana Ana Cy Ana"), ("turn", "Ana Cy Ana Cy"), ("next_turn_too", "Ana Cy Cy Ana")],
)
def test_the_next_thrower_follows_voids_and_absences(phone, table, penalty, names):
    room = table(rules={"void_penalty": penalty})
    room.send("PATCH", "/players/p2", status="away")
    phone.sees("away")
    paper = list(zip(names.split(), [VOID, NOTHING, ONE_RED, TWO_REDS], strict=True))

    enter_offline(phone, paper)
    reconnect(phone)

    sees_all_recorded(phone, room, paper)


def test_only_players_who_are_owed_a_turn_are_next_in_a_closing(phone, table):
    rules = {"closing": "until_unbeaten", "until_champion": True}
    room = table(players=["Ana", "Bo", "Cy", "Di"], rules=rules, prizes=only(one_red=1))
    room.throw(TOP_HAND, ONE_RED)
    phone.sees_headline("Cy’s turn")
    paper = [("Cy", NOTHING), ("Di", NOTHING), ("Bo", NOTHING)]

    enter_offline(phone, paper)
    reconnect(phone)

    phone.sees_headline("Ana is the champion!")
    sees_all_recorded(phone, room, [("Ana", TOP_HAND), ("Bo", ONE_RED), *paper])


def test_a_throw_for_someone_who_went_away_is_not_given_to_another(phone, table):
    room = table()
    enter_offline(phone, THREE)
    room.send("PATCH", "/players/p2", status="away")
    reconnect(phone)
    phone.sees("It is now Cy’s turn")

    phone.page.reload()
    phone.tap("2 throws aren’t recorded. See why")
    sees_listed(phone, *THREE[1:])
    assert phone.accessibility_faults() == []
    phone.confirm("Discard it")
    sees_listed(phone, THREE[2])
    assert logged(room) == THREE[:1]

    phone.tap("Record it for Cy")
    phone.sees("Round 2")
    sees_all_recorded(phone, room, [THREE[0], THREE[2]])


def test_throws_are_recorded_once_a_skip_that_overtook_them_is_undone(phone, table):
    room = table()
    enter_offline(phone, THREE)
    room.send("POST", "/skips")
    reconnect(phone)
    phone.sees("It is now Bo’s turn")

    phone.confirm("Undo throw")
    phone.tap("Record it for Ana")

    sees_all_recorded(phone, room, [("Ana", SKIP), *THREE])


def test_a_throw_is_not_recorded_a_round_late(phone, table):
    room = table()
    enter_offline(phone, THREE[:1])
    room.throw(ONE_RED, ONE_RED, ONE_RED)
    reconnect(phone)

    phone.sees("1 throw isn’t recorded")
    assert len(logged(room)) == 3


def test_throws_that_another_scorer_also_entered_count_once(phone, table):
    room = table()
    enter_offline(phone, THREE)
    room.throw(NOTHING, ONE_RED)
    reconnect(phone)

    sees_all_recorded(phone, room, THREE)


def test_half_typed_dice_keep_their_player_when_the_turn_passes(phone, table):
    room = table()
    phone.page.keyboard.type("441")
    room.send("PATCH", "", turn_timer={"seconds": 3, "then": "away"})
    phone.sees("It is now Bo’s turn")
    room.send("PATCH", "", turn_timer=None)
    sees_listed(phone, ("Ana", "441"))

    phone.tap(*"256", "Record for Ana")
    phone.button("Record it for Bo").wait_for()
    sees_listed(phone, ("Ana", TWO_REDS))
    phone.tap("Record it for Bo")
    phone.sees("You entered “Ana: 4 4 1 2 5 6”")
    phone.tap("Record it for Bo")

    phone.sees_headline("Cy’s turn")
    assert logged(room) == [("Bo", TWO_REDS)]


def test_an_undo_takes_back_the_last_waiting_throw_unless_it_may_have_arrived(phone, table):
    room = table()
    room.throw(NOTHING)
    phone.sees_headline("Bo’s turn")
    network = Network(phone, "request lost")
    enter(phone, ONE_RED, TOP_HAND)
    sees_listed(phone, THREE[1], ("Cy", TOP_HAND))

    phone.page.keyboard.type("4")
    phone.tap("Undo throw")
    phone.is_told("Delete the dice")
    phone.page.keyboard.press("Backspace")
    phone.tap("Undo throw")
    phone.page.get_by_role("dialog").get_by_role("button", name="Take back the last one").click()
    phone.sees_headline("Cy’s turn")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.tap("Undo throw")
    phone.is_told("may have reached the table")
    enter(phone, VOID)
    phone.confirm("Take back the last one")
    phone.sees_headline("Cy’s turn")
    enter(phone, TWO_REDS)
    network.change("delivered")

    sees_all_recorded(phone, room, THREE)
    assert room.events("ThrowUndone") == []


def test_throws_after_the_end_of_the_game_stay_until_they_are_discarded(phone, table):
    room = table(prizes=only(one_red=1))
    enter_offline(phone, [*THREE, ("Ana", VOID)])
    phone.page.keyboard.type("4")
    reconnect(phone)
    phone.sees("The game ended before this was recorded")

    phone.page.reload()
    sees_listed(phone, THREE[2], ("Ana", VOID), ("Bo", "4"))
    phone.confirm("Discard them all")

    sees_all_recorded(phone, room, THREE[:2])


def test_throws_stay_listed_when_a_banquet_stops_play(phone, http):
    banquet = RemoteBanquet(http, [{"players": ["Ana", "Bo", "Cy"]}])
    banquet.send("POST", "/start")
    banquet.send("POST", "/scorers")
    [card] = banquet.send("GET", "/tables")["tables"]
    phone.visit(f"/r/{card['code']}#helper=h1&token={card['scorer_token']}")
    phone.button("Scorer").wait_for()
    enter_offline(phone, THREE)

    banquet.send("POST", "/end")
    reconnect(phone)

    phone.sees("The game ended before this was recorded")
    sees_listed(phone, *THREE)


def test_a_new_card_records_what_a_revoked_one_could_not(phone, new_room):
    room = new_room(dice_mode="real", who_rolls="scorers", players=["Ana", "Bo", "Cy"])

    def scan_card(helper):
        added = room.api.send("POST", "/helpers", {"role": "scorer"}, token=room.api.host_token)
        link = f"{room.link}#helper={helper}&token={added.json()['token']}"
        phone.visit("/").visit(link).button("Scorer").wait_for()

    scan_card("h1")
    enter_offline(phone, THREE)
    room.send("DELETE", "/helpers/h1")
    reconnect(phone)
    expect(rows(phone).first).to_contain_text("That link was cancelled")
    assert (listed(phone), logged(room)) == (THREE, [])

    scan_card("h2")
    phone.tap("Record it for Ana")

    sees_all_recorded(phone, room, THREE)


def test_two_tabs_keep_one_sheet(phone, table):
    room = table()
    other = Phone(phone.page.context.new_page()).visit(room.link)
    other.sees_headline("Ana’s turn")
    network = Network(phone, "request lost")

    for tab, (name, throw) in zip([phone, other, phone], THREE, strict=True):
        tab.tap(*throw, f"Record for {name}")
        sees_listed(other if tab is phone else phone, *THREE[: THREE.index((name, throw)) + 1])
    network.change("delivered")

    sees_all_recorded(phone, room, THREE)
    sees_all_recorded(other, room, THREE)
