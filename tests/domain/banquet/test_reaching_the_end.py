"""A banquet gets to its final, whoever is missing and whatever was sent too often."""

import pytest

from domain.banquet import commands as b
from domain.banquet.decide import admission
from domain.banquet.events import Seat
from domain.log.actors import GUEST
from domain.log.instants import add_seconds
from domain.room import commands as c
from domain.room.decide.timer import deadline, idle_deadline
from domain.room.settings import TurnTimer
from tests.domain.hall import Hall, audit_banquet, small_hall
from tests.domain.table import NOTHING, patch, refused


def test_with_online_dice_play_passes_over_a_guest_who_has_not_come():
    hall = Hall(["Absent", "Mei"], settings=patch())
    hall.do(b.StartTables())

    hall.time_out("t1")

    room = hall.rooms["t1"]
    assert (room.player("p1").status, room.turn.player) == ("away", "p2")


def test_the_timer_comes_and_goes_with_the_dice_unless_it_is_given():
    hall = Hall(["Mei"])
    timers = [hall.rooms["t1"].settings.turn_timer]
    for settings in (
        patch(dice_mode="online"),
        patch(dice_mode="real"),
        patch(dice_mode="either", turn_timer=None),
        patch(dice_mode="online"),
    ):
        hall.do(b.ChangeBanquet(settings=settings))
        timers.append(hall.rooms["t1"].settings.turn_timer)

    assert timers == [None, TurnTimer(60, "away"), None, None, None]
    assert audit_banquet(*hall.lines) == hall.banquet


@pytest.mark.parametrize(
    "before_the_stop",
    [[], [c.Leave("p1"), c.Leave("p2")], [c.ChangePlayer(x, status="away") for x in ("p1", "p2")]],
    ids=["unattended", "empty", "all away"],
)
def test_a_stopped_table_that_nobody_plays_at_ends_with_its_champion(before_the_stop):
    hall = Hall(["Mei", "阿明"])
    hall.do(b.StartTables())
    hall.roll("t1", "444412")
    for command in before_the_stop:
        hall.at("t1", command)
    hall.do(b.Stop("after_round"))
    stopped_at = hall.rooms["t1"].changed_at

    hall.time_out("t1")
    room = hall.rooms["t1"]
    hall.do(b.OpenFinal())

    assert (room.changed_at, room.ending.timed_out) == (add_seconds(stopped_at, 120), True)
    assert [player.name for player in hall.rooms["final"].players] == ["Mei"]
    assert audit_banquet(*hall.lines) == hall.banquet


def test_throws_put_off_the_end_of_a_stopped_table_but_timeouts_do_not():
    hall = Hall(["Mei", "A", "B", "C"], settings=patch(dice_mode="either"))
    hall.do(b.StartTables())
    hall.do(b.Stop("after_round"))
    hall.wait(30)
    hall.roll("t1", NOTHING)
    thrown_at = hall.rooms["t1"].changed_at

    hall.time_out("t1")

    assert idle_deadline(hall.rooms["t1"]) == add_seconds(thrown_at, 120)


def test_a_guest_behind_absent_ones_keeps_a_stopped_table_going_until_their_turn():
    hall = Hall(["A", "B", "C", "Mei"], settings=patch())
    hall.at("t1", c.ClaimSeat("p4"), GUEST)
    hall.do(b.StartTables())
    hall.do(b.Stop("after_round"))

    for _ in range(3):
        hall.time_out("t1")
        turn_ends_at = deadline(hall.rooms["t1"])
        if hall.rooms["t1"].turn.player != "p4":
            hall.at("t1", c.RestartTimer(), "p4")
            assert deadline(hall.rooms["t1"]) == turn_ends_at

    assert hall.rooms["t1"].turn.player == "p4"
    assert audit_banquet(*hall.lines) == hall.banquet


def test_the_final_waits_for_a_stop_if_an_unreadable_table_was_playing():
    hall = Hall(["Mei"])
    hall.do(b.StartTables())
    hall.roll("t1", "444412")

    with refused("wrong_status"):
        hall.do(b.OpenFinal(), unreadable={"t1"})


def test_a_stop_that_is_lifted_or_a_table_that_is_resumed_plays_on():
    hall = Hall(["Mei", "阿明"], ["Lola", "Jun"])
    hall.do(b.StartTables())
    hall.do(b.Stop("after_round"))

    hall.at("t1", c.Resume())
    assert [bool(idle_deadline(room)) for room in hall.rooms.values()] == [False, True]
    hall.do(b.ChangeBanquet(ends_at="2026-09-25T13:00:00.000Z"))
    assert idle_deadline(hall.rooms["t2"]) is None


@pytest.mark.parametrize(
    "command",
    [
        b.ChangeBanquet(settings=patch(stock={"top": 2})),
        b.StartTables(),
        b.Stop(),
        b.IssueScorers(),
    ],
    ids=lambda command: type(command).__name__,
)
def test_an_order_that_would_change_nothing_is_not_recorded(command):
    hall = Hall(["Mei"], [])
    hall.do(command)
    once = hall.lines

    hall.do(command)

    assert hall.lines == once


def test_the_same_settings_are_ordered_again_if_a_table_differs():
    hall = Hall(["Mei"], ["Jun"])
    hall.at("t2", c.ChangeSettings(patch(stock={"top": 2})))

    hall.do(b.ChangeBanquet(settings=patch(stock={"top": 1})))

    assert hall.rooms["t2"].settings.counts["top"] == 1


def test_a_full_log_still_takes_the_final(monkeypatch):
    hall = small_hall()
    monkeypatch.setattr(admission, "MAX_ORDERS", len(hall.banquet.orders))

    for command in (b.OpenFinal(), b.WithdrawFinal(), b.OpenFinal()):
        hall.do(command)

    assert audit_banquet(*hall.lines).final


def test_too_many_finalists_are_refused_before_any_is_looked_at():
    with refused("room_full"):
        small_hall().do(b.OpenFinal(players=(Seat("t99", "p1"),) * 2_000))


def test_what_was_decided_without_an_unreadable_table_is_sound_once_it_can_be_read():
    hall = small_hall()
    hall.do(b.AddTable())
    hall.at("t3", c.Join("Ben"), late=True)

    hall.do(b.RemoveTable("t3"), unreadable={"t3"})
    hall.do(b.OpenFinal(), unreadable={"t2"})
    assert [player.name for player in hall.rooms["final"].players] == ["Mei", "Jun"]
    hall.at("final", c.Start(), late=True)
    hall.do(b.WithdrawFinal(), unreadable={"t1", "final"})

    assert audit_banquet(*hall.lines) == hall.banquet


@pytest.mark.parametrize(
    "command", [b.MoveGuest(Seat("t1", "p1"), "t2"), b.OpenFinal(players=(Seat("t2", "p1"),))]
)
def test_a_command_that_needs_an_unreadable_table_names_it(command):
    with refused("unavailable", match="Table 2: its record can't be read"):
        small_hall().do(command, unreadable={"t2"})
