import pytest
from msgspec.structs import replace

from domain.log.actors import CLOCK, GUEST
from domain.log.audit import Unsound
from domain.log.instants import add_seconds
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide import decide
from domain.room.decide.timer import deadline
from domain.room.entries import CODEC
from domain.room.settings import TurnTimer
from tests.domain.table import NOTHING, ONE_RED, Table, audit, kinds, only, refused


def timed(then, **settings):
    return Table("Mei", "Ming", turn_timer=TurnTimer(60, then), **settings)


def seconds_after_the_last_entry(table, seconds):
    return add_seconds(table.room.changed_at, seconds)


def test_the_deadline_runs_from_the_turn_or_from_when_the_timer_was_set():
    table = Table("Mei", "Ming")
    assert deadline(table.room) is None

    table.change(turn_timer=TurnTimer(60, "skip"))
    first = deadline(table.room)
    assert first == seconds_after_the_last_entry(table, 60) > add_seconds(table.room.turn.since, 60)
    table.change(title="Another setting")
    assert deadline(table.room) == first
    table.roll(NOTHING)
    assert deadline(table.room) == seconds_after_the_last_entry(table, 60)


def test_the_clock_cannot_roll_real_dice():
    with refused("invalid_request"):
        timed("roll", dice_mode="real")
    with refused("invalid_request"):
        timed("roll").change(dice_mode="real")


@pytest.mark.parametrize(
    ("then", "event"),
    [("roll", "RollRecorded"), ("skip", "TurnSkipped"), ("away", "PlayerChanged")],
)
def test_the_clock_acts_once_for_each_player_and_then_sleeps(then, event):
    table = timed(then)

    assert [kinds(table.time_out())[0] for _ in range(2)] == [event, event]

    assert deadline(table.room) is None
    assert audit(record.line for record in table.log) == table.room


def test_anyones_command_wakes_the_timer_with_the_whole_time_to_go():
    table = timed("skip")
    table.time_out(), table.time_out()

    assert kinds(table.do(c.ClaimSeat("p2"), GUEST)) == ["SeatClaimed", "TimerWoken"]

    assert deadline(table.room) == seconds_after_the_last_entry(table, 60)


def test_a_persons_throw_starts_the_count_afresh_and_the_clocks_can_be_undone():
    table = timed("roll")
    table.time_out()
    table.roll(NOTHING)
    table.time_out()
    assert deadline(table.room)

    table.undo()

    assert table.turn == ("p1", 2)


@pytest.mark.parametrize("then", ["skip", "away"])
def test_the_clock_ends_a_game_whose_last_turn_nobody_takes(then):
    table = timed(then, stock=only(one_red=9), who_rolls="own_seat")
    table.roll("444412")
    table.do(c.CallLastRound())
    assert deadline(table.room) == seconds_after_the_last_entry(table, 60)

    events = table.time_out()

    assert events[1] == e.GameEnded(1, "host", after_round=1, timed_out=True)
    assert (table.room.winners, table.room.revision) == (["p1"], 3)
    assert audit(record.line for record in table.log) == table.room


def test_a_last_turn_has_its_whole_time_after_anyones_command():
    table = timed("skip", stock=only(one_red=9))
    table.roll(ONE_RED)
    table.do(c.CallLastRound())

    for command in (c.ChangePlayer("p1", "May"), c.Resume()):
        table.do(command)
        assert deadline(table.room) == seconds_after_the_last_entry(table, 60)


def test_a_seated_player_wakes_the_timer_on_an_absent_players_turn():
    table = timed("skip", who_rolls="own_seat")
    table.do(c.ClaimSeat("p2"), GUEST)
    table.time_out(), table.time_out()
    with refused("token_required"):
        table.do(c.RestartTimer(), GUEST)

    assert table.do(c.RestartTimer(), "p2") == [e.TimerRestarted("request")]

    assert (table.turn, deadline(table.room)) == (
        ("p1", 2),
        seconds_after_the_last_entry(table, 60),
    )
    assert audit(record.line for record in table.log) == table.room


def test_a_player_cannot_put_off_a_deadline_by_waking_the_timer():
    assert timed("skip").do(c.RestartTimer(), GUEST) == []


@pytest.mark.parametrize(
    ("back_after", "event"),
    [(-1, "TurnSkipped"), (50, "TurnSkipped"), (51, "TimerRestarted"), (120, "TimerRestarted")],
)
def test_a_turn_whose_time_ran_out_in_an_outage_or_just_after_has_it_afresh(back_after, event):
    table = timed("skip")

    events = table.time_out(available_since=seconds_after_the_last_entry(table, back_after))

    assert kinds(events)[0] == event
    assert deadline(table.room) == seconds_after_the_last_entry(table, 60)
    assert audit(record.line for record in table.log) == table.room


def test_it_sleeps_when_the_log_is_full():
    assert deadline(replace(timed("roll").room, version=45_000)) is None


@pytest.mark.parametrize(
    ("then", "command", "seconds", "cause"),
    [
        ("skip", lambda table: c.Skip(), 59, "deadline"),
        ("skip", lambda table: c.RestartTimer(), 59, "deadline"),
        (None, lambda table: c.Skip(), 60, "deadline"),
        ("roll", lambda table: c.Skip(), 60, "only do what the timer says"),
        ("roll", lambda table: c.RollOnline(table.proof("chosen")), 60, "only do"),
        ("roll", lambda table: c.RollReal((4,) * 6), 60, "only do"),
        ("away", lambda table: c.ChangePlayer("p2", status="away"), 60, "only do"),
        ("away", lambda table: c.ChangePlayer("p1", "Slowcoach", "away"), 60, "only do"),
        ("skip", lambda table: c.End(), 60, "only do"),
    ],
)
def test_a_clock_that_acted_early_or_did_anything_else_is_unsound(then, command, seconds, cause):
    table = timed(then) if then else Table("Mei", "Ming")
    room, at = table.room, seconds_after_the_last_entry(table, seconds)
    events = decide(room, command(table), CLOCK)
    forged = CODEC.chain(
        events, version=room.version, head=room.hash, actor=CLOCK, at=at, revision=2
    )

    with pytest.raises(Unsound, match=f"seq 6: .*{cause}"):
        audit(record.line for record in table.log + forged)
