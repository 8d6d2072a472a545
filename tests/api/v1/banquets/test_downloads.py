import csv
import io
import json

import pytest

from infra.keys.seals import BanquetSeal, read_seal
from tests.banquet_client import BETTER_TOP_HAND, NOTHING, TOP_HAND, open_banquet
from tests.client import ok, refusal


def sheet(banquet, query=""):
    text = banquet.download(f"/prizes.csv{query}").decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def with_a_final(http):
    guest = {"name": "=Mei", "ref": "00006", "group": "财务部"}
    banquet = open_banquet(http, [[guest, "阿明"], ["Lola", "Jun"]])
    banquet.throw("t1", TOP_HAND, "412356")
    banquet.throw("t2", NOTHING, TOP_HAND)
    banquet.as_host("POST", "/end")
    banquet.as_host("POST", "/final")
    final = banquet.room("final")
    final.as_host("POST", "/start")
    banquet.throw("final", NOTHING, BETTER_TOP_HAND)
    final.as_host("POST", "/end")
    return banquet


def test_the_hand_out_list_has_every_table_and_the_final_with_a_column_to_sign_in(http):
    banquet = with_a_final(http)

    assert sheet(banquet) == [
        ["Table", "Reference", "Name", "Group", "Prize", "Label", "Count", "Signature"],
        ["Table 1", '="00006"', '="=Mei"', "财务部", "Top Prize", "", "1", ""],
        ["Table 1", "", "阿明", "", "Straight", "", "1", ""],
        ["Table 2", "", "Jun", "", "Top Prize", "", "1", ""],
        ["The final (Table 2)", "", "Jun", "", "Top Prize", "", "1", ""],
    ]
    heading, first, *_ = sheet(banquet, "?lang=zh-Hans")
    assert (heading[0], heading[-1], first[0], first[4]) == ("桌", "签收", "第 1 桌", "状元")


def test_a_withdrawn_final_is_not_in_the_hand_out_list(http):
    banquet = with_a_final(http)

    banquet.as_host("DELETE", "/final")

    assert [row[0] for row in sheet(banquet)[1:]] == ["Table 1", "Table 1", "Table 2"]


def test_the_export_has_every_room_that_was_ever_opened_under_one_seal(http):
    banquet = open_banquet(http, [["Mei"], ["Lola"], ["Jun"]], start=False)
    rooms = [banquet.room(table) for table in ("t1", "t2", "t3")]
    removed_log = rooms[1].log()
    banquet.as_host("DELETE", "/tables/t2")
    for _ in range(2):
        banquet.as_host("POST", "/final", {"players": [{"table": "t1", "player": "p1"}]})
        rooms.append(banquet.room("final"))
        banquet.as_host("DELETE", "/final")
    logs = [removed_log if room is rooms[1] else room.log() for room in rooms]

    *entries, last = map(json.loads, banquet.download("/export").splitlines())

    seal = read_seal(last["seal"], BanquetSeal)
    own = banquet.log()[: seal.version]
    assert entries == own + [entry for log in logs for entry in log]
    assert (seal.banquet, seal.hash) == (banquet.id, own[-1]["hash"])
    assert [(x.id, x.version, x.hash) for x in seal.rooms] == [
        (room.id, len(log), log[-1]["hash"]) for room, log in zip(rooms, logs, strict=True)
    ]
    assert seal.key in ok(http.get("/v1/keys"))["keys"]


@pytest.mark.parametrize("path", ["/export", "/prizes.csv"])
def test_only_the_organiser_and_cohosts_can_download(http, path):
    banquet = open_banquet(http)
    cohost = banquet.as_host("POST", "/helpers")["token"]
    banquet.as_host("POST", "/scorers")
    scorer = banquet.cards()["t1"]["scorer_token"]

    assert banquet.send("GET", path, token=cohost).status_code == 200
    assert refusal(banquet.send("GET", path)) == "token_required"
    assert refusal(banquet.send("GET", path, token=scorer)) == "token_invalid"
