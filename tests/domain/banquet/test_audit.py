"""Each forger here rebuilds every hash, and leaves each room's log sound by itself."""

from copy import deepcopy
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from domain.banquet import commands as b
from domain.banquet.audit import UnsoundRoom
from domain.banquet.events import BanquetEvent, Seat
from domain.log.actors import CLOCK, HOST
from domain.log.audit import Unsound
from domain.log.chain import UnknownFormat
from domain.room import commands as c
from domain.room import orders as o
from domain.room.decider import step
from tests.domain.forgery import all_rechained, as_lines, fields_of, logs_of, rechained, renumbered
from tests.domain.hall import Hall, audit_banquet, hall_with_every_event, small_hall
from tests.domain.strategies import json_values, repeatable
from tests.domain.table import ONE_RED, Table, audit

HALL = hall_with_every_event()
HONEST = logs_of(HALL)


@pytest.fixture
def logs():
    return deepcopy(HONEST)


def last(entries, kind, **fields):
    wanted = {"type": kind} | fields
    return next(entry for entry in reversed(entries) if wanted.items() <= entry["event"].items())


def fault_in(logs):
    own, *rooms = map(as_lines, all_rechained(*logs))
    for lines in rooms:
        audit(lines)
    with pytest.raises(Unsound) as caught:
        audit_banquet(own, *rooms)
    return caught.value


def assert_named(entry, cause, logs, room=None):
    fault = fault_in(logs)
    assert cause in fault.reason
    assert fault.seq == entry["seq"]
    assert (fault.room if isinstance(fault, UnsoundRoom) else None) == (
        room and room[0]["event"]["id"]
    )


def test_an_honest_banquet_with_every_event_is_sound():
    kinds = {entry["event"]["type"] for log in HONEST for entry in log}
    assert kinds >= {x.__name__ for x in (*get_args(BanquetEvent), *get_args(o.OrderEvent))}
    assert all_rechained(*deepcopy(HONEST)) == HONEST
    assert audit_banquet(*HALL.lines) == HALL.banquet


def test_tables_may_be_behind_on_orders_and_ahead_of_reports():
    hall = small_hall()
    hall.at("t1", c.Resume(), late=True)
    hall.do(b.Stop(), late=True)

    assert audit_banquet(*hall.lines) == hall.banquet


def test_the_largest_opening_is_sound():
    hall = Hall(*[["Mei"]] * 200)

    assert audit_banquet(*hall.lines) == hall.banquet


def test_a_changed_entry_is_blamed_and_not_the_first_of_its_command(logs):
    added = last(logs[0], "TableAdded", table="t2")
    added["event"]["table"] = "t9"

    with pytest.raises(Unsound, match=f"seq {added['seq']}: its hash does not match"):
        audit_banquet(*map(as_lines, logs))


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("name", "Lola", 'its summary.champion.name is "Lola", where the rules give "Jun"'),
        ("dice", [4] * 6, "its summary.champion.dice is [4,4,4,4,4,4]"),
        ("rank", 999_999, "its summary.champion.rank is 999999"),
    ],
)
def test_a_forged_champion_in_a_report_is_unsound(logs, field, value, cause):
    report = last(logs[0], "TableReported", table="t2")
    report["event"]["summary"]["champion"][field] = value

    assert_named(report, cause, logs)


def test_a_forged_winner_is_unsound(logs):
    report = last(logs[0], "TableReported", table="final")
    report["event"]["summary"]["winners"][0]["name"] = "Mei"

    assert_named(report, "its summary.winners.0.name", logs)


@pytest.mark.parametrize(
    ("change", "cause"),
    [(1, "whose log ends before that"), (-1, "in the middle of a command"), (-99, "goes back")],
)
def test_a_report_must_be_of_a_state_that_the_table_had_and_a_later_one(logs, change, cause):
    report = last(logs[0], "TableReported", table="final")
    report["event"]["version"] += change

    assert_named(report, cause, logs)


