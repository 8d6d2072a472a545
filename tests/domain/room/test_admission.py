"""Who may ask, when, and which refusal comes first."""

import pytest
from msgspec.structs import replace

from domain.log.actors import GUEST, HOST, OPERATOR
from domain.room import commands as c
from domain.room.decide import decide
from domain.room.decider import step
from tests.domain.table import NOTHING, ONE_RED, Table, kinds, patch, refused, repeat_step

ROLL = c.RollReal((1, 1, 2, 2, 3, 5))
GIFT = c.Give("p1", "p2", "one_red")
NEW_RULES = c.ChangeSettings(patch(rules={"two_triples": True}))


def table_in(status, **settings):
    """Mei and Ming, who have both claimed their seats."""
    table = Table("Mei", "Ming", start=status != "lobby", **settings)
    table.do(c.ClaimSeat("p1"))
    table.do(c.ClaimSeat("p2"))
    if status == "finished":
        table.do(c.End())
    return table


@pytest.mark.parametrize(
    ("status", "commands"),
    [
        ("lobby", [ROLL, c.Void(), c.Skip(), c.Undo(1), GIFT, c.End(), c.Resume(), c.Rematch()]),
        ("playing", [c.Start(), c.Resume(), c.Rematch()]),
        ("finished", [c.Start(), ROLL, c.Void(), c.Skip(), c.End()]),
    ],
)
def test_a_command_at_the_wrong_time_is_refused(status, commands):
    table = table_in(status)
    for command in commands:
        with refused("wrong_status"):
            table.do(command)


@pytest.mark.parametrize(
    ("by", "code"), [(GUEST, "token_required"), ("p1", "forbidden"), (OPERATOR, "forbidden")]
)
def test_the_hosts_commands_are_refused_to_others_before_the_status_is_looked_at(by, code):
    table = table_in("lobby")
    for command in (
        NEW_RULES,
        c.Reorder(()),
        c.Start(),
        c.Undo(1),
        GIFT,
        c.End(),
        c.Resume(),
        c.Rematch(),
        c.DeleteRoom(),
    ):
        with refused(code):
            table.do(command, by)


def test_the_operator_can_replace_the_host_token_and_a_player_cannot():
    table = table_in("playing")
    old = table.room.host_token

    with refused("forbidden"):
        table.do(c.ReplaceHostToken(), "p1")
    assert kinds(table.do(c.ReplaceHostToken(), OPERATOR)) == ["HostTokenReplaced"]
    assert table.room.host_token != old


def test_a_guest_may_throw_for_anyone_but_may_not_skip_them():
    table = table_in("playing")

    assert table.do(ROLL, GUEST)[0].player == "p1"
    assert table.do(c.Void(), GUEST)[0].player == "p2"
    with refused("token_required"):
        table.do(c.Skip(), GUEST)


def test_own_seat_and_locked_make_the_code_watch_only():
    table = table_in("playing", who_rolls="own_seat", locked=True)

    for command in (ROLL, c.Void(), c.Join("Ana"), c.ClaimSeat("p1")):
        with refused("token_required"):
            table.do(command, GUEST)
    with refused("forbidden"):
        table.roll(NOTHING, by="p2", player="p1")
    assert table.do(ROLL, "p1")[0].player == "p1"
    assert table.do(ROLL, HOST)[0].player == "p2"


def test_the_status_is_checked_before_the_dice_mode_and_guards_come_last():
    table = table_in("lobby", dice_mode="online")
    with refused("wrong_status"):
        table.roll(NOTHING, player="p9", turn=1)
    table.do(c.Start())
    with refused("wrong_dice_mode"):
        table.roll(NOTHING, player="p2", turn=1)
    with refused("invalid_request"):
        table.roll_online(player="p9", turn=1)
    with refused("stale_turn"):
        table.roll_online(player="p2", turn=1)
    with refused("not_your_turn"):
        table.roll_online(player="p2", turn=table.room.turn.id)


def test_an_undos_guard_comes_last_too():
    table = table_in("playing")
    table.roll(ONE_RED)
    table.do(GIFT)

    with refused("prize_not_held"):
        table.do(c.Undo(1))


@pytest.mark.parametrize(("by", "limit"), [(GUEST, 45_000), ("p1", 45_000), (HOST, 50_000)])
def test_a_full_log_refuses_players_before_it_refuses_the_host(by, limit):
    room = table_in("playing").room

    assert decide(replace(room, version=limit - 1), ROLL, by)
    with refused("log_full"):
        decide(replace(room, version=limit), ROLL, by)


def test_a_full_log_never_refuses_ending_or_deleting():
    room = replace(table_in("playing").room, version=50_100)

    assert kinds(decide(room, c.End(), HOST)) == ["GameEnded"]
    assert decide(room, c.DeleteRoom(), HOST) == []


@pytest.mark.parametrize(
    "command", [ROLL, NEW_RULES, c.ChangeSettings(patch(stock={"top": 2})), c.Undo(1)]
)
def test_the_status_is_checked_before_the_logs_length(command):
    room = replace(table_in("finished").room, version=50_000)

    with refused("wrong_status"):
        decide(room, command, HOST)


LOCK = c.ChangeSettings(patch(locked=True))


@pytest.mark.parametrize(
    ("command", "by"),
    [(LOCK, HOST), (c.ReplaceHostToken(), HOST), (c.ReplaceHostToken(), OPERATOR)],
)
@pytest.mark.parametrize(("version", "revision"), [(49_999, 1), (50_000, 2)])
def test_a_full_room_can_still_be_secured_under_revision_2(command, by, version, revision):
    room = replace(table_in("playing").room, version=version)

    assert step(room, command, by, room.changed_at).state.revision == revision


def test_ending_a_full_room_needs_nothing_new():
    room = replace(table_in("playing").room, version=50_000)

    assert step(room, c.End(), HOST, room.changed_at).state.revision == 1


def test_the_reserve_is_only_for_securing_a_room_and_the_operators_outlasts_the_hosts():
    room = table_in("playing").room

    with refused("log_full"):
        decide(replace(room, version=50_000), c.ChangeSettings(patch(locked=True, title="x")), HOST)
    with refused("log_full"):
        decide(replace(room, version=50_400), c.ReplaceHostToken(), HOST)
    assert decide(replace(room, version=50_400), c.ReplaceHostToken(), OPERATOR)
    with refused("log_full"):
        decide(replace(room, version=50_600), c.ReplaceHostToken(), OPERATOR)


def test_a_room_holds_500_games_and_a_stored_one_with_more_is_still_sound():
    room = table_in("finished").room

    assert step(replace(room, game=499), c.Rematch(), HOST, room.changed_at).state.game == 500
    with refused("log_full", match="500 games"):
        step(replace(room, game=500), c.Rematch(), HOST, room.changed_at)
    assert repeat_step(replace(room, game=500), c.Rematch(), HOST, room.changed_at).records
