import codecs
import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from infra.keys.seals import Seal, public_key, read_seal
from tests.client import ok, open_room, refusal
from tests.postgres import query

FIRST_KEY, SECOND_KEY = "11" * 32, "22" * 32


def seal_of(room):
    return read_seal(json.loads(room.get("/export").content.splitlines()[-1])["seal"], Seal)


def keys_of(server):
    return ok(server.http.get("/v1/keys"))["keys"]


def sheet(room, name, **query):
    response = room.get(f"/{name}.csv", **query)
    assert response.headers["content-type"] == "text/csv; charset=utf-8", response.text
    assert response.content.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_an_export_is_the_log_and_a_seal_by_a_listed_key(http):
    room = open_room(http)
    state = room.roll()["room"]

    *entries, last = map(json.loads, room.get("/export").content.splitlines())

    seal = read_seal(last["seal"], Seal)
    assert entries == room.log()
    assert (seal.room, seal.version, seal.hash) == (room.id, state["version"], state["hash"])
    assert seal.at >= entries[-1]["at"]
    assert ok(http.get("/v1/keys")) == {"keys": [seal.key]}


@pytest.mark.parametrize("path", ["/export", "/scores.csv", "/throws.csv", "/prizes.csv"])
def test_a_download_has_a_plain_filename_and_nothing_that_opens_the_room(http, path):
    room = open_room(http, title='博饼 "2026"')

    response = room.get(path)

    disposition = response.headers["content-disposition"]
    assert re.fullmatch(r'attachment; filename="bobing-[a-z0-9-]+\.(jsonl|csv)"', disposition)
    for secret in (room.code, room.host_token):
        assert secret not in response.text + str(response.headers)
    room.send("DELETE", token=room.host_token)
    assert refusal(room.get(path)) == "room_not_found"


def test_a_key_is_made_once_and_only_for_the_first_export(start_server):
    server = start_server()
    room = open_room(server.http)
    assert keys_of(server) == []

    with ThreadPoolExecutor(6) as threads:
        used = {seal.key for seal in threads.map(seal_of, [room] * 6)}

    assert keys_of(server) == list(used)
    assert len(used) == 1


def test_old_keys_stay_listed_and_a_given_private_key_is_never_stored(start_server, database):
    first, second = (public_key(bytes.fromhex(key)).hex() for key in (FIRST_KEY, SECOND_KEY))
    before, after = start_server(signing_key=FIRST_KEY), start_server(signing_key=SECOND_KEY)
    room = open_room(before.http)

    assert seal_of(room).key == first
    assert keys_of(after) == [second, first]
    assert seal_of(room.through(after.http)).key == second
    assert keys_of(before) == [first, second]
    assert query(database, "SELECT count(private_key) FROM signing_keys") == 0


def test_a_download_that_loses_its_log_breaks_off_and_is_never_sealed(start_server, database):
    room = open_room(start_server().http)
    for _ in range(2):
        for seat in range(98):
            room.as_host("POST", "/players", {"name": f"Guest {seat}", "claim": True})
        for player in room.state()["players"][2:]:
            room.as_host("DELETE", f"/players/{player['id']}")
    assert len(room.get("/export").content.splitlines()) == room.state()["version"] + 1 > 550
    query(database, "ALTER TABLE entries DISABLE TRIGGER USER")

    query(database, "DELETE FROM entries WHERE seq = 550")
    with pytest.raises(httpx.RemoteProtocolError):
        room.get("/export")

    query(database, "DELETE FROM entries WHERE seq = 5")
    assert refusal(room.get("/export")) == "unavailable"


def test_the_scores_tell_what_was_won_from_what_is_held(http):
    room = open_room(http, dice_mode="real")
    room.roll("412355")
    room.roll("444461")
    room.as_host("POST", "/gifts", {"giver": "p1", "receiver": "p2", "prize": "one_red"})

    rows = sheet(room, "scores")

    assert columns(rows, "name", "throws", "won_one_red", "holds_one_red", "contender_dice") == [
        ("Mei", "1", "1", "0", ""),
        ("阿明", "1", "0", "1", "4 4 4 4 6 1"),
    ]


def test_the_throws_include_voids_skips_and_those_undone_of_players_long_gone(http):
    room = open_room(http, dice_mode="real", prizes={"two_reds": {"count": 0}})
    room.roll("222244")
    regretted = room.roll("123456")["entries"][0]["seq"]
    room.as_host("POST", "/undo", {"throw_seq": regretted})
    room.as_host("DELETE", "/players/p2")
    room.as_host("POST", "/voids", {"note": "Under the sofa, again"})
    room.as_host("POST", "/skips")
    room.as_host("PATCH", "/players/p1", {"name": "Mei Ling"})

    rows = sheet(room, "throws")

    assert columns(rows, "name", "kind", "undone", "dice", "won", "missed", "note") == [
        ("Mei Ling", "roll", "no", "2 2 2 2 4 4", "four_of_a_kind", "two_reds", ""),
        ("阿明", "roll", "yes", "1 2 3 4 5 6", "straight", "", ""),
        ("Mei Ling", "void", "no", "", "", "", "Under the sofa, again"),
        ("Mei Ling", "skip", "no", "", "", "", ""),
    ]