def test_a_room_rewritten_under_its_reports_is_unsound(logs):
    last(logs[1], "RollRecorded", hand="one_red")["event"]["dice"] = [4, 1, 1, 2, 3, 6]
    logs[1] = rechained(logs[1])

    with pytest.raises(Unsound, match=r"its hash is .* where the rules give"):
        audit_banquet(*map(as_lines, logs))


def test_a_finalist_who_was_no_champion_is_unsound():
    hall = small_hall()
    hall.do(b.OpenFinal(players=(Seat("t1", "p1"), Seat("t2", "p1"))))
    logs = logs_of(hall)
    opened = last(logs[0], "FinalOpened")["event"]
    opened["chosen"], opened["heads"][1]["champion"] = False, "p1"

    lola = last(logs[3], "PlayerJoined")
    assert_named(lola, 'its name is "Lola", where the rules give "Jun"', logs, logs[3])


def test_a_finalist_forged_in_the_banquets_log_alone_is_unsound(logs):
    opened = last(logs[0], "FinalOpened")
    opened["event"]["finalists"][1]["player"] = "p1"

    assert_named(opened, 'its finalists.1.player is "p1"', logs)


def test_a_final_decided_on_an_earlier_state_of_a_table_is_unsound(logs):
    opened = last(logs[0], "FinalOpened")
    opened["event"]["heads"][1]["version"] = last(logs[2], "RollRecorded")["seq"] - 1

    assert_named(opened, "it goes back to seq", logs)


def test_a_final_that_leaves_a_table_out_is_unsound(logs):
    opened = last(logs[0], "FinalOpened")
    del opened["event"]["heads"][1], opened["event"]["finalists"][1]

    assert_named(opened, "it lacks the head of t2", logs)


@pytest.mark.parametrize("room", range(1, len(HONEST)))
def test_a_missing_room_is_unsound_even_if_it_was_removed_or_withdrawn(logs, room):
    room_id = logs.pop(room)[0]["event"]["id"]

    opened = next(entry for entry in logs[0] if entry["event"].get("room") == room_id)
    assert_named(opened, f"the log of its room, {room_id}, is missing", logs)


def test_an_extra_room_is_unsound(logs):
    claims_to_belong = deepcopy(logs[1])
    claims_to_belong[0]["event"]["id"] = "another"

    for extra in (claims_to_belong, logs[1]):
        assert_named(extra[0], "the banquet never opened this room", [*logs, extra], extra)


def test_a_room_of_another_banquet_or_of_none_is_unsound(logs):
    lone = [msgspec.json.decode(record.line) for record in Table("Mei").log]
    for foreign in (logs_of(small_hall(first_id=500))[1], lone):
        foreign[0]["event"]["id"] = logs[1][0]["event"]["id"]

        swapped = [logs[0], foreign, *logs[2:]]
        assert_named(foreign[0], "does not belong to this banquet", swapped, foreign)


def test_a_table_with_rules_of_its_own_is_unsound():
    logs = logs_of(small_hall())
    logs[2][0]["event"]["settings"]["rules"]["repeat_top"] = "best"

    assert_named(logs[2][0], "its settings.rules.repeat_top", logs, logs[2])


def test_a_removed_table_cannot_go_on():
    hall = Hall(["Mei"], ["Lola"])
    removed = hall.rooms["t2"]
    hall.do(b.RemoveTable("t2"))
    hall.logs[removed.id] += step(removed, c.Start(), HOST, hall.banquet.changed_at).records
    logs = logs_of(hall)

    assert_named(last(logs[2], "GameStarted"), "after the room was closed", logs, logs[2])


def test_a_guest_who_arrives_as_someone_else_is_unsound():
    hall = Hall(["Mei", "阿明"], ["Lola"])
    hall.do(b.MoveGuest(Seat("t1", "p2"), "t2"))
    logs = logs_of(hall)
    logs[2][-1]["event"]["name"] = "Ben"

    assert_named(logs[2][-1], 'its name is "Ben", where the rules give "阿明"', logs, logs[2])


