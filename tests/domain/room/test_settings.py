import pytest
from msgspec.structs import replace

from domain.room import commands as c
from domain.room import events as e
from domain.room.decide.setup import open_room
from domain.room.settings import Stock
from domain.rules.switches import PLAIN_TOP_HANDS, RULESETS
from tests.domain.table import NOTHING, ONE_RED, Table, kinds, only, refused


def test_a_room_opened_with_nothing_said_has_the_default_settings():
    (opened,) = open_room(c.OpenRoom("id", "0" * 64))

    settings = opened.settings
    assert list(settings.counts.values()) == [32, 16, 8, 4, 2, 1]
    assert (settings.ruleset, settings.dice_mode) == ("xiamen", "online")
    assert (settings.who_rolls, settings.locked, settings.title) == ("anyone", False, None)


def test_opening_goes_on_with_its_joins_and_its_start():
    opening = c.OpenRoom("id", "0" * 64, players=("Mei", "阿明"), start=True)

    assert open_room(opening)[1:] == [
        e.PlayerJoined("p1", "Mei", "active"),
        e.PlayerJoined("p2", "阿明", "active"),
        e.GameStarted(1),
        e.TurnChanged("p1", 1),
    ]


def test_a_game_needs_an_active_player_to_start():
    table = Table("Mei", start=False)
    table.do(c.ChangePlayer("p1", status="away"))

    with refused("no_players"):
        table.do(c.Start())
    with refused("no_players"):
        Table()


def test_a_lobby_may_have_no_lower_prize_but_a_game_cannot_start_so():
    table = Table("Mei", start=False, stock=only())

    with refused("stock_conflict"):
        table.do(c.Start())


@pytest.mark.parametrize(
    ("settings", "pointer"),
    [
        ({"stock": {"top": 0}}, "/prizes/top/count"),
        ({"rules": {"top_order": PLAIN_TOP_HANDS[1:]}}, "/rules/top_order"),
        ({"rules": {"top_order": (*PLAIN_TOP_HANDS, "four_reds")}}, "/rules/top_order"),
        ({"rules": {"sweeps": ("six_reds", "six_reds")}}, "/rules/sweeps"),
        ({"ruleset": "pua_tiong_chiu", "rules": {"sweeps": ("six_ones",)}}, "/rules/sweeps"),
        ({"ruleset": "pua_tiong_chiu", "rules": {"top_order": PLAIN_TOP_HANDS}}, "/rules/sweeps"),
    ],
)
def test_settings_that_make_no_game_are_refused_by_field(settings, pointer):
    with refused("invalid_request") as opening:
        Table("Mei", **settings)
    with refused("invalid_request") as changing:
        Table("Mei", start=False).change(**settings)

    assert opening.value.pointer == changing.value.pointer == pointer


def test_rules_and_prizes_are_merged_over_what_stands():
    table = Table(start=False, rules={"two_triples": True}, labels={"top": "Tea set"})

    (changed,) = table.change(ruleset="xiamen", rules={"repeat_top": "best"}, stock={"top": 2})

    assert changed.settings.rules == replace(
        RULESETS["xiamen"], two_triples=True, repeat_top="best"
    )
    assert changed.settings.prizes["top"] == Stock(2, "Tea set")


def test_naming_another_ruleset_resets_the_switches_first():
    table = Table(start=False, rules={"two_triples": True})

    table.change(ruleset="pua_tiong_chiu", rules={"sweeps": ()})

    assert table.room.settings.rules == replace(RULESETS["pua_tiong_chiu"], sweeps=())


@pytest.mark.parametrize(
    "change", [{"ruleset": "pua_tiong_chiu"}, {"rules": {"two_triples": True}}]
)
def test_the_rules_change_only_in_a_lobby(change):
    table = Table("Mei")
    with refused("wrong_status"):
        table.change(**change)
    table.do(c.End())
    with refused("wrong_status"):
        table.change(**change)

    table.do(c.Rematch())

    assert kinds(table.change(**change)) == ["SettingsChanged"]


def test_settings_sent_back_unchanged_append_nothing_even_during_play():
    table = Table("Mei")
    assert table.change(ruleset="xiamen", rules={"sweeps": ()}, stock={"top": 1}) == []


def test_once_finished_labels_can_change_and_counts_cannot():
    table = Table("Mei")
    table.do(c.End())

    assert kinds(table.change(labels={"top": "Tea set"})) == ["SettingsChanged"]
    with refused("wrong_status"):
        table.change(stock={"top": 2})


def test_stock_goes_down_to_what_has_been_won_and_no_further():
    table = Table("Mei")
    table.roll(ONE_RED, ONE_RED)

    with refused("stock_conflict", match="already won 2"):
        table.change(stock={"one_red": 1})
    table.change(stock={"one_red": 2})

    assert table.room.left["one_red"] == 0


def test_a_stock_change_cannot_clear_the_table():
    table = Table("Mei", stock=only(one_red=2))
    table.roll(ONE_RED)

    with refused("stock_conflict"):
        table.change(stock={"one_red": 1})


def test_a_cleared_table_cannot_be_restocked():
    table = Table("Mei", stock=only(one_red=1), rules={"until_champion": True})
    table.roll(ONE_RED)

    with refused("stock_conflict"):
        table.change(stock={"one_red": 2})


def test_each_dice_mode_refuses_the_other_dice_and_the_host_can_switch_during_play():
    table = Table("Mei", dice_mode="online")
    with refused("wrong_dice_mode"):
        table.roll(NOTHING)
    with refused("wrong_dice_mode"):
        table.do(c.Void())
    assert kinds(table.do(c.Skip()))[0] == "TurnSkipped"

    table.change(dice_mode="real")

    assert table.roll(NOTHING)[0].source == "real"
    with refused("wrong_dice_mode"):
        table.roll_online()
