import pytest

from domain.log.actors import GUEST, HOST
from domain.room import commands as c
from domain.room import events as e
from tests.domain.table import NOTHING, ONE_RED, Table, kinds, refused


@pytest.fixture
def table():
    return Table("Mei", "Ming", "Lola")


@pytest.mark.parametrize(
    ("by", "claim", "claimed"),
    [
        (GUEST, None, True),
        (HOST, None, False),
        ("p1", None, False),
        (GUEST, False, False),
        (HOST, True, True),
    ],
)
def test_joining_claims_the_seat_by_default_only_without_a_token(table, by, claim, claimed):
    table.do(c.ClaimSeat("p1"))

    events = table.do(c.Join("Ana", claim), by)

    assert events == [e.PlayerJoined("p4", "Ana", "active")] + [e.SeatClaimed("p4")] * claimed


def test_anyone_may_join_before_or_after_the_game_without_starting_a_turn(table):
    table.do(c.End())
    assert kinds(table.do(c.Join("Ana"))) == ["PlayerJoined"]
    table.do(c.Rematch())
    assert kinds(table.do(c.Join("Ben"))) == ["PlayerJoined"]


@pytest.mark.parametrize("command", [c.Join("ＭＥＩ"), c.ChangePlayer("p2", "mei")])
def test_a_taken_name_is_refused_with_the_seat_that_has_it(table, command):
    with refused("name_taken") as caught:
        table.do(command)
    assert caught.value.player == "p1"


def test_a_room_cannot_open_with_one_name_twice():
    with refused("name_taken", match="Mei is on the list twice") as caught:
        Table("Mei", "mei")
    assert caught.value.pointer == "/players/1"


def test_a_player_may_respell_their_own_name(table):
    assert table.do(c.ChangePlayer("p1", "MEI")) == [e.PlayerChanged("p1", "MEI", "active")]


def test_a_leavers_name_is_free_again_but_their_id_is_not(table):
    table.roll(NOTHING)
    table.do(c.Leave("p1"))
    table.do(c.Leave("p3"))

    table.do(c.Join("Mei"))

    assert table.seats == ["p1", "p2", "p4"]


@pytest.mark.parametrize("throw", [c.RollReal((1, 1, 2, 2, 3, 5)), c.Void(), c.Skip()])
def test_a_leaver_stays_listed_only_while_something_of_theirs_stands(table, throw):
    table.do(throw)
    table.do(throw)
    table.undo()

    table.do(c.Leave("p1"))
    table.do(c.Leave("p2"))

    assert [(p.id, p.status) for p in table.room.players] == [("p1", "left"), ("p3", "active")]


def test_a_leaver_who_only_received_a_gift_stays_listed(table):
    table.roll(ONE_RED)
    table.do(c.Give("p1", "p3", "one_red"))

    table.do(c.Leave("p3"))

    assert table.holds("p3") == {"one_red": 1}


def test_leavers_keep_their_place_through_a_reorder(table):
    table.roll(NOTHING, NOTHING)
    table.do(c.Leave("p2"))

    table.do(c.Reorder(("p3", "p1")))

    assert table.seats == ["p3", "p2", "p1"]


@pytest.mark.parametrize("order", ["p1 p2", "p1 p2 p2", "p1 p2 p3 p3", "p1 p2 p3 p4", ""])
def test_a_reorder_must_list_everyone_once(table, order):
    with refused("invalid_request") as caught:
        table.do(c.Reorder(tuple(order.split())))
    assert caught.value.pointer == "/players"


def test_a_lost_phones_seat_can_be_released_and_claimed_with_a_new_token(table):
    table.do(c.ClaimSeat("p1"), GUEST)
    lost = table.room.player("p1").token
    with refused("seat_claimed"):
        table.do(c.ClaimSeat("p1"), GUEST)

    assert table.do(c.ReleaseSeat("p1")) == [e.SeatReleased("p1")]
    assert table.do(c.ClaimSeat("p1"), GUEST) == [e.SeatClaimed("p1")]
    assert table.room.player("p1").token not in (None, lost)


@pytest.mark.parametrize("revoking", [c.Leave("p1"), c.ReleaseSeat("p1")])
def test_leaving_or_releasing_revokes_the_seats_token(table, revoking):
    table.do(c.ClaimSeat("p1"))
    table.roll(NOTHING)

    table.do(revoking, by="p1")

    with refused("token_invalid"):
        table.do(c.Join("Ana"), by="p1")


@pytest.mark.parametrize("command", [c.ChangePlayer, c.Leave, c.ClaimSeat, c.ReleaseSeat])
@pytest.mark.parametrize("player", ["p1", "p9"], ids=["left", "unknown"])
def test_a_seat_that_nobody_sits_in_is_not_found(table, command, player):
    table.roll(NOTHING)
    table.do(c.Leave("p1"))

    with refused("player_not_found"):
        table.do(command(player))


@pytest.mark.parametrize(
    "command",
    [
        c.ChangePlayer("p1"),
        c.ChangePlayer("p1", "Mei", "active"),
        c.ReleaseSeat("p1"),
        c.Reorder(("p1", "p2", "p3")),
    ],
)
def test_a_change_that_changes_nothing_appends_nothing(table, command):
    assert table.do(command) == []


def test_a_room_lists_at_most_100_players_leavers_included():
    names = [f"Cousin {number}" for number in range(101)]
    table = Table(*names[:100])
    table.roll(NOTHING)
    table.do(c.Leave("p1"))

    with refused("room_full"):
        table.do(c.Join("Ana"))
    with refused("room_full"):
        Table(*names)
    table.do(c.Leave("p2"))
    assert table.do(c.Join("Ana"))[0].player == "p101"


def test_a_room_that_is_full_of_leavers_says_so_and_has_seats_in_its_next_game():
    table = Table(*map(str, range(100)))
    for player in table.seats:
        table.roll(NOTHING)
        table.do(c.Leave(player))

    with refused("room_full", match="includes the 100 who played and left"):
        table.do(c.Join("Mei"))
    table.do(c.End())
    table.do(c.Rematch())
    assert kinds(table.do(c.Join("Mei"))) == ["PlayerJoined"]