def stopped_but_not_yet_at_the_tables():
    hall = Hall(["Mei"])
    hall.do(b.StartTables())
    hall.do(b.Stop("after_round"), late=True)
    hall.do(b.ChangeBanquet(title="中秋"), late=True)
    return hall, *(order.event for order in hall.banquet.orders[1:])


@pytest.mark.parametrize("late", [False, True], ids=["reported", "unreported"])
@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (lambda stop, rename: [(replace(stop, when="now"), HOST)], 'its when is "now"'),
        (lambda stop, rename: [(stop, CLOCK)], 'its actor is "clock"'),
        (lambda stop, rename: [(rename, HOST)], 'its type is "RenameOrdered"'),
        (
            lambda stop, rename: [(x, HOST) for x in (stop, rename, o.StopLifted(banquet_seq=99))],
            "the banquet had given no such order",
        ),
        (
            lambda stop, rename: [(stop, HOST), (replace(stop, banquet_seq=99), HOST)],
            'its type is "StopOrdered"',
        ),
    ],
    ids=["altered", "by another", "one skipped", "never given", "taken twice"],
)
def test_a_table_takes_only_the_banquets_orders_in_turn_and_once(forge, cause, late):
    hall, *orders = stopped_but_not_yet_at_the_tables()
    for order, actor in forge(*orders):
        seq = hall.rooms["t1"].version + 1
        hall.at("t1", c.TakeOrder(order), actor, late=late)
    logs = logs_of(hall)

    assert_named({"seq": seq}, cause, logs, logs[1])


def test_an_order_taken_before_it_was_given_is_unsound():
    hall = Hall(["Mei"])
    hall.at("t1", c.TakeOrder(o.StartOrdered(banquet_seq=hall.banquet.version + 2)))
    hall.do(b.StartTables())
    logs = logs_of(hall)
    order = last(logs[1], "StartOrdered")

    assert order["event"]["banquet_seq"] == last(logs[0], "BanquetStarted")["seq"]
    assert_named(order, "had given no such order", logs, logs[1])


def test_a_cohost_that_the_banquet_never_had_is_unsound():
    hall = Hall(["Mei"])
    hall.do(b.AddCohost())
    hall.do(b.StartTables())
    hall.roll("t1", ONE_RED, by="c2")
    logs = logs_of(hall)

    assert_named(last(logs[1], "RollRecorded"), "the banquet had no cohost c2", logs, logs[1])


def test_a_command_by_someone_who_may_not_give_it_is_unsound(logs):
    added = last(logs[0], "HelperAdded")
    added["actor"] = "guest"

    assert_named(added, "would have been refused (token_required)", logs)


def test_the_clock_cannot_stop_play_early():
    hall = Hall(["Mei"], ends_at="2026-09-25T12:00:00.000Z")
    hall.do(b.Stop("after_round"), late=True)
    logs = logs_of(hall)
    logs[0][-1]["actor"] = "clock"

    assert_named(logs[0][-1], "it would not have been written", logs)


def test_a_command_cannot_lose_one_of_its_reports():
    logs = logs_of(Hall(["Mei"], ["Lola"]))
    dropped = logs[0].pop()

    cause = "the TableReported that the rules give here is missing"
    assert_named(dropped, cause, [renumbered(logs[0]), *logs[1:]])


@settings(repeatable, max_examples=100)
@given(st.data())
def test_any_change_to_the_banquets_log_gets_a_verdict_and_none_to_a_report_passes(data):
    own = deepcopy(HONEST[0])
    entry = data.draw(st.sampled_from(own))
    container, key = data.draw(st.sampled_from(list(fields_of(entry["event"]))))
    alike = [x[name] for x, name in fields_of(HONEST[0]) if name == key]
    container[key] = deepcopy(data.draw(st.sampled_from(alike) | json_values))

    try:
        audit_banquet(as_lines(rechained(own)), *HALL.lines[1:])
    except (Unsound, msgspec.DecodeError, UnknownFormat):
        return
    assert entry["event"]["type"] != "TableReported" or own == HONEST[0]
