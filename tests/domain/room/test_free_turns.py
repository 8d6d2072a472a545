import pytest

from domain.banquet import commands as b
from domain.disputes.interventions import RoomHistory
from domain.disputes.review import flagged
from domain.forecast.outlook import outlook
from domain.forecast.position import position_of
from domain.log.actors import CLOCK, GUEST
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide.timer import next_deadline
from domain.room.free_turns import last_round_deadline, throws_left
from domain.room.settings import TurnTimer
from domain.rules.switches import FreeTurns
from tests.domain.hall import Hall
from tests.domain.table import NOTHING, ONE_RED, Table, kinds, only, patch, refused

DAY = 86_400
FOUR_REDS = "444412"


def free_table(each=2, seconds=None, *, rules=None, **settings):
    rules = {"free_turns": FreeTurns(each, seconds)} | (rules or {})
    return Table("Mei", "阿明", rules=rules, **settings)


def week(**settings):
    return free_table(2, DAY, rules={"max_rounds": 7}, **settings)


def left(table):
    return [throws_left(table.room, player) for player in table.room.players]


def test_anyone_throws_in_any_order_until_all_have_used_their_throws():
    table = free_table()
    assert kinds(table.roll(NOTHING, NOTHING, player="p2")) == ["RollRecorded"]
    assert (table.turn, left(table)) == (None, [2, 0])
    with refused("no_throws_left"):
        table.roll(NOTHING, player="p2")

    assert table.roll(NOTHING, NOTHING, player="p1")[-1] == e.RoundStarted(2)
    assert left(table) == [2, 2]


def test_a_throw_is_for_the_seat_that_sends_it_or_the_player_that_it_names():
    table = free_table(who_rolls="own_seat")
    table.do(c.ClaimSeat("p2"), GUEST)

    assert table.roll(NOTHING, by="p2")[0].player == "p2"
    with refused("forbidden"):
        table.roll(NOTHING, by="p2", player="p1")
    with refused("invalid_request"):
        table.roll(NOTHING)


def test_two_taps_make_one_throw_even_on_the_last():
    table = free_table(1)
    table.roll(NOTHING, player="p1", throws=0)

    with refused("stale_turn"):
        table.roll(NOTHING, player="p1", throws=0)


def test_a_round_waits_for_a_latecomer_and_not_for_someone_who_is_away():
    table = free_table(1)
    table.roll(NOTHING, player="p1")
    table.do(c.Join("Lola"))
    table.roll(NOTHING, player="p2")
    assert left(table) == [0, 0, 1]

    assert table.do(c.ChangePlayer("p3", status="away"))[1:] == [e.RoundStarted(2)]
    with refused("not_your_turn"):
        table.roll(NOTHING, player="p3")


@pytest.mark.parametrize(("penalty", "after"), [("turn", 1), ("none", 2)])
def test_a_void_costs_a_throw_unless_it_is_free(penalty, after):
    table = free_table(rules={"void_penalty": penalty})
    assert kinds(table.do(c.Void(player="p1"))) == ["ThrowVoided"]
    assert left(table) == [after, 2]


def test_the_clock_ends_each_round_on_a_fixed_schedule_and_then_the_game():
    table = week()
    table.roll(FOUR_REDS, NOTHING, player="p1")
    table.roll(NOTHING, NOTHING, player="p2")
    with pytest.raises(Refusal) as refusal:
        table.roll(NOTHING, player="p1")
    assert "2026-09-26 11:00:00 (UTC)" in str(refusal.value.detail)
    assert last_round_deadline(table.room) == "2026-10-02T11:00:00.000Z"

    late = table._step(c.EndRound(), CLOCK, "2026-09-26T15:00:00.000Z")
    assert late == [e.RoundEnded(1), e.RoundStarted(2)]
    assert (table.room.round_ends_at, left(table)) == ("2026-09-27T11:00:00.000Z", [2, 2])

    *_, last = (table.time_out() for _ in range(6))
    assert last[:2] == [e.RoundEnded(7), e.GameEnded(1, "rounds", 7)]
    assert (table.room.winners, next_deadline(table.room)) == (["p1"], None)


def test_only_the_clock_ends_a_timed_round_and_not_early():
    table = week()
    with refused("forbidden"):
        table.do(c.EndRound())
    with refused("stale_turn"):
        table.do(c.EndRound(), CLOCK)


def test_an_undo_gives_the_throw_back_only_while_its_round_is_on():
    table = week()
    table.roll(ONE_RED, ONE_RED, player="p1")
    table.undo()
    assert left(table) == [1, 2]

    table.time_out()
    table.undo()
    assert (table.room.round, left(table), table.won("p1")) == (2, [2, 2], {})


def test_an_undo_after_the_clock_ended_the_game_changes_the_result_and_gives_no_more_time():
    table = free_table(2, 60, rules={"max_rounds": 1})
    table.roll(FOUR_REDS, player="p1")
    table.roll("444465", player="p2")
    table.time_out()
    table.undo()

    assert (table.room.status, table.room.winners) == ("finished", ["p1"])


def test_rounds_are_not_lost_while_a_game_is_over():
    table = week()
    table.do(c.End())
    table._step(c.Resume(), "host", "2026-09-30T00:00:00.000Z")
    table.time_out()

    assert (table.room.round, table.room.round_ends_at) == (2, "2026-10-01T00:00:00.000Z")


