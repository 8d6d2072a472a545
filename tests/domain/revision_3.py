"""A room or a banquet for each thing that revision 3 added, and that uses nothing else new."""

from domain.banquet import commands as b
from domain.room import commands as c
from domain.room.settings import TurnTimer
from domain.rules.switches import FreeTurns
from tests.domain.hall import Hall, small_hall
from tests.domain.table import Table, patch


def timer_woken_on_request():
    table = Table("Mei", turn_timer=TurnTimer(30, "skip"))
    table.time_out()
    table.do(c.RestartTimer())
    return table


def timer_restarted_after_an_outage():
    table = Table("Mei", turn_timer=TurnTimer(30, "skip"))
    table.time_out(available_since="2026-09-25T12:00:00.000Z")
    return table


def last_turn_timed_out():
    table = Table("Mei", turn_timer=TurnTimer(30, "skip"), rules={"max_rounds": 1})
    table.time_out()
    return table


def stopped_table_ended_by_the_clock():
    hall = Hall(["Mei"])
    hall.do(b.StartTables())
    hall.do(b.Stop("after_round"))
    hall.time_out("t1")
    return hall


def day_set():
    return Hall(["Mei"], day="2026-10-01")


def search_gives_codes():
    return Hall(["Mei"], search_gives_codes=True)


def final_without_refs():
    hall = small_hall()
    hall.do(b.OpenFinal())
    return hall


def unreadable_table_removed():
    hall = small_hall()
    hall.do(b.RemoveTable("t1"), unreadable={"t1"})
    return hall


def finalist_with_a_tables_token():
    hall = small_hall()
    hall.do(b.OpenFinal(patch(dice_mode="either", who_rolls="own_seat"), without_refs=False))
    hall.at("final", c.ClaimSeat("p1"), "p1")
    return hall


def room_with_metadata():
    return Table("Mei", metadata={"logo": "https://example.com/月饼.png"})


def player_with_metadata():
    table = Table("Mei")
    table.do(c.Join("阿明", metadata={"avatar": "rabbit"}))
    table.do(c.ChangePlayer("p1", metadata={"avatar": "moon"}))
    return table


def banquet_with_metadata():
    return Hall(["Mei"], metadata={"theme": "lanterns"})


def numbered_prizes():
    return Table("Mei", numbered_prizes=True)


def arrival_ticked():
    table = Table("Mei")
    table.do(c.TickArrival("p1"))
    return table


def helper_renamed():
    table = Table("Mei")
    table.do(c.AddHelper("scorer"))
    table.do(c.RenameHelper("h1", "小王"))
    return table


def start_without_the_absent():
    hall = Hall(["Mei", "阿明"])
    hall.at("t1", c.TickArrival("p1"))
    hall.do(b.StartTables(without_absent=True))
    return hall


def list_replaced():
    hall = Hall(["Mei", "阿明"], ["Lola"])
    tables = {"1": ["Lola", "Jun"], "2": ["MEI"], "主桌": ["Ben"]}
    hall.do(
        b.ReplaceGuestList(
            tuple(b.AddTable(x, tuple(map(c.Newcomer, names))) for x, names in tables.items())
        )
    )
    return hall


def prizes_collected():
    hall = small_hall()
    hall.do(b.CollectPrizes("t1-p1"))
    hall.do(b.UncollectPrizes("t1-p1"))
    return hall


TIMED_ROUNDS = {"free_turns": FreeTurns(2, 60), "max_rounds": 2}


def free_turns():
    table = Table("Mei", "阿明", rules=TIMED_ROUNDS)
    table.roll("444412", player="p2")
    table.time_out()
    table.roll_online(player="p1")
    table.time_out()
    return table


def banquet_with_timed_rounds():
    hall = Hall(["Mei"], settings=patch(rules=TIMED_ROUNDS))
    hall.do(b.StartTables())
    hall.time_out("t1")
    return hall


ROOMS = [
    free_turns,
    helper_renamed,
    arrival_ticked,
    numbered_prizes,
    room_with_metadata,
    player_with_metadata,
    timer_woken_on_request,
    timer_restarted_after_an_outage,
    last_turn_timed_out,
]
BANQUETS = [
    banquet_with_timed_rounds,
    start_without_the_absent,
    list_replaced,
    prizes_collected,
    banquet_with_metadata,
    stopped_table_ended_by_the_clock,
    day_set,
    search_gives_codes,
    final_without_refs,
    unreadable_table_removed,
    finalist_with_a_tables_token,
]
