import json

import pytest
from rich.cells import cell_len

from api.cli.disputes import retelling
from domain.disputes.luck import chance_of_straying
from domain.room import commands as c
from tests.domain.forgery import entries_of, eventful_table
from tests.domain.table import NOTHING, ONE_RED, STRAIGHT, TWO_REDS, Table, only
from tests.exports import export_of, forged, invoke


def run(table, *options, **settings):
    return invoke("replay", "-", *options, stdin=export_of(table), **settings)


def told(table, *options):
    result = run(table, *options)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def squeezed(text):
    return " ".join(text.split())


TITLE_FIGHTS = {
    "first": ("444423", {}, "Mei takes the title with the first top hand of the game."),
    "hand": (
        "444423 555552",
        {},
        "Ming takes the title from Mei: Five of a Kind is a higher hand than Four Reds.",
    ),
    "sum": (
        "444461 444453",
        {},
        "Ming takes the title from Mei: both have Four Reds, and 4 4 4 4 5 3 beats 4 4 4 4 6 1 "
        "on the tiebreak, the sum of the other two dice.",
    ),
    "highest die": (
        "444461 444453",
        {"four_reds_tiebreak": "highest_die"},
        "Mei keeps the title: both have Four Reds, and 4 4 4 4 6 1 beats 4 4 4 4 5 3 "
        "on the tiebreak, the higher of the other two dice and then the lower.",
    ),
    "face": ("222226 333331", {}, "tiebreak, the face of the five and then the sixth die."),
    "sixth die": ("222226 333331", {"five_of_a_kind_tiebreak": "sixth_die"}, "k, the sixth die."),
    "order": ("444461 444452", {}, "so the one thrown first wins, seq 6 before seq 9."),
    "better": (f"444423 {NOTHING} 555552", {}, "Mei keeps the title, now with a better hand."),
    "worse, unchallenged": (f"555552 {NOTHING} 444423", {}, "Mei keeps the title all the same."),
    "worse": (
        "555552 444465 444423",
        {},
        "this one is worse: it replaces Mei's Five of a Kind (5 5 5 5 5 2, seq 6). "
        "So the title passes from Mei to Ming: both have Four Reds",
    ),
    "equal but later": (
        "444423 444423 444423",
        {},
        "no better: it replaces Mei's Four Reds (4 4 4 4 2 3, seq 6). So the title passes from Mei",
    ),
    "best": (
        "555552 444465 444423",
        {"repeat_top": "best"},
        "best top hand counts here, so Mei stays on Five of a Kind (5 5 5 5 5 2, seq 6).",
    ),
}


@pytest.mark.parametrize("fight", TITLE_FIGHTS)
def test_every_top_hand_is_told_with_what_it_did_to_the_title_and_why(fight):
    throws, rules, words = TITLE_FIGHTS[fight]
    table = Table("Mei", "Ming", rules=rules)
    table.roll(*throws.split())

    assert words in [line for line in told(table).splitlines() if "★" in line][-1]


def test_a_throw_that_won_nothing_is_told_why():
    table = Table("Mei", dice_mode="real", stock=only(one_red=1, straight=1))
    table.roll(ONE_RED)
    table.undo()
    table.roll(ONE_RED, NOTHING, ONE_RED, TWO_REDS)

    story = squeezed(told(table))

    assert "1 1 2 2 3 5 Nothing no four, so no prize" in story
    assert "4 1 1 2 3 5 One Red no One Red: the last went at seq 11" in story
    assert "4 4 1 2 3 5 Two Reds no Two Reds: the table has none" in story


def test_an_undone_throw_is_marked_with_who_undid_it_and_when():
    table = Table("Mei", "Ming", dice_mode="real")
    table.roll("444423", "555554")
    table.undo("Off the table")

    story = squeezed(told(table))

    assert "UNDONE by the host at 2026-09-25 11:00:12 UTC (seq 13)." in story
    assert (
        'The host undoes Ming\'s 5 5 5 5 5 4 (seq 9): "Off the table". Ming puts back One Red. '
        "★ The title is back with Mei's Four Reds (4 4 4 4 2 3, seq 6). It is Ming's turn."
    ) in story
    assert "UNDONE" not in told(table, "--at", 9)


def test_a_sweep_wins_the_top_prize_whatever_the_ranking_says():
    table = Table("Mei", "Ming", rules={"sweeps": ("five_reds",)})
    table.roll("444444", "444441")

    assert "The top prize went to Ming with Five Reds (4 4 4 4 4 1, seq 9)." in told(table)
    assert "The game ends: that hand sweeps the table." in told(table)


def test_every_command_gets_a_line():
    table = eventful_table()
    lines = {line.split()[0] for line in told(table).splitlines() if line}
    starts = {record.entry.through + 1 for record in table.log} - {len(table.log) + 1}

    assert set(map(str, starts)) <= lines


