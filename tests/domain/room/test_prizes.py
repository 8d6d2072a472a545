"""Lower prizes, the contest for the top prize, and gifts."""

import pytest

from domain.room import commands as c
from domain.room import events as e
from domain.room.claims import standings
from tests.domain.table import NOTHING, ONE_RED, TWO_REDS, Table, kinds, only, refused


def test_a_lower_prize_is_won_on_the_spot():
    table = Table("Mei", "Ming")
    seq = table.room.version + 1

    assert table.roll("414256") == [
        e.RollRecorded(
            "p1", 1, (4, 1, 4, 2, 5, 6), "real", "two_reds", None, ("two_reds",), (), None
        ),
        e.PrizeAwarded("p1", "two_reds", 1, seq, "roll"),
        e.TurnChanged("p2", 1),
    ]
    assert table.room.left["two_reds"] == 15


def test_a_prize_that_has_run_out_is_missed_and_nothing_lower_is_given():
    table = Table("Mei", "Ming", stock={"two_reds": 1})

    roll, _turn = table.roll(TWO_REDS, TWO_REDS)

    assert (roll.won, roll.missed) == ((), ("two_reds",))
    assert table.won("p2") == {}


@pytest.mark.parametrize(
    ("stock", "won", "missed"),
    [
        ({}, ("four_of_a_kind", "two_reds"), ()),
        ({"two_reds": 0}, ("four_of_a_kind",), ("two_reds",)),
        ({"four_of_a_kind": 0}, ("two_reds",), ("four_of_a_kind",)),
    ],
)
def test_the_halves_of_a_combined_hand_are_won_independently(stock, won, missed):
    table = Table("Mei", stock=stock)

    roll = table.roll("222244")[0]

    assert (roll.won, roll.missed) == (won, missed)
    assert table.won("p1") == dict.fromkeys(won, 1)


def test_a_top_hand_takes_the_title_after_any_award_but_not_yet_the_top_prize():
    table = Table("Mei", "Ming")
    seq = table.room.version + 1

    assert table.roll("555554")[1:] == [
        e.PrizeAwarded("p1", "one_red", 1, seq, "roll"),
        e.ChampionChanged("p1", seq, None),
        e.TurnChanged("p2", 1),
    ]
    assert table.room.left["top"] == 1


def test_claims_rank_by_hand_then_tiebreak_then_who_threw_first():
    table = Table("Mei", "Ming", "Lola", "Ana")

    table.roll("444421", "444461", "444452", "222221")

    assert [(claim.player, why) for claim, why in standings(table.room.claims)] == [
        ("p4", None),
        ("p2", "hand"),
        ("p3", "order"),
        ("p1", "tiebreak"),
    ]


def test_a_claim_that_does_not_lead_leaves_the_title_alone():
    table = Table("Mei", "Ming")
    assert kinds(table.roll("444461", "444452")) == ["RollRecorded", "TurnChanged"]


def test_under_latest_a_worse_top_hand_gives_the_title_back():
    table = Table("Mei", "Ming", rules={"repeat_top": "latest"})
    table.roll("444455")
    first = table.room.last_throw.seq

    events = table.roll("444466", NOTHING, "444421")

    assert events[1] == e.ChampionChanged("p1", first, "p2")
    assert table.contenders == ["p1", "p2"]


def test_under_latest_an_equal_hand_loses_its_place_in_a_tie():
    table = Table("Mei", "Ming", rules={"repeat_top": "latest"})
    table.roll("444455", "444455", "444455")
    assert table.contenders == ["p2", "p1"]


@pytest.mark.parametrize(
    "later", ["444421", "444452", NOTHING], ids=["worse", "equal", "no top hand"]
)
def test_under_best_only_a_better_hand_replaces_a_claim(later):
    table = Table("Mei", rules={"repeat_top": "best"})
    table.roll("444461")
    claims = table.room.claims

    assert kinds(table.roll(later)) == ["RollRecorded", "TurnChanged"]
    assert table.room.claims == claims


@pytest.mark.parametrize("repeat_top", ["latest", "best"])
def test_a_champion_who_does_better_succeeds_themselves(repeat_top):
    table = Table("Mei", rules={"repeat_top": repeat_top})

    events = table.roll("444421", "444466")

    assert events[1] == e.ChampionChanged("p1", table.room.last_throw.seq, "p1")
    assert table.contenders == ["p1"]


def test_a_claim_stands_and_wins_after_its_player_leaves():
    table = Table("Mei", "Ming", stock=only(one_red=1))
    table.roll("444421")
    table.do(c.Leave("p1"))

    table.roll(ONE_RED)

    assert table.won("p1") == {"top": 1}


def test_a_gift_changes_what_is_held_and_not_what_was_won():
    table = Table("Mei", "Ming")
    table.roll(ONE_RED, NOTHING, ONE_RED)

    events = table.do(c.Give("p1", "p2", "one_red", 2, "For the baby"))

    assert events == [e.PrizeGiven("p1", "p2", "one_red", 2, "For the baby")]
    assert (table.won("p1"), table.holds("p1")) == ({"one_red": 2}, {})
    assert (table.won("p2"), table.holds("p2")) == ({}, {"one_red": 2})


def test_players_who_have_left_can_give_and_receive_after_the_game():
    table = Table("Mei", "Ming")
    table.roll(ONE_RED, NOTHING)
    for command in (c.Leave("p1"), c.Leave("p2"), c.End()):
        table.do(command)

    table.do(c.Give("p1", "p2", "one_red"))

    assert table.holds("p2") == {"one_red": 1}


def test_nobody_gives_more_than_they_hold():
    table = Table("Mei", "Ming", labels={"one_red": "Hopia"})
    table.roll(ONE_RED)

    with refused("prize_not_held", match="Mei holds 1 of “Hopia”"):
        table.do(c.Give("p1", "p2", "one_red", 2))


@pytest.mark.parametrize(
    ("gift", "pointer"),
    [
        (c.Give("p9", "p2", "one_red"), "/giver"),
        (c.Give("p1", "p9", "one_red"), "/receiver"),
        (c.Give("p1", "p1", "one_red"), "/receiver"),
        (c.Give("p1", "p2", "one_red", 0), "/count"),
        (c.Give("p1", "p2", "one_red", -1), "/count"),
    ],
)
def test_a_gift_that_makes_no_sense_is_refused_by_field(gift, pointer):
    table = Table("Mei", "Ming")
    table.roll(ONE_RED)

    with refused("invalid_request") as caught:
        table.do(gift)
    assert caught.value.pointer == pointer
