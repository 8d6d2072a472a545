import json

import pytest
from msgspec.structs import replace

from api.cli.disputes.other_rules import read_rules
from domain.room import commands as c
from domain.rules.switches import RULESETS
from tests.domain.table import NOTHING, ONE_RED, Table, only
from tests.exports import RELEASED, export_of, invoke


def replay(table, *options):
    return invoke("replay", "-", *options, stdin=export_of(table))


def supposed(table, *options):
    [game] = json.loads(replay(table, "--json", *options).stdout)["games"]
    game["changes"] = {(x["player"], x["prize"]): x["count"] for x in game["changes"]}
    return game


@pytest.fixture
def table():
    """Mei spoils her own best hand, and Ming takes the top prize."""
    table = Table("Mei", "Ming", stock=only(one_red=1, four_of_a_kind=1))
    table.roll("555552", "444465", "444423", NOTHING, "222241")
    return table


def test_it_says_who_gains_and_loses_what(table):
    told = replay(table, "--rule", "repeat_top=best").stdout

    assert "Suppose Xiamen Bobing (the top hand that counts: a player's best)." in told
    assert "would have ended after the throw at seq 16, with the table cleared." in told
    assert "Mei 1 × Top Prize - Ming - 1 × Top Prize" in " ".join(told.split())


def test_a_game_that_a_departure_ended_stays_ended_when_that_player_comes_back():
    table = Table("Mei", "Ming", stock=only(one_red=1), rules={"closing": "until_unbeaten"})
    table.roll(NOTHING, ONE_RED, "444465")
    table.do(c.Leave("p2"))
    table.do(c.Return("p2"))

    assert supposed(table, "--rule", "two_triples=true")["changes"] == {}


def test_it_says_where_the_game_would_have_gone_on(table):
    told = replay(table, "--ruleset", "pua_tiong_chiu").stdout

    assert "would have gone on, with 1 lower prize left" in told
    assert supposed(table, "--ruleset", "pua_tiong_chiu")["changes"] == {
        ("p1", "one_red"): -1,
        ("p2", "top"): -1,
    }


def test_none_empties_a_list_lifts_a_limit_and_is_otherwise_a_choice():
    base = replace(RULESETS["pua_tiong_chiu"], max_rounds=3)

    rules = read_rules(base, ["sweeps=none", "max_rounds=none", "void_penalty=none"])

    assert (rules.sweeps, rules.max_rounds, rules.void_penalty) == ((), None, "none")


@pytest.mark.parametrize(
    ("rule", "ended", "last"),
    [("sweeps=[five_of_a_kind]", "sweep", 6), (" Max-Rounds = 1", "rounds", 9)],
)
def test_it_says_where_the_game_would_have_ended(table, rule, ended, last):
    game = supposed(table, "--rule", rule)

    assert (game["ended"], game["last_throw_seq"], game["unthrown"][-1]) == (ended, last, 16)


def test_it_goes_by_corrected_dice_and_leaves_out_undone_throws_gifts_and_hand_outs():
    table = Table("Mei", "Ming", stock=only(one_red=3, straight=1))
    table.roll(NOTHING, ONE_RED, "222555")
    table.undo()
    table.do(c.Correct(6, (3, 3, 3, 6, 6, 6)))
    for command in (c.End(), c.Give("p2", "p1", "one_red"), c.HandOut("p2", "one_red")):
        table.do(command)

    assert supposed(table, "--rule", "two_triples=true")["changes"] == {("p1", "straight"): 1}


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("repeat_tops=best", "Did you mean repeat_top"),
        ("closing", "KEY=VALUE"),
        ("repeat_top=first", "'first' - at `repeat_top`"),
        ("max_rounds=0", "max_rounds"),
        ("top_order=six_reds", "must also list"),
    ],
)
def test_a_bad_rule_is_named(table, rule, words):
    result = replay(table, "--rule", rule)

    assert result.exit_code == 2
    assert words in result.stderr


@pytest.mark.parametrize(("rule", "words"), [("foo=1", "不符合"), ("max_rounds=0", "无法进行")])
def test_a_wrong_rule_is_explained_in_the_chosen_language(rule, words):
    result = invoke("replay", RELEASED / "tan-family.jsonl", "--rule", rule, "--lang", "zh-Hans")

    assert (result.exit_code, words in result.stderr) == (2, True)
