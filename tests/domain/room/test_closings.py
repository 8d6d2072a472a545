"""Closings, round limits, the call of the last round, and what a void costs."""

import pytest

from domain.room import commands as c
from domain.room import events as e
from tests.domain.table import NOTHING, ONE_RED, Table, kinds, only, refused

LOW, HIGH, HIGHEST = "444421", "444466", "555556"


def four(stock=None, **rules):
    return Table("Mei", "Ming", "Lola", "Ana", stock=stock or only(one_red=1), rules=rules)


def away(player):
    return c.ChangePlayer(player, status="away")


def play_out(table):
    """Throw nothing until the game ends. Return who threw, and why it ended."""
    throwers = []
    while table.turn:
        throwers.append(table.turn[0])
        table.roll(NOTHING)
    return " ".join(throwers), table.room.ending.reason


@pytest.mark.parametrize(
    ("closing", "throwers"),
    [
        ("none", ""),
        ("finish_round", "p3 p4"),
        ("one_more_round", "p3 p4 p1 p2 p3 p4"),
        ("one_more_each", "p3 p4 p1 p2"),
        ("until_unbeaten", "p3 p4 p2"),
    ],
)
def test_who_still_throws_once_the_table_is_done(closing, throwers):
    table = four(closing=closing)
    table.roll(LOW, ONE_RED)

    assert play_out(table) == (throwers, "cleared")
    assert table.won("p1") == {"top": 1}
    assert table.room.revision == (1 if closing == "none" else 2)


def test_until_unbeaten_waits_for_a_champion_and_starts_afresh_when_the_title_passes():
    table = four(closing="until_unbeaten")
    table.roll(ONE_RED, NOTHING)
    assert table.room.closing is None

    table.roll(HIGH, LOW, HIGHEST)

    assert play_out(table) == ("p2 p3 p4", "cleared")
    assert table.won("p1") == {"one_red": 1, "top": 1}


@pytest.mark.parametrize("rules", [{"closing": "finish_round"}, {}], ids=["closing", "called"])
def test_a_last_round_has_no_second_turns_and_none_for_a_latecomer(rules):
    table = four(only(one_red=1 if rules else 9), **rules)
    table.roll(ONE_RED)
    if not rules:
        table.do(c.CallLastRound())

    table.do(c.Join("Ben"))
    table.do(c.Reorder(("p2", "p5", "p1", "p3", "p4")))

    assert play_out(table)[0] == "p2 p3 p4"


def test_a_turn_owed_is_lost_only_if_the_bowl_reaches_an_absent_player():
    table = four(closing="one_more_each")
    table.roll(ONE_RED)
    for command in (away("p3"), away("p4"), c.Join("Ben"), c.ChangePlayer("p4", status="active")):
        table.do(command)
    table.roll(NOTHING)
    table.do(c.ChangePlayer("p3", status="active"))

    assert play_out(table) == ("p4 p1", "cleared")


def test_the_game_ends_when_the_last_player_owed_a_turn_leaves():
    table = four(closing="until_unbeaten")
    table.roll("222224", NOTHING, NOTHING)

    assert kinds(table.do(c.Leave("p4"))) == ["PlayerLeft", "GameEnded", "PrizeAwarded"]


def test_a_closing_that_finds_no_champion_can_be_resumed_and_a_top_hand_starts_another():
    table = four(closing="finish_round")
    table.roll(ONE_RED, NOTHING, NOTHING, NOTHING)

    table.do(c.Resume())
    assert (table.turn, table.room.closing) == (("p1", 2), None)
    table.roll(NOTHING, LOW)

    assert play_out(table) == ("p3 p4", "cleared")


def test_an_overruled_sweep_has_used_up_its_turn():
    table = four(closing="one_more_each", sweeps=("six_reds",))
    table.roll(ONE_RED, "444444")

    table.do(c.Resume())

    assert play_out(table)[0] == "p3 p4 p1"


def test_the_round_limit_cuts_a_closing_short_and_yields_to_one_that_ends_with_it():
    for closing, reason in (("one_more_round", "rounds"), ("finish_round", "cleared")):
        table = four(closing=closing, max_rounds=1)
        table.roll(ONE_RED)
        table.do(c.CallLastRound())

        assert play_out(table) == ("p2 p3 p4", reason)


def test_resuming_past_the_limit_plays_to_the_first_top_hand_even_after_an_undo():
    table = four(only(one_red=9), max_rounds=1)
    play_out(table)

    table.do(c.Resume())
    table.undo()
    table.roll(NOTHING, NOTHING, LOW)

    assert (table.room.ending.reason, table.won("p2")) == ("cleared", {"top": 1})


