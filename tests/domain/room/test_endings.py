"""The three endings, resuming each of them, and the rematch."""

import pytest

from domain.room import commands as c
from domain.room import events as e
from domain.room.state import EarlierGame
from tests.domain.table import NOTHING, ONE_RED, Table, kinds, nonzero, only, refused

SIX_REDS = "444444"


def three(**settings):
    return Table("Mei", "Ming", "Lola", **settings)


def test_the_last_lower_prize_ends_the_game_and_contenders_take_top_prizes_in_rank_order():
    table = Table("Mei", "Ming", "Lola", "Ana", stock=only(one_red=1, top=2))
    table.roll("444421", "444466", "444455")
    best, second, _ = table.room.claims

    events = table.roll(ONE_RED)

    assert events[2:] == [
        e.GameEnded(1, "cleared"),
        e.PrizeAwarded("p2", "top", 1, best.roll_seq, "ranking"),
        e.PrizeAwarded("p3", "top", 1, second.roll_seq, "ranking"),
    ]
    assert (table.room.status, table.turn) == ("finished", None)


def test_one_throw_can_clear_the_table_and_take_the_title_and_spare_top_prizes_stay():
    table = three(stock=only(one_red=1, top=3))

    events = table.roll("666664")

    assert kinds(events) == [
        "RollRecorded",
        "PrizeAwarded",
        "ChampionChanged",
        "GameEnded",
        "PrizeAwarded",
    ]
    assert nonzero(table.room.left) == {"top": 2}


def test_a_game_can_end_with_no_champion():
    table = three(stock=only(one_red=1))

    assert table.roll(ONE_RED)[-1] == e.GameEnded(1, "cleared")
    assert nonzero(table.room.left) == {"top": 1}


def test_until_champion_plays_on_at_an_empty_table_to_the_first_top_hand():
    table = three(stock=only(one_red=1), rules={"until_champion": True})
    table.roll(ONE_RED, ONE_RED)
    assert table.turn == ("p3", 1)

    table.roll("444421")

    assert (table.room.ending.reason, table.won("p3")) == ("cleared", {"top": 1})


def test_a_sweep_takes_all_that_is_left_whatever_the_ranking_says():
    table = three(stock=only(one_red=3, straight=2, top=2), rules={"sweeps": ("six_reds",)})
    table.roll(ONE_RED, "444411")
    seq = table.room.version + 1

    events = table.roll(SIX_REDS)

    assert events[1:] == [
        e.GameEnded(1, "sweep"),
        e.PrizeAwarded("p3", "one_red", 2, seq, "sweep"),
        e.PrizeAwarded("p3", "straight", 2, seq, "sweep"),
        e.PrizeAwarded("p3", "top", 2, seq, "sweep"),
    ]
    assert table.contenders == ["p2", "p3"]
    assert table.won("p1") == {"one_red": 1}


def test_six_reds_sweep_only_where_the_rules_say_so():
    assert "GameEnded" not in kinds(three(ruleset="xiamen").roll(SIX_REDS))
    assert e.GameEnded(1, "sweep") in three(ruleset="pua_tiong_chiu").roll(SIX_REDS)


def test_the_host_may_end_early_and_the_champion_still_wins():
    table = three()
    table.roll("444421")

    assert table.do(c.End()) == [
        e.GameEnded(1, "host"),
        e.PrizeAwarded("p1", "top", 1, table.room.last_throw.seq, "ranking"),
    ]


def test_resuming_an_early_end_takes_back_its_awards_and_returns_the_turn_to_its_holder():
    table = three()
    table.roll("444421")
    table.do(c.End())

    assert table.do(c.Resume()) == [
        e.GameResumed(1, until_champion=False),
        e.PrizeRevoked("p1", "top", 1, table.room.last_throw.seq, "ranking"),
        e.TurnChanged("p2", 1),
    ]
    assert (table.room.status, table.won("p1"), table.contenders) == ("playing", {}, ["p1"])


@pytest.mark.parametrize(
    ("meanwhile", "turn"),
    [
        ([c.Reorder(("p2", "p3", "p1"))], ("p2", 1)),
        ([c.ChangePlayer("p2", status="away")], ("p3", 1)),
        ([c.Leave("p2")], ("p3", 1)),
        ([c.Leave("p2"), c.Leave("p3")], ("p1", 2)),
        ([c.Leave("p3"), c.Leave("p2"), c.Join("Ana")], ("p4", 1)),
        ([c.Reorder(("p2", "p1", "p3")), c.Leave("p2")], ("p1", 1)),
        ([c.Reorder(("p3", "p2", "p1")), c.Leave("p2"), c.Leave("p3")], ("p1", 1)),
        ([c.Leave("p1"), c.Leave("p2"), c.Leave("p3")], (None, 1)),
    ],
)
def test_a_resumed_turn_goes_by_todays_seats(meanwhile, turn):
    table = three()
    table.roll(NOTHING)
    table.do(c.End())
    for command in meanwhile:
        table.do(command)

    assert table.do(c.Resume())[-1] == e.TurnChanged(*turn)


