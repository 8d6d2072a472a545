"""Helpers, refs and groups, and players who come back. Who may do what: tests/api/v1."""

import pytest

from domain.log.actors import GUEST, OPERATOR
from domain.log.holders import HelperRemoved
from domain.room import commands as c
from domain.room import events as e
from domain.room.commands import Newcomer
from tests.domain.table import NOTHING, ONE_RED, Table, kinds, refused


@pytest.fixture
def table():
    """h1 and h2 are cohosts. h3 is h1's scorer, and h4 is the host's."""
    table = Table("Mei", "Ming")
    for role, by in (("cohost", "host"), ("cohost", "host"), ("scorer", "h1"), ("scorer", "host")):
        table.do(c.AddHelper(role), by)
    return table


def helpers(table):
    return [helper.id for helper in table.room.helpers]


def test_removing_a_cohost_removes_the_scorers_that_they_added_and_ids_are_not_reused(table):
    assert table.do(c.RemoveHelper("h1")) == [HelperRemoved("h1"), HelperRemoved("h3")]

    table.do(c.AddHelper("scorer"))

    assert helpers(table) == ["h2", "h4", "h5"]
    with refused("token_invalid"):
        table.roll(NOTHING, by="h3")
    with refused("helper_not_found"):
        table.do(c.RemoveHelper("h1"))


@pytest.mark.parametrize(("by", "helper"), [("h1", "h2"), ("h3", "h4"), ("h3", "h1")])
def test_a_helper_cannot_remove_a_peer_or_anyone_above(table, by, helper):
    with refused("forbidden"):
        table.do(c.RemoveHelper(helper), by)


def test_a_new_host_token_revokes_the_helpers_unless_they_are_kept(table):
    table.do(c.ReplaceHostToken(keep_helpers=True))
    assert len(helpers(table)) == 4

    table.do(c.ReplaceHostToken(), OPERATOR)
    assert helpers(table) == []


def test_a_room_has_up_to_20_helpers(table):
    for _ in range(16):
        table.do(c.AddHelper("scorer"))

    with refused("room_full"):
        table.do(c.AddHelper("scorer"))


def test_a_scorers_join_issues_no_token_and_a_cohosts_can(table):
    assert kinds(table.do(c.Join("Ana", claim=True), "h3")) == ["PlayerJoined"]
    assert kinds(table.do(c.Join("Ben", claim=True), "h1")) == ["PlayerJoined", "SeatClaimed"]


def test_namesakes_can_sit_together_only_while_both_have_a_ref():
    table = Table(Newcomer("陈伟", "001"), Newcomer("陈伟", "002", "财务部"), "Mei")

    for command in (
        c.Join("陈伟"),
        c.Join("mei", ref="003"),
        c.Join("陈\u200d伟"),
        c.ChangePlayer("p2", ref=None),
    ):
        with refused("name_taken"):
            table.do(command)
    assert table.room.revision == 2


def test_a_ref_is_unique_even_among_leavers():
    table = Table(Newcomer("Mei", "001"), "Ming")
    table.roll(NOTHING)
    table.do(c.Leave("p1"))

    for command in (c.Join("Ana", ref="001"), c.ChangePlayer("p2", ref="001")):
        with refused("ref_taken") as caught:
            table.do(command)
        assert caught.value.player == "p1"


def test_a_player_keeps_their_ref_and_group_through_a_rename_and_a_rematch():
    table = Table(Newcomer("Mei", "001", "Sales"))
    table.do(c.ClaimSeat("p1"), GUEST)

    for command, by in (
        (c.ChangePlayer("p1", "May"), "p1"),
        (c.End(), "host"),
        (c.Rematch(), "host"),
    ):
        table.do(command, by)

    assert table.room.player("p1").changed() == e.PlayerChanged(
        "p1", "May", "active", "001", "Sales"
    )


def test_a_leaver_comes_back_unclaimed_with_their_prizes_and_claim():
    table = Table("Mei")
    table.do(c.ClaimSeat("p1"))
    table.roll(ONE_RED, "444421")
    table.do(c.Leave("p1"))

    assert table.do(c.Return("p1")) == [e.PlayerReturned("p1"), e.TurnChanged("p1", 3)]
    assert (table.holds("p1"), table.contenders, table.room.player("p1").token) == (
        {"one_red": 1},
        ["p1"],
        None,
    )
    assert table.do(c.Return("p1")) == []


@pytest.mark.parametrize("name", ["MEI", "Me\u00adi"])
def test_a_leaver_cannot_come_back_to_a_name_that_has_been_taken(name):
    table = Table("Mei", "Ming")
    table.roll(NOTHING)
    table.do(c.Leave("p1"))
    table.do(c.Join(name))

    with refused("name_taken"):
        table.do(c.Return("p1"))


def test_a_helper_is_named_by_the_host_or_a_cohost_and_keeps_their_token(table):
    token = table.room.helper("h4").token

    assert kinds(table.do(c.RenameHelper("h4", "小王"), "h1")) == ["HelperRenamed"]

    assert (table.room.helper("h4").label, table.room.helper("h4").token) == ("小王", token)
    assert table.do(c.RenameHelper("h4", "小王")) == []
    for helper, by in (("h4", "h4"), ("h2", "h1")):
        with refused("forbidden"):
            table.do(c.RenameHelper(helper, "Someone else"), by)
    with refused("helper_not_found"):
        table.do(c.RenameHelper("h9", None))
