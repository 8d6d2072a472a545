import subprocess
import sys
from pathlib import Path

import pytest

from domain.room import commands as c
from domain.room import events as e
from tests.domain.table import NOTHING, ONE_RED, Table, kinds, nonzero, only, refused


def test_an_undo_revokes_the_awards_newest_first_and_gives_back_the_turn_and_its_round():
    table = Table("Mei", "Ming")
    table.roll(NOTHING, "222244")
    seq = table.room.last_throw.seq

    assert table.undo("Mistyped") == [
        e.ThrowUndone(seq, "Mistyped"),
        e.PrizeRevoked("p2", "two_reds", 1, seq, "roll"),
        e.PrizeRevoked("p2", "four_of_a_kind", 1, seq, "roll"),
        e.TurnChanged("p2", 1),
    ]
    assert (table.won("p2"), table.room.player("p2").throws) == ({}, 0)


def test_an_undo_gives_the_title_back():
    table = Table("Mei", "Ming")
    table.roll("444421")
    first = table.room.last_throw.seq
    table.roll("444466")

    assert table.undo()[1] == e.ChampionChanged("p1", first, "p2")
    assert table.undo()[1] == e.ChampionChanged(None, None, "p1")


def test_an_undo_restores_the_claim_that_a_worse_hand_replaced():
    table = Table("Mei")
    table.roll("444466")
    claims = table.room.claims
    table.roll("444421")

    table.undo()

    assert table.room.claims == claims


def test_an_undo_reopens_a_cleared_game():
    table = Table("Mei", "Ming", stock=only(one_red=1))
    table.roll("444421")
    first = table.room.last_throw.seq
    table.roll("555554")
    seq = table.room.last_throw.seq

    assert table.undo()[1:] == [
        e.PrizeRevoked("p2", "top", 1, seq, "ranking"),
        e.PrizeRevoked("p2", "one_red", 1, seq, "roll"),
        e.ChampionChanged("p1", first, "p2"),
        e.TurnChanged("p2", 1),
    ]
    assert (table.room.status, table.room.ending) == ("playing", None)


@pytest.mark.parametrize("overruled", [False, True])
def test_an_undo_takes_back_a_sweep(overruled):
    table = Table("Mei", "Ming", ruleset="pua_tiong_chiu")
    table.roll(ONE_RED, "444444")
    if overruled:
        table.do(c.Resume())

    table.undo()

    assert (nonzero(table.room.taken), table.contenders) == ({"one_red": 1}, [])
    assert table.turn == ("p2", 1)


def test_rolls_voids_and_skips_can_be_undone_back_to_the_start():
    table = Table("Mei", "Ming")
    players = table.room.players
    table.roll(ONE_RED)
    table.do(c.Void())
    table.do(c.Skip())

    assert [table.undo()[-1] for _ in range(3)] == [
        e.TurnChanged("p1", 2),
        e.TurnChanged("p2", 1),
        e.TurnChanged("p1", 1),
    ]
    assert table.room.players == players
    with refused("nothing_to_undo"):
        table.do(c.Undo(1))


def test_an_undo_never_reaches_into_an_earlier_game():
    table = Table("Mei")
    table.roll(ONE_RED)
    seq = table.room.last_throw.seq
    for command in (c.End(), c.Rematch(), c.Start()):
        table.do(command)

    with refused("nothing_to_undo"):
        table.do(c.Undo(seq))


def test_two_taps_on_undo_take_back_one_throw():
    table = Table("Mei")
    table.roll(NOTHING, NOTHING)
    undo = c.Undo(table.room.last_throw.seq)
    table.do(undo)

    with refused("stale_turn"):
        table.do(undo)


@pytest.mark.parametrize("going", [c.Leave("p2"), c.ChangePlayer("p2", status="away")])
def test_the_turn_of_a_thrower_who_has_gone_passes_on_from_their_seat(going):
    table = Table("Mei", "Ming")
    table.roll(NOTHING, ONE_RED)
    table.do(going)

    assert table.undo()[-1] == e.TurnChanged("p1", 2)


def test_changes_of_seats_and_settings_survive_an_undo():
    table = Table("Mei", "Ming")
    table.roll(ONE_RED)
    table.do(c.Join("Lola"))
    table.do(c.Reorder(("p3", "p2", "p1")))
    table.change(stock={"one_red": 5})

    table.undo()

    assert (table.seats, table.room.left["one_red"]) == (["p3", "p2", "p1"], 5)


def test_after_an_ending_by_the_host_resume_comes_first():
    table = Table("Mei")
    table.roll(ONE_RED)
    table.do(c.End())

    with refused("wrong_status", match="Resume"):
        table.undo()
    table.do(c.Resume())
    assert kinds(table.undo()) == ["ThrowUndone", "PrizeRevoked", "TurnChanged"]


def test_an_undo_is_refused_only_while_the_winner_holds_too_few():
    table = Table("Mei", "Ming")
    table.roll(ONE_RED, NOTHING, ONE_RED)
    table.do(c.Give("p1", "p2", "one_red"))
    table.undo()
    table.undo()

    with refused("prize_not_held", match="Mei"):
        table.undo()
    table.do(c.Give("p2", "p1", "one_red"))
    table.undo()

    assert table.holds("p1") == table.holds("p2") == {}


def test_an_undo_counts_a_rolls_award_and_its_sweep_together():
    table = Table("Mei", "Ming", rules={"sweeps": ("five_of_a_kind_one_red",)})
    table.roll("222224")
    table.do(c.Give("p1", "p2", "one_red"))

    with refused("prize_not_held"):
        table.undo()


def test_the_longest_undo_history_is_freed_without_overflowing_a_small_stack():
    # In a process of its own, as an overflow is a crash.
    script = """
import threading
from domain.room.commands import Skip
from tests.domain.table import Table

def play_and_forget():
    table = Table("Mei")
    while table.room.version < 50_000:
        table.do(Skip())

threading.stack_size(512 * 1024)
threading.Thread(target=play_and_forget).start()
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[3], capture_output=True
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