def test_playing_on_for_a_champion_stops_when_nobody_does():
    table = free_table(2, 60, rules={"max_rounds": 1})
    table.time_out()
    table.do(c.Resume())
    table.roll(NOTHING, player="p1")

    assert table.time_out()[-1] == e.RoundStarted(3)
    assert table.time_out()[-1] == e.GameEnded(1, "rounds", 3)


def test_a_last_round_is_for_those_who_had_joined():
    table = free_table(1, stock=only(one_red=1), rules={"closing": "finish_round"})
    table.roll(ONE_RED, player="p1")
    table.do(c.Join("Lola"))
    assert left(table) == [0, 1, 0]

    assert table.roll(NOTHING, player="p2")[-1] == e.GameEnded(1, "cleared", 1)


def test_the_last_round_ends_when_the_last_player_that_it_waits_for_goes():
    table = free_table(1, rules={"max_rounds": 1})
    table.roll(NOTHING, player="p1")

    assert table.do(c.Leave("p2"))[1:] == [e.GameEnded(1, "rounds", 1)]


def test_a_correction_reopens_the_round_in_which_the_table_was_cleared():
    table = free_table(2, stock=only(one_red=1))
    table.roll(ONE_RED, player="p1")
    table.do(c.Correct(table.room.last_throw.seq, (1, 1, 2, 2, 3, 5)))

    assert (table.room.status, table.room.round, left(table)) == ("playing", 1, [1, 2])


@pytest.mark.parametrize("closing", ["finish_round", "one_more_round"])
def test_rounds_that_never_end_have_no_closing(closing):
    table = free_table(None, stock=only(one_red=1), rules={"closing": closing})

    assert table.roll(ONE_RED, player="p1")[-1] == e.GameEnded(1, "cleared", 1)


def test_with_no_lower_prize_and_no_limit_the_host_ends_the_game():
    table = free_table(None, stock=only(), rules={"until_champion": True})
    table.roll(FOUR_REDS, "444465", player="p2")
    assert (table.room.status, left(table)) == ("playing", [None, None])
    assert outlook(position_of(table.room)).open_ended

    table.do(c.CallLastRound())
    assert table.room.winners == ["p2"]


@pytest.mark.parametrize(
    ("settings", "pointer"),
    [
        ({"rules": {"closing": "one_more_each"}}, "/rules/closing"),
        ({"rules": {"closing": "until_unbeaten"}}, "/rules/closing"),
        ({"rules": {"void_penalty": "next_turn_too"}}, "/rules/void_penalty"),
        ({"turn_timer": TurnTimer(30, "skip")}, "/turn_timer"),
        ({"seconds": 10}, "/rules/max_rounds"),
        ({"seconds": DAY, "rules": {"max_rounds": 91}}, "/rules/max_rounds"),
    ],
)
def test_what_cannot_go_with_free_turns_is_refused(settings, pointer):
    with pytest.raises(Refusal, check=lambda refusal: refusal.pointer == pointer):
        free_table(**settings)


def test_there_is_no_turn_to_skip():
    with refused("wrong_status"):
        free_table().do(c.Skip(player="p1"))


def test_the_forecast_counts_the_throws_that_the_rounds_give():
    table = week(stock=only())
    table.roll(NOTHING, player="p1")
    assert outlook(position_of(table.room)).mean == 7 * 2 * 2 - 1

    closing = free_table(3, stock=only(one_red=1), rules={"closing": "one_more_round"})
    closing.roll(ONE_RED, player="p1")
    assert outlook(position_of(closing.room)).mean == 5 + 6


@pytest.mark.parametrize(("each", "is_flagged"), [(None, False), (10, True)])
def test_luck_is_judged_only_where_every_throw_is_entered(each, is_flagged):
    table = free_table(each, stock=only())
    table.roll(*[FOUR_REDS] * 8, player="p1")

    assert bool(flagged([RoomHistory(x.entry for x in table.log)])) == is_flagged


def contest():
    rules = {"free_turns": FreeTurns(5, DAY), "max_rounds": 30}
    return Hall(["Mei"], ["Jun"], settings=patch(dice_mode="either", rules=rules))


def test_a_banquet_outlives_its_tables_rounds_and_its_stop_waits_for_the_round():
    hall = contest()
    hall.do(b.StartTables())
    assert hall.banquet.active_until.startswith("2026-10-25T11:00")

    hall.do(b.Stop("after_round"))
    assert next_deadline(hall.rooms["t1"]).startswith("2026-09-26T11:00")
    hall.time_out("t1")
    hall.time_out("t2")
    assert hall.banquet.active_until == hall.banquet.changed_at


@pytest.mark.parametrize(
    ("rules", "timer"), [({}, TurnTimer(60, "away")), ({"free_turns": FreeTurns(3, None)}, None)]
)
def test_a_final_plays_in_turn_unless_told_otherwise(rules, timer):
    hall = contest()
    hall.do(b.StartTables())
    hall.at("t1", c.RollReal((4, 4, 4, 4, 1, 2), player="p1"))
    hall.do(b.Stop())
    hall.do(b.OpenFinal(patch(rules=rules)))

    settings = hall.rooms["final"].settings
    assert (settings.rules.free_turns, settings.turn_timer) == (rules.get("free_turns"), timer)


def test_a_banquets_default_timer_gives_way_to_free_turns():
    hall = Hall(["Mei"], settings=patch(dice_mode="online"))
    hall.do(b.ChangeBanquet(settings=patch(rules={"free_turns": FreeTurns(3, None)})))

    assert hall.rooms["t1"].settings.turn_timer is None