def test_each_game_has_its_own_sheets(http):
    room = open_room(http, dice_mode="real")
    room.roll("123456")
    for step in ("/end", "/rematch", "/start"):
        room.as_host("POST", step)
    room.roll("112235")

    assert columns(sheet(room, "throws", game=1), "game", "hand") == [("1", "straight")]
    assert columns(sheet(room, "throws"), "game", "hand") == [("2", "nothing")]
    assert sheet(room, "scores", game=1)[0]["won_straight"] == "1"
    assert sheet(room, "scores", game=2)[0]["won_straight"] == "0"
    assert refusal(room.get("/scores.csv", game=3)) == "cursor_ahead"
    assert refusal(room.get("/throws.csv", game=0)) == "malformed_request"


def test_text_stays_text_in_a_spreadsheet(http):
    cells = {
        "=1+1": "'=1+1",
        "+65 Mei": "'+65 Mei",
        "-Ming-": "'-Ming-",
        "@Lola": "'@Lola",
        "＝SUM(A:A)": "'＝SUM(A:A)",
        "Mei;=1+1;": "Mei;'=1+1;",
        "007": "'007",
        "3/4": "'3/4",
        "True": "'True",
        **{
            date: f"'{date}"
            for date in ("May 5", "5-may", "1 Jan", "1月2日", "一月二日", "５ pm", "#N/A")
        },
        **{name: name for name in ("May", "June Tan 2", "五月", "月亮1号")},
        '"Jo", 2nd-born': '"Jo", 2nd-born',
        "2nd Uncle": "2nd Uncle",
    }
    room = open_room(http, players=list(cells), dice_mode="real")
    room.as_host("POST", "/voids", {"note": "=A1"})

    assert [row["name"] for row in sheet(room, "scores")] == list(cells.values())
    assert columns(sheet(room, "throws"), "name", "note") == [("'=1+1", "'=A1")]


def test_the_sheets_tell_namesakes_apart_and_name_the_helper_who_threw(http):
    players = [{"name": "陈伟", "ref": "00006", "group": "=财务"}, {"name": "陈伟", "ref": " a7 "}]
    room = open_room(http, players=players)
    scorer = room.as_host("POST", "/helpers", {"role": "scorer", "label": "+小王"})["token"]
    ok(room.send("POST", "/rolls", token=scorer))

    assert columns(sheet(room, "scores"), "ref", "group") == [("'00006", "'=财务"), ("a7", "")]
    assert columns(sheet(room, "throws"), "ref", "actor", "actor_label") == [
        ("'00006", "h1", "'+小王")
    ]


def test_the_hand_out_list_has_what_each_player_holds_best_first(http):
    players = [{"name": "Mei", "ref": "a7", "group": "Sales"}, "阿明", "Lola"]
    prizes = {"top": {"label": "Tea set"}}
    room = open_room(http, players=players, dice_mode="real", title="Tan family", prizes=prizes)
    for dice in ("412355", "412355", "112235", "444461"):
        room.roll(dice)
    room.as_host("POST", "/gifts", {"giver": "p2", "receiver": "p1", "prize": "one_red"})
    assert columns(sheet(room, "prizes"), "Name", "Prize") == [("Mei", "One Red")]
    for step in ("/end", "/rematch"):
        room.as_host("POST", step)

    assert room.get("/prizes.csv", game=1).content.decode("utf-8-sig").splitlines() == [
        "Room,Reference,Name,Group,Prize,Label,Count",
        "Tan family,a7,Mei,Sales,Top Prize,Tea set,1",
        "Tan family,a7,Mei,Sales,One Red,,2",
    ]
    assert sheet(room, "prizes") == []
    assert refusal(room.get("/prizes.csv", game=3)) == "cursor_ahead"


def test_the_hand_out_list_keeps_everything_that_users_typed_as_text(http):
    players = [{"name": '@"Mei"', "ref": "007", "group": "May 5"}]
    prizes = {"one_red": {"label": "+1;=2"}}
    room = open_room(http, players=players, dice_mode="real", title="=A1", prizes=prizes)
    room.roll("412355")

    [row] = sheet(room, "prizes")

    assert list(row.values()) == [
        *("'=A1", '="007"', '="@""Mei"""', '="May 5"'),
        *("One Red", "'+1;'=2", "1"),
    ]


def test_the_hand_out_list_is_in_the_language_asked_for(http):
    room = open_room(http, dice_mode="real")
    room.roll("412355")
    path, taiwan = f"/v1/rooms/{room.code}/prizes.csv", {"Accept-Language": "zh-TW"}

    by_header = http.get(path, headers=taiwan).content.decode("utf-8-sig")
    by_query = http.get(f"{path}?lang=zh-Hans", headers=taiwan).content.decode("utf-8-sig")

    assert by_header.startswith("房間,編號,名字,組別,獎品,獎品內容,數量\r\n")
    assert by_query.startswith("房间,编号,名字,组别,奖品,奖品内容,数量\r\n")
