"""The forecast is held to figures that are worked out in slower and simpler ways."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product

import pytest

from domain.forecast.clearing import clearing
from domain.forecast.odds import odds_under
from domain.forecast.outlook import Outlook, outlook
from domain.forecast.position import position_of
from domain.room import commands as c
from domain.rules.dice import parse_dice
from domain.rules.hands import judge
from domain.rules.prizes import LOWER_PRIZES
from domain.rules.switches import RULESETS, TOP_HANDS
from tests.domain.table import NOTHING, ONE_RED, Table, only

XIAMEN = RULESETS["xiamen"]
TOP_HAND = 561 / 6**6
HUNDRED = [f"Player {n}" for n in range(100)]
THIRTY = HUNDRED[:30]


def forecast(table):
    return outlook(position_of(table.room))


@cache
def ways(attribute):
    """How many of all the throws have each value of `prizes` or `rank`."""
    throws = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=6))
    counts = Counter()
    for dice, orders in throws.items():
        counts[getattr(judge(dice, XIAMEN), attribute)] += orders
    return counts


def beats(rank):
    return sum(n for other, n in ways("rank").items() if other and other > rank) / 6**6


@pytest.mark.parametrize("counts", [(1, 0, 1, 0, 0), (9, 0, 1, 0, 0), (5, 3, 1, 1, 1)])
def test_clearing_agrees_with_following_every_stock_throw_by_throw(counts):
    stocks, expected = {counts: 1.0}, [0.0]
    for _ in range(100):
        after = defaultdict(float)
        for (stock, chance), (won, n) in product(stocks.items(), ways("prizes").items()):
            left = (max(x - (p in won), 0) for x, p in zip(stock, LOWER_PRIZES, strict=True))
            after[tuple(left)] += chance * n / 6**6
        stocks = after
        expected.append(stocks.get((0,) * 5, 0.0))

    curve = clearing(
        dict(zip(LOWER_PRIZES, counts, strict=True)), odds_under(XIAMEN).without_sweeps
    )

    assert curve.between(0, 101) == pytest.approx(expected, abs=0.001)


def test_the_usual_game_takes_220_throws_and_one_in_ten_has_no_champion():
    assert forecast(Table("Mei")) == Outlook(220.4, 209, 317, 0.0976, None)


def test_a_lobby_is_forecast_as_if_it_started_now_and_an_empty_one_for_one_player():
    rules = {"closing": "one_more_round", "max_rounds": 200}

    assert forecast(Table(*THIRTY, start=False, rules=rules)) == forecast(
        Table(*THIRTY, rules=rules)
    )
    assert forecast(Table(start=False, rules=rules)) == forecast(Table("Mei", rules=rules))
    assert forecast(Table("Mei", start=False, stock=only())) == Outlook(0, 0, 0, 1, None)


def test_if_everyone_is_away_they_are_expected_back():
    table = Table("Mei", "Ming", stock=only(), rules={"max_rounds": 3})
    table.do(c.ChangePlayer("p2", status="away"))
    assert forecast(table).mean == 3

    table.do(c.ChangePlayer("p1", status="away"))
    assert forecast(table).mean == 6


@pytest.mark.parametrize("ending", [{"stock": only(one_red=1)}, {"rules": {"max_rounds": 1}}])
def test_a_finished_game_has_nothing_left_until_it_is_resumed_for_a_champion(ending):
    table = Table("Mei", **ending)
    table.roll(ONE_RED)
    assert forecast(table) == Outlook(0, 0, 0, 1, None)

    table.do(c.Resume())
    assert forecast(table) == Outlook(round(1 / TOP_HAND, 1), 58, 191, 0, None)


@pytest.mark.parametrize("dice", ["444412", "555556", "444444", "444411"])
def test_the_chance_of_beating_the_champion_is_exact(dice):
    table = Table("Mei", "Ming")
    table.roll(dice)

    assert forecast(table).beats_champion == beats(judge(parse_dice(dice), XIAMEN).rank)
    assert forecast(table).no_champion == 0


@cache
def unbeaten_for(rank, owed):
    """The mean length of a closing at a table of 100, with so many turns owed."""
    if not owed:
        return 0
    higher = [(other, n) for other, n in ways("rank").items() if other and other > rank]
    restarts = sum(n / 6**6 * unbeaten_for(other, 99) for other, n in higher)
    return 1 + restarts + (1 - beats(rank)) * unbeaten_for(rank, owed - 1)


def test_until_unbeaten_restarts_as_often_as_each_champion_is_beaten():
    ranks = sorted(filter(None, ways("rank")), reverse=True)
    closing = sum(ways("rank")[rank] / 561 * unbeaten_for(rank, 99) for rank in ranks)
    table = Table(*HUNDRED, stock=only(), rules={"closing": "until_unbeaten"})
    assert forecast(table).mean == pytest.approx(1 / TOP_HAND + closing, rel=0.005)

    table.roll("444412", *[NOTHING] * 20)
    assert forecast(table).mean == pytest.approx(unbeaten_for(ranks[-1], 79), rel=0.005)


def test_a_champion_who_may_spoil_their_claim_is_easier_to_beat():
    def closing(repeat_top, status="active"):
        rules = {"closing": "until_unbeaten", "repeat_top": repeat_top}
        table, plain = (Table(*HUNDRED, stock=only(straight=8), rules=x) for x in (rules, {}))
        for each in (table, plain):
            each.roll("444411")
            each.do(c.ChangePlayer("p1", status=status))
        return forecast(table).mean - forecast(plain).mean

    assert closing("best") == pytest.approx(99, abs=0.11)
    assert closing("latest", "away") == pytest.approx(99, abs=0.11)
    assert closing("latest") > 99.3


def test_the_longest_games_get_sensible_figures():
    most = dict.fromkeys(LOWER_PRIZES, 500)

    prizes = forecast(Table(*HUNDRED, stock=most, rules={"closing": "until_unbeaten"}))
    rounds = forecast(Table(*HUNDRED, stock=only(), rules={"max_rounds": 1000}))
    swept = forecast(Table(*HUNDRED, stock=most, rules={"sweeps": TOP_HANDS}))

    assert prizes.mean == pytest.approx(500 * 6**6 / 720 + 99, rel=0.001)
    assert prizes.p50 < prizes.mean < prizes.p90
    assert rounds == Outlook(100_000, 100_000, 100_000, 0, None)
    assert swept == Outlook(round(1 / TOP_HAND, 1), 58, 191, 0, None)
