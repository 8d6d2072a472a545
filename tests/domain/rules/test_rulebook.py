from hypothesis import given, settings
from msgspec import to_builtins

from domain.rules.hands import judge
from domain.rules.rulebook import hands_under
from domain.rules.switches import RULESETS, Rules
from tests.domain.strategies import house_rules, repeatable


@settings(repeatable, max_examples=40)
@given(house_rules())
def test_under_any_house_rules_each_example_is_its_hand_and_the_ways_add_up(switches):
    rules = Rules(**switches)
    hands = hands_under(rules)

    assert sum(hand.ways for hand in hands) == 46_656
    assert tuple(hand.id for hand in hands if hand.top) == rules.top_order
    for hand in hands:
        example = judge(hand.example, rules)
        assert (example.hand, example.prizes) == (hand.id, hand.prizes)


def test_the_rulesets_preset_the_switches_in_the_rules():
    common = {"five_of_a_kind_tiebreak": "face", "two_triples": False, "until_champion": False}
    shared = ("four_reds", "five_of_a_kind", "five_of_a_kind_one_red", "five_reds", "six_of_a_kind")

    assert to_builtins(RULESETS["xiamen"]) == common | {
        "combined_prizes": True,
        "top_order": (*shared, "six_ones", "six_reds", "golden_flowers"),
        "four_reds_tiebreak": "sum",
        "repeat_top": "latest",
        "sweeps": (),
    }
    assert to_builtins(RULESETS["pua_tiong_chiu"]) == common | {
        "combined_prizes": False,
        "top_order": (*shared, "six_reds"),
        "four_reds_tiebreak": "highest_die",
        "repeat_top": "best",
        "sweeps": ("six_reds",),
    }


def test_an_example_shows_a_red_one_only_where_its_hand_needs_it():
    hands = hands_under(RULESETS["xiamen"])
    with_ones = [hand.id for hand in hands if 1 in hand.example and hand.top]
    assert with_ones == ["six_ones", "golden_flowers"]