def test_at_and_game_choose_what_is_told_and_json_prints_the_room():
    table = eventful_table()

    assert "Game 2" not in told(table, "--game", 1)
    assert "Game 1" not in told(table, "--game", 2)
    assert json.loads(told(table, "--json", "--game", 1))["status"] == "finished"
    room = json.loads(told(table, "--json", "--at", 8))
    assert (room["version"], room["code"], room["players"][0]["won"]["one_red"]) == (10, None, 1)
    for options, words in [
        (["--at", 49], "this log ends at 48"),
        (["--game", 3], "this log ends in game 2"),
        (["--game", 2, "--at", 5], "begins at seq 44"),
        (["--player", "Bo"], "Choose from: Mei (p1), Ming (p2), Lola (p3)."),
    ]:
        result = run(table, *options)
        assert (result.exit_code, result.stdout) == (2, "")
        assert words in result.stderr


@pytest.mark.parametrize("name", ["Ming", " ｍｉｎｇ", "阿明", "p2"])
def test_a_players_faces_are_counted_beside_the_expected(name):
    table = Table("Mei", "阿明")
    table.roll(STRAIGHT, TWO_REDS, STRAIGHT, ONE_RED)
    table.do(c.ChangePlayer("p2", "Ming"))

    story = squeezed(told(table, "--player", name))

    assert "Ming's dice Face 1 2 3 4 5 6 Thrown 3 2 2 3 2 0 Expected 2 2 2 2 2 2" in story
    assert "too few to say anything" in story
    assert "Real dice, typed in: 2." in story


def test_real_dice_that_were_retyped_or_corrected_count_once():
    table = Table("Mei")
    table.roll("666665")
    table.undo()
    table.roll("111112")
    table.undo()
    table.roll("112235")
    table.do(c.Correct(table.room.last_throw.seq, (1, 1, 2, 2, 3, 3)))

    story = squeezed(told(table, "--player", "Mei"))

    assert "Thrown 2 2 2 0 0 0 Expected 1 1 1 1 1 1" in story


def test_after_a_sweep_the_sweeper_is_shown_as_the_winner():
    table = Table("Mei", "Ming", rules={"sweeps": ("six_reds",)})
    table.roll("444411", "444444")

    story = squeezed(told(table))

    assert "Golden Flowers seq 6 lost to the sweep" in story
    assert "Six Reds seq 9 swept the table" in story
    assert "The top prize went to Ming with Six Reds" in story


def test_two_who_went_by_one_name_are_told_apart_by_id():
    table = Table("Mei", "Ming")
    table.do(c.Leave("p2"))
    table.do(c.Join("Ming"))

    assert "Choose from: Ming (p2), Ming (p3)." in run(table, "--player", "Ming").stderr
    assert "Ming has not rolled." in told(table, "--player", "p3")


def test_the_odds_of_uneven_faces_are_those_of_the_chi_squared_test():
    assert chance_of_straying([10] * 6) == 1
    # The statistic is 11.07, which tables give as the 5% point for five degrees of freedom.
    assert chance_of_straying([1074, 926, 1007, 993, 1003, 997]) == pytest.approx(0.05, abs=1e-4)


def test_an_unsound_log_is_told_only_as_far_as_it_holds():
    entries = entries_of(eventful_table())
    entries[22]["event"]["dice"] = [4, 4, 4, 4, 1, 1]

    result = invoke("replay", "-", "--game", 2, stdin=forged(entries))

    assert result.exit_code == 1
    assert "up to seq 22" in result.stdout
    assert "This log is unsound. Seq 23:" in result.stderr


def test_dice_line_up_whatever_the_names_and_markup_stays_text():
    names = ["Mei", "欧阳小明", "Jo 🥮", "[red]x[/]", "Max\u0332"]
    table = Table(*names)
    table.roll(*[NOTHING] * len(names))

    story = told(table)

    rows = [line.partition("1 1 2 2 3 5")[0] for line in story.splitlines() if "Nothing" in line]
    assert len(rows) == len(names)
    assert len(set(map(cell_len, rows))) == 1
    assert "[red]x[/]" in rows[3]


def test_a_terminal_gets_colour_and_a_pipe_does_not():
    table = eventful_table()

    assert "\x1b[31m" in run(table, color=True).stdout
    assert "\x1b" not in run(table).stdout
    assert "\x1b" not in run(table, color=True, env={"NO_COLOR": "1"}).stdout


@pytest.mark.parametrize("width", [60, 80])
def test_the_story_wraps_to_a_terminals_width(monkeypatch, width):
    table = eventful_table()
    unwrapped = told(table)
    monkeypatch.setattr(retelling, "line_width", lambda: width)

    story = told(table)

    assert squeezed(story) == squeezed(unwrapped)
    assert max(map(cell_len, story.split("Game 1")[1].split("Scores")[0].splitlines())) <= width