def test_a_game_that_reached_its_limit_with_a_champion_cannot_be_resumed():
    table = four(only(one_red=9), max_rounds=1)
    table.roll(LOW, NOTHING, NOTHING, NOTHING)

    with refused("nothing_to_resume"):
        table.do(c.Resume())


def test_one_resume_is_enough_for_a_table_cleared_by_the_last_throw_of_the_last_round():
    table = four(max_rounds=1)
    table.roll(NOTHING, NOTHING, NOTHING, ONE_RED)

    table.do(c.Resume())

    assert table.turn == ("p1", 2)


def test_a_game_for_the_top_prize_alone():
    with refused("stock_conflict"):
        four(only(), closing="one_more_round")
    first_top_hand, all_rounds = four(only(), until_champion=True), four(only(), max_rounds=2)

    for table in (first_top_hand, all_rounds):
        table.roll(NOTHING, LOW)

    assert (first_top_hand.room.ending.reason, first_top_hand.log[0].entry.revision) == (
        "cleared",
        2,
    )
    assert play_out(all_rounds) == ("p3 p4 p1 p2 p3 p4", "rounds")


def test_the_throw_that_ends_a_called_round_can_be_undone_and_the_call_stands():
    table = four(only(one_red=9))
    table.roll(LOW)
    assert table.do(c.CallLastRound()) == [e.LastRoundCalled(1)]
    assert table.do(c.CallLastRound()) == []
    assert play_out(table) == ("p2 p3 p4", "host")

    table.undo()

    assert table.won("p1") == {}
    assert play_out(table) == ("p4", "host")


@pytest.mark.parametrize(("throws", "turn"), [(2, ("p3", 1)), (4, ("p1", 2))])
def test_a_resume_takes_the_call_back_before_or_after_it_has_taken_effect(throws, turn):
    table = four(only(one_red=9))
    table.do(c.CallLastRound())
    table.roll(*[NOTHING] * throws)

    table.do(c.Resume())

    assert (table.turn, table.room.call) == (turn, None)
    table.roll(*[NOTHING] * 8)


def test_a_free_void_gives_the_same_player_a_new_turn_and_uses_up_none_that_is_owed():
    table = four(closing="one_more_each", void_penalty="none")
    table.roll(ONE_RED)
    before = table.room.turn

    table.do(c.Void())

    assert table.room.turn.id != before.id
    assert play_out(table)[0] == "p2 p3 p4 p1"


def test_a_forfeited_turn_is_logged_and_is_undone_with_the_throw_before_it():
    table = four(void_penalty="next_turn_too")
    table.do(c.Void())
    table.roll(NOTHING, NOTHING)
    passed_by = [e.TurnForfeited("p1", 2), e.TurnChanged("p2", 2)]

    assert table.roll(NOTHING)[1:] == passed_by
    table.undo()
    assert table.roll(NOTHING)[1:] == passed_by
    table.roll(NOTHING, NOTHING, NOTHING)
    assert table.turn == ("p1", 3)


def test_a_forfeit_uses_up_a_turn_that_is_owed():
    table = four(closing="one_more_each", void_penalty="next_turn_too")
    table.do(c.Void())
    table.roll(ONE_RED)

    assert play_out(table)[0] == "p3 p4 p2"


def test_what_is_left_can_be_handed_out_and_goes_back_on_a_resume():
    table = four(only(one_red=3))
    with refused("wrong_status"):
        table.do(c.HandOut("p1", "one_red"))
    table.do(c.End())

    assert table.do(c.HandOut("p2", "one_red", 2)) == [
        e.PrizeAwarded("p2", "one_red", 2, 0, "host")
    ]
    table.do(c.HandOut("p3", "top", note="Youngest"))
    table.do(c.Leave("p3"))
    with refused("stock_conflict", match="has 1 of"):
        table.do(c.HandOut("p2", "one_red", 2))
    assert (table.won("p2"), table.won("p3"), table.room.revision) == (
        {"one_red": 2},
        {"top": 1},
        2,
    )

    table.do(c.Resume())
    assert table.room.left == table.room.settings.counts


def test_a_rule_at_its_default_is_left_out_of_the_log_even_if_it_was_sent():
    sent = four(closing="none", max_rounds=None, void_penalty="turn")

    assert sent.log == four().log
    assert b"closing" not in sent.log[0].line
