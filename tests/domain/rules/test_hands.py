"""Every throw, against counts and rankings written out from the rules."""

from collections import Counter
from itertools import combinations_with_replacement, groupby, product

import pytest
from msgspec.structs import replace

from domain.rules.dice import parse_dice
from domain.rules.hands import judge
from domain.rules.rulebook import hands_under
from domain.rules.switches import RULESETS

XIAMEN, PUA = RULESETS["xiamen"], RULESETS["pua_tiong_chiu"]
PLAIN_ORDER = ("four_reds", "five_of_a_kind", "five_reds", "six_of_a_kind")

# Lowest first: (hand, the prizes it wins at once) and its ways out of 46,656.
XIAMEN_WAYS = {
    ("nothing",): 14_300,
    ("one_red", "one_red"): 17_400,
    ("two_reds", "two_reds"): 9_300,
    ("four_of_a_kind", "four_of_a_kind"): 1_200,
    ("four_of_a_kind_one_red", "four_of_a_kind", "one_red"): 600,
    ("four_of_a_kind_two_reds", "four_of_a_kind", "two_reds"): 75,
    ("three_reds", "three_reds"): 2_500,
    ("straight", "straight"): 720,
    ("four_reds",): 360,
    ("five_of_a_kind",): 120,
    ("five_of_a_kind_one_red", "one_red"): 30,
    ("five_reds",): 30,
    ("six_of_a_kind",): 4,
    ("six_ones",): 1,
    ("six_reds",): 1,
    ("golden_flowers",): 15,
}
PUA_WAYS = {
    ("nothing",): 14_300,
    ("one_red", "one_red"): 17_400,
    ("two_reds", "two_reds"): 9_300,
    ("four_of_a_kind", "four_of_a_kind"): 1_875,
    ("three_reds", "three_reds"): 2_500,
    ("straight", "straight"): 720,
    ("four_reds",): 375,
    ("five_of_a_kind",): 120,
    ("five_of_a_kind_one_red",): 30,
    ("five_reds",): 30,
    ("six_of_a_kind",): 5,
    ("six_reds",): 1,
}

# Lowest first. Throws joined by = are tied.
XIAMEN_RANKING = """
    444421 444431=444422 444432 444451=444433 444461=444452 444462=444453 444463 444455
    444465 444466
    111112 111113 111115 111116 222221 222223 222225 222226 333331 333332 333335 333336
    555551 555552 555553 555556 666661 666662 666663 666665
    111114 222224 333334 555554 666664
    444441 444442 444443 444445 444446
    222222 333333 555555 666666
    111111 444444 444411
"""
PUA_RANKING = """
    444411 444421 444422 444431 444432 444433 444451 444452 444453 444455
    444461 444462 444463 444465 444466
    111112 111113 111115 111116 222221 222223 222225 222226 333331 333332 333335 333336
    555551 555552 555553 555556 666661 666662 666663 666665
    111114 222224 333334 555554 666664
    444441 444442 444443 444445 444446
    111111 222222 333333 555555 666666
    444444
"""


def ways(rules):
    judged = (judge(dice, rules) for dice in product(range(1, 7), repeat=6))
    return Counter((throw.hand, *throw.prizes) for throw in judged)


def rank(typed, rules):
    return judge(parse_dice(typed), rules).rank


def ranking(rules):
    throws = [judge(dice, rules) for dice in combinations_with_replacement(range(1, 7), 6)]
    top = sorted((throw for throw in throws if throw.rank is not None), key=lambda t: t.rank)
    return [{throw.dice for throw in tied} for _, tied in groupby(top, key=lambda t: t.rank)]


@pytest.mark.parametrize(
    ("ruleset", "due"), [("xiamen", XIAMEN_WAYS), ("pua_tiong_chiu", PUA_WAYS)]
)
def test_every_throw_and_the_rulebook_give_the_ways_in_the_rules(ruleset, due):
    rules = RULESETS[ruleset]
    listed = [((hand.id, *hand.prizes), hand.ways) for hand in hands_under(rules)]

    assert sum(due.values()) == 46_656
    assert ways(rules) == due
    assert listed == list(due.items())


