import math
import random
from itertools import product

import pytest

from domain.disputes.interventions import Attempt, RoomHistory
from domain.disputes.odds import Count, standing_out
from domain.disputes.review import HIGH_HANDS, TOP_HANDS, flagged, is_high, is_top
from domain.room import commands as c
from domain.rules.dice import parse_dice
from domain.rules.hands import judge
from domain.rules.switches import RULESETS
from tests.domain.disputes.simulation import false_alarms, simulated_table
from tests.domain.table import NOTHING, ONE_RED, STRAIGHT, TWO_REDS, Table


def history(table):
    return RoomHistory(record.entry for record in table.log)


def effects(table):
    return [(x.kind, x.player, x.effect) for x in history(table).interventions]


def test_each_change_is_judged_by_the_dice_that_took_its_place():
    table = Table("Mei", "Ming")
    table.roll(NOTHING, TWO_REDS, ONE_RED)
    for _ in range(3):
        table.undo()
    table.roll(ONE_RED, TWO_REDS[::-1])
    table.do(c.Correct(table.room.last_throw.seq, parse_dice(ONE_RED)))
    table.do(c.End())
    table.do(c.HandOut("p2", "straight"))

    assert effects(table) == [
        ("undo", "p1", "loss"),
        ("undo", "p2", "none"),
        ("undo", "p1", "gain"),
        ("correction", "p2", "loss"),
        ("hand_out", "p2", "gain"),
    ]


def test_a_throw_that_is_typed_three_times_is_one_gain_and_an_undone_skip_is_none():
    table = Table("Mei", "Ming")
    for dice in (NOTHING, ONE_RED):
        table.roll(dice)
        table.undo()
    table.roll(STRAIGHT)
    table.do(c.Skip())
    table.undo()
    table.roll(STRAIGHT)

    assert [(x.player, x.improved) for x in history(table).attempts] == [
        ("p1", True),
        ("p2", False),
    ]
    assert effects(table)[-1] == ("undo", "p2", "none")


def test_an_undone_skip_hides_no_later_gain():
    table = Table("Mei", "Ming")
    table.do(c.Skip())
    for dice in (NOTHING, STRAIGHT):
        table.undo()
        table.roll(dice)

    assert [x.improved for x in history(table).attempts] == [True]
    assert effects(table) == [("undo", "p1", "none"), ("undo", "p1", "gain")]


def test_a_hand_out_that_a_resume_took_back_is_no_gain():
    table, hand_out = Table("Mei", "Ming"), c.HandOut("p2", "straight", 2)
    for command in (c.End(), hand_out, c.Resume(), c.End(), hand_out):
        table.do(command)

    assert effects(table) == [("hand_out", "p2", "none"), ("hand_out", "p2", "gain")]


def test_a_throw_in_the_next_game_replaces_nothing():
    table = Table("Mei")
    table.roll(NOTHING)
    table.undo()
    for command in (c.End(), c.Rematch(), c.Start()):
        table.do(command)
    table.roll(STRAIGHT)

    assert effects(table) == [("undo", "p1", "none")]


def test_the_shares_of_hands_are_those_of_the_rules():
    every = [judge(dice, RULESETS["xiamen"]) for dice in product(range(1, 7), repeat=6)]
    high = [x.dice for x in every if x.hand not in ("nothing", "one_red", "two_reds")]
    top = [x.dice for x in every if x.rank]

    assert [x.dice for x in every if is_high(x.dice)] == high
    assert [x.dice for x in every if is_top(x.dice)] == top
    assert (len(high) / len(every), len(top) / len(every)) == (HIGH_HANDS, TOP_HANDS)


def test_the_odds_allow_only_for_counts_that_could_have_been_as_unlikely():
    counts = {seat: Count(6 * (seat == 0), 6, 0.1) for seat in range(10)}
    counts |= {f"few typos {seat}": Count(0, 2, 0.1) for seat in range(2000)}

    [(key, odds)] = standing_out(counts, 0.02).items()

    assert key == 0
    assert odds == pytest.approx((1e-6, 1e-5))


def test_a_lone_player_or_a_huge_count_breaks_no_sum():
    assert standing_out({"alone": Count(9, 9, 1.0)}, 0.02) == {}
    [odds] = standing_out({"rigged": Count(9000, 9000, 1 / 6)}, 0.02).values()
    assert math.isclose(odds.anywhere, 0)


def test_real_dice_that_are_too_good_are_flagged_and_online_ones_are_not():
    rooms = [simulated_table(random.Random(n), typos=0) for n in range(12)]
    for room, is_real in ((rooms[3], True), (rooms[4], False)):
        room.attempts += [Attempt("p2", (1,), (4, 4, 4, 4, 1, 2), (1,), is_real)] * 6

    [(seat, findings)] = flagged(rooms).items()

    assert seat == (rooms[3], "p2")
    assert "top_hands" in [finding.measure for finding in findings]


def test_few_honest_banquets_have_anyone_flagged():
    """`python -m tests.domain.disputes.simulation` runs many more, and of 200 tables."""
    assert false_alarms(tables=12, banquets=100) <= 5


def test_few_honest_banquets_have_anyone_flagged_in_any_tables_own_review():
    chance = random.Random(0)
    banquets = [[simulated_table(chance) for _ in range(12)] for _ in range(60)]

    def with_a_flag(others):
        return sum(any(flagged([room], others) for room in rooms) for rooms in banquets)

    assert with_a_flag(others=11) <= 3 < with_a_flag(others=0)


@pytest.mark.parametrize("seed", range(5))
def test_one_guest_in_120_is_found_whose_scorer_improved_six_throws(seed):
    chance = random.Random(seed)
    rooms = [simulated_table(chance, favoured="p7" if n == 4 else None) for n in range(12)]

    assert next(iter(flagged(rooms))) == (rooms[4], "p7")


def test_a_free_void_hides_no_gain_and_a_new_name_moves_no_blame():
    table = Table("Mei", "Ming", rules={"void_penalty": "none"})
    table.do(c.AddHelper("cohost", "Ann"))
    table.roll(NOTHING)
    table.do(c.Undo(table.room.last_throw.seq), "h1")
    table.do(c.Void())
    table.undo()
    table.do(c.Void())
    table.roll(TWO_REDS)
    table.do(c.RenameHelper("h1", "Bob"), "h1")

    found = history(table)

    assert [x.improved for x in found.attempts] == [True]
    assert [(x.effect, x.label) for x in found.interventions] == [("gain", "Ann"), ("none", None)]
