import pytest

from domain.log.actors import GUEST
from domain.room import commands as c
from domain.room import events as e
from tests.domain.table import NOTHING, Table, kinds, refused


@pytest.fixture
def table():
    return Table("Mei", "Ming", "Lola")


def away(player):
    return c.ChangePlayer(player, status="away")


def back(player):
    return c.ChangePlayer(player, status="active")


def test_turns_go_round_the_seats_and_the_round_rises_after_the_last(table):
    assert table.turn == ("p1", 1)
    assert [table.roll(NOTHING)[-1] for _ in range(4)] == [
        e.TurnChanged("p2", 1),
        e.TurnChanged("p3", 1),
        e.TurnChanged("p1", 2),
        e.TurnChanged("p2", 2),
    ]


def test_a_player_alone_gets_a_new_turn_each_round():
    table = Table("Mei")

    assert table.roll(NOTHING)[-1] == e.TurnChanged("p1", 2)
    assert table.room.turn.id == table.room.version


@pytest.mark.parametrize("going", [away("p3"), c.Leave("p3")])
def test_the_turn_passes_over_a_player_who_has_gone(table, going):
    table.roll(NOTHING, NOTHING, NOTHING)
    table.do(going)

    table.roll(NOTHING, NOTHING)

    assert table.turn == ("p1", 3)


@pytest.mark.parametrize(
    "command",
    [
        c.Join("Ana"),
        c.Leave("p1"),
        away("p3"),
        c.Reorder(("p3", "p1", "p2")),
        c.ChangePlayer("p2", "M"),
    ],
)
def test_changes_of_seats_never_move_the_turn(table, command):
    table.roll(NOTHING)
    turn = table.room.turn

    assert len(table.do(command)) == 1
    assert table.room.turn == turn


def test_a_latecomer_takes_the_last_seat_and_throws_in_this_round(table):
    table.roll(NOTHING, NOTHING)
    table.do(c.Join("Ana"))

    table.roll(NOTHING)

    assert table.turn == ("p4", 1)


def test_after_a_reorder_the_turn_goes_on_by_the_new_seats(table):
    table.do(c.Reorder(("p3", "p2", "p1")))
    table.roll(NOTHING)
    assert table.turn == ("p3", 2)


@pytest.mark.parametrize("go", [away, c.Leave])
@pytest.mark.parametrize(("throws", "holder", "then"), [(0, "p1", ("p2", 1)), (2, "p3", ("p1", 2))])
def test_the_turn_passes_to_the_next_seat_when_its_holder_goes(table, go, throws, holder, then):
    for _ in range(throws):
        table.roll(NOTHING)

    assert table.do(go(holder))[1:] == [e.TurnChanged(*then)]


@pytest.mark.parametrize(("arrival", "player"), [(back("p1"), "p1"), (c.Join("Ana"), "p2")])
def test_with_nobody_active_the_first_to_arrive_gets_the_turn_in_the_same_round(arrival, player):
    table = Table("Mei")
    table.roll(NOTHING)
    assert table.do(away("p1"))[1:] == [e.TurnChanged(None, 2)]
    assert table.turn is None
    with refused("no_players"):
        table.roll(NOTHING)

    assert table.do(arrival)[1:] == [e.TurnChanged(player, 2)]


def test_a_guest_who_joins_an_empty_table_gets_the_seat_and_then_the_turn():
    table = Table("Mei")
    table.do(c.Leave("p1"))

    assert kinds(table.do(c.Join("Ana"), GUEST)) == ["PlayerJoined", "SeatClaimed", "TurnChanged"]


def test_a_void_loses_the_turn_and_counts_as_a_throw(table):
    events = table.do(c.Void("Under the sofa"))

    assert events == [e.ThrowVoided("p1", 1, "Under the sofa"), e.TurnChanged("p2", 1)]
    assert table.room.player("p1").throws == 1


def test_a_skip_passes_the_turn_and_is_no_throw(table):
    assert table.do(c.Skip()) == [e.TurnSkipped("p1", 1), e.TurnChanged("p2", 1)]
    assert table.room.player("p1").throws == 0


def test_two_taps_on_one_turn_make_one_roll_even_for_a_player_alone():
    table = Table("Mei")
    turn = table.room.turn.id
    table.roll(NOTHING, turn=turn)

    with refused("stale_turn"):
        table.roll(NOTHING, turn=turn)


def test_a_throw_for_another_player_is_refused_by_naming_whose_turn_it_is(table):
    with refused("not_your_turn", match="Mei"):
        table.roll(NOTHING, player="p2")


def test_a_seat_throws_as_itself_unless_it_names_the_player(table):
    table.do(c.ClaimSeat("p2"))

    with refused("not_your_turn"):
        table.roll(NOTHING, by="p2")
    assert table.roll(NOTHING, by="p2", player="p1")[0].player == "p1"