def test_a_game_ended_while_nobody_had_the_turn_resumes_at_the_first_active_seat():
    table = three()
    table.roll(NOTHING)
    for player in ("p1", "p3", "p2"):
        table.do(c.ChangePlayer(player, status="away"))
    table.do(c.End())
    for player in ("p1", "p2", "p3"):
        table.do(c.ChangePlayer(player, status="active"))

    assert table.do(c.Resume())[-1] == e.TurnChanged("p1", 1)


def test_an_overruled_sweep_stays_as_a_claim_and_play_goes_on_from_the_next_seat():
    table = three(ruleset="pua_tiong_chiu", stock=only(one_red=3))
    table.roll(NOTHING, NOTHING, SIX_REDS)
    seq = table.room.last_throw.seq

    assert table.do(c.Resume()) == [
        e.GameResumed(1, until_champion=False),
        e.PrizeRevoked("p3", "top", 1, seq, "sweep"),
        e.PrizeRevoked("p3", "one_red", 3, seq, "sweep"),
        e.TurnChanged("p1", 2),
    ]
    assert table.contenders == ["p3"]


def test_an_overruled_sweep_with_nothing_left_to_play_for_ends_as_cleared():
    table = three(stock=only(one_red=1), rules={"sweeps": ("five_of_a_kind_one_red",)})
    table.roll("444446")
    champion = table.room.last_throw.seq
    table.roll("222224")

    assert table.do(c.Resume())[1:] == [
        e.PrizeRevoked("p2", "top", 1, table.room.last_throw.seq, "sweep"),
        e.GameEnded(1, "cleared"),
        e.PrizeAwarded("p1", "top", 1, champion, "ranking"),
    ]
    assert table.won("p2") == {"one_red": 1}


def test_resuming_with_no_champion_plays_until_one_though_the_rules_are_unchanged():
    table = three(stock=only(one_red=1))
    table.roll(ONE_RED)

    assert table.do(c.Resume()) == [e.GameResumed(1, until_champion=True), e.TurnChanged("p2", 1)]
    table.roll(ONE_RED, "444421")

    assert table.won("p3") == {"top": 1}
    assert not table.room.settings.rules.until_champion


def test_playing_for_a_champion_outlasts_undo_and_another_resume_but_not_a_rematch():
    table = three(stock=only(one_red=1))
    table.roll(ONE_RED)
    table.do(c.Resume())
    table.undo()
    table.do(c.End())
    assert table.do(c.Resume())[0] == e.GameResumed(1, until_champion=False)

    assert "GameEnded" not in kinds(table.roll(ONE_RED))

    for command in (c.End(), c.Rematch(), c.Start()):
        table.do(command)
    assert "GameEnded" in kinds(table.roll(ONE_RED))


def test_a_game_cleared_with_a_champion_cannot_be_resumed():
    table = three(stock=only(one_red=1))
    table.roll("444421", ONE_RED)

    with refused("nothing_to_resume"):
        table.do(c.Resume())


def test_a_resume_waits_until_a_gift_is_given_back():
    table = three(ruleset="pua_tiong_chiu")
    table.roll(SIX_REDS)
    table.do(c.Give("p1", "p2", "one_red"))

    with refused("prize_not_held"):
        table.do(c.Resume())
    table.do(c.Give("p2", "p1", "one_red"))
    table.do(c.Resume())

    assert table.holds("p1") == {}


def test_a_rematch_keeps_seats_tokens_and_settings_with_a_full_stock_and_no_leavers():
    table = three(title="Tan family", stock={"one_red": 5})
    table.roll(ONE_RED, "444421", ONE_RED, NOTHING)
    for command in (c.ClaimSeat("p3"), c.ChangePlayer("p2", status="away"), c.Leave("p1"), c.End()):
        table.do(command)
    before = table.room

    assert table.do(c.Rematch()) == [e.RematchOpened(2)]

    room = table.room
    assert (room.status, room.ending, room.last_throw, room.claims) == ("lobby", None, None, ())
    assert room.earlier_games == (EarlierGame(1, before.version),)
    assert (room.settings, room.host_token) == (before.settings, before.host_token)
    assert room.left == before.settings.counts
    assert [(p.id, p.status, p.token, p.throws, nonzero(p.holds)) for p in room.players] == [
        ("p2", "away", None, 0, {}),
        ("p3", "active", before.player("p3").token, 0, {}),
    ]
    assert table.do(c.Start()) == [e.GameStarted(2), e.TurnChanged("p3", 1)]