@pytest.mark.parametrize(
    ("switch", "changes"),
    [
        (
            {"two_triples": True},
            {
                ("two_triples", "straight"): 300,
                ("three_reds", "three_reds"): 2_400,
                ("nothing",): 14_100,
            },
        ),
        (
            {"combined_prizes": False},
            {
                ("four_of_a_kind", "four_of_a_kind"): 1_875,
                ("four_of_a_kind_one_red", "four_of_a_kind", "one_red"): 0,
                ("four_of_a_kind_two_reds", "four_of_a_kind", "two_reds"): 0,
                ("five_of_a_kind_one_red", "one_red"): 0,
                ("five_of_a_kind_one_red",): 30,
            },
        ),
        (
            {"top_order": PLAIN_ORDER},
            {
                ("four_reds",): 375,
                ("five_of_a_kind", "one_red"): 30,
                ("six_of_a_kind",): 6,
                ("five_of_a_kind_one_red", "one_red"): 0,
                ("six_ones",): 0,
                ("six_reds",): 0,
                ("golden_flowers",): 0,
            },
        ),
    ],
    ids=["two_triples", "combined_prizes", "top_order"],
)
def test_a_switch_moves_only_its_own_throws(switch, changes):
    assert ways(replace(XIAMEN, **switch)) == Counter(XIAMEN_WAYS | changes)


@pytest.mark.parametrize(
    ("rules", "written"), [(XIAMEN, XIAMEN_RANKING), (PUA, PUA_RANKING)], ids=RULESETS
)
def test_the_51_top_throws_rank_as_the_rules_say(rules, written):
    due = [{tuple(sorted(map(int, dice))) for dice in tied.split("=")} for tied in written.split()]

    assert sum(map(len, due)) == 51
    assert ranking(rules) == due


@pytest.mark.parametrize("rules", [XIAMEN, PUA], ids=RULESETS)
def test_the_order_of_the_dice_never_changes_a_rank(rules):
    for dice in product((1, 4, 6), repeat=6):
        assert judge(dice, rules).rank == judge(tuple(sorted(dice)), rules).rank


@pytest.mark.parametrize(
    ("better", "worse", "switches"),
    [
        ("444466", "444416", {}),
        ("444455", "444461", {"four_reds_tiebreak": "sum"}),
        ("444461", "444455", {"four_reds_tiebreak": "highest_die"}),
        ("666661", "111116", {"five_of_a_kind_tiebreak": "face"}),
        ("111116", "666661", {"five_of_a_kind_tiebreak": "sixth_die"}),
        ("111114", "666665", {}),
        ("666665", "111114", {"top_order": PLAIN_ORDER}),
        ("444421", "444411", {"top_order": PLAIN_ORDER}),
        ("555555", "444444", {"top_order": PLAIN_ORDER}),
        ("444421", "666666", {"top_order": PLAIN_ORDER[::-1]}),
    ],
)
def test_house_rules_decide_which_top_throw_is_better(better, worse, switches):
    rules = replace(XIAMEN, **switches)
    assert rank(better, rules) > rank(worse, rules)


def test_by_the_sixth_die_alone_the_face_does_not_count():
    rules = replace(XIAMEN, five_of_a_kind_tiebreak="sixth_die")
    assert rank("666662", rules) == rank("111112", rules)
    assert rank("666664", rules) == rank("111114", rules)


@pytest.mark.parametrize(
    ("typed", "xiamen", "pua_tiong_chiu"),
    [
        ("555556", "five_of_a_kind", "five_of_a_kind"),
        ("222244", "four_of_a_kind_two_reds", "four_of_a_kind"),
        ("111123", "four_of_a_kind", "four_of_a_kind"),
        ("123456", "straight", "straight"),
        ("444222", "three_reds", "three_reds"),
        ("333222", "nothing", "nothing"),
        ("414144", "golden_flowers", "four_reds"),
        ("111111", "six_ones", "six_of_a_kind"),
    ],
)
def test_throws_that_are_easy_to_misread(typed, xiamen, pua_tiong_chiu):
    dice = parse_dice(typed)
    assert (judge(dice, XIAMEN).hand, judge(dice, PUA).hand) == (xiamen, pua_tiong_chiu)
