import pytest

from tests.client import open_room
from tests.domain.table import ONE_RED, STRAIGHT, Table
from tests.exports import export_of, invoke


def test_each_sheet_of_each_game_is_byte_for_byte_the_services(http):
    players = [{"name": "=Mei", "ref": "007", "group": "财务"}, "阿明"]
    room = open_room(http, players=players, dice_mode="real", title="中秋")
    room.roll("444461")
    regretted = room.roll("123456")["entries"][0]["seq"]
    room.as_host("POST", "/undo", {"throw_seq": regretted})
    room.as_host("POST", "/voids", {"note": "Under the sofa, again"})
    for step in ("/end", "/rematch", "/start"):
        room.as_host("POST", step)
    room.as_host("PATCH", "/players/p1", {"name": "Mei Ling"})
    room.roll("441235")
    export = room.get("/export").content

    made = set()
    for kind in ("scores", "throws", "prizes"):
        for query in ({}, {"game": 1}, {"game": 2, "lang": "zh-Hant"}):
            options = [f"--{name}={value}" for name, value in query.items()]
            result = invoke("sheet", kind, "-", *options, stdin=export)
            served = room.get(f"/{kind}.csv", **query).content
            assert (result.exit_code, result.stdout_bytes) == (0, served)
            made.add(served)
    assert len(made) == 7


@pytest.fixture
def export():
    table = Table("Mei", "Ben")
    table.roll(ONE_RED, STRAIGHT)
    return export_of(table)


def test_a_sheet_can_go_to_a_file(export, tmp_path):
    result = invoke("sheet", "prizes", "-", "-o", tmp_path / "out.csv", stdin=export)

    assert (result.exit_code, result.output) == (0, "")
    assert (tmp_path / "out.csv").read_bytes() == (
        b"\xef\xbb\xbfRoom,Reference,Name,Group,Prize,Label,Count\r\n"
        b",,Mei,,One Red,,1\r\n,,Ben,,Straight,,1\r\n"
    )


def test_an_unsound_log_gives_its_sheet_as_far_as_it_holds_and_is_reported_as_by_replay(export):
    tampered = export.replace(b"[1,2,3,4,5,6]", b"[4,4,4,4,4,4]")

    result = invoke("sheet", "prizes", "-", stdin=tampered)
    past_the_fault = invoke("sheet", "prizes", "-", "--game", 2, stdin=tampered)

    assert (result.exit_code, result.stdout.splitlines()[1:]) == (1, [",,Mei,,One Red,,1"])
    assert result.stderr.startswith("bobing: This log is unsound. Seq 9:")
    assert result.stderr == invoke("replay", "-", stdin=tampered).stderr
    assert (past_the_fault.exit_code, past_the_fault.stdout) == (1, "")


def test_what_cant_be_made_exits_with_2_and_leaves_no_file(export, tmp_path):
    for content, options, words in [
        (export, ["--game", 2], "There is no game 2: this log ends in game 1."),
        (export[:-20], [], "cut off"),
        (export[:-20], ["--lang", "zh-Hans"], "文件被截断了"),
    ]:
        result = invoke("sheet", "scores", "-", "-o", tmp_path / "out", *options, stdin=content)
        assert (result.exit_code, words in result.stderr) == (2, True)
    assert not (tmp_path / "out").exists()
