import pytest

from tests.client import ok, open_room, refusal
from tests.rosters import saved, xlsx


def test_a_workbooks_tables_can_be_opened_as_they_are(http):
    roster = ok(http.post("/v1/rosters?lang=zh-Hans", content=saved("staff.xlsx")))

    assert roster["tables"][0]["players"][0] == {"name": "张芳", "ref": "00006", "group": "财务部"}
    assert roster["ignored"][0] == {
        "line": 1,
        "sheet": "名单",
        "text": "2026 年中秋博饼名单",
        "why": "标题",
    }
    rooms = [open_room(http, **table).state() for table in roster["tables"]]
    assert [[p["name"] for p in room["players"]] for room in rooms] == [
        ["张芳", "Tan Mei"],
        ["陈伟", "陈伟"],
    ]


def test_the_largest_roster_is_dealt_into_tables(http):
    text = "姓名,工号\n" + "".join(f"张芳,{n:020}\n" for n in range(4000))

    tables = ok(http.post("/v1/rosters?table_size=20", content=text.encode("gbk")))["tables"]

    assert [(t["title"], len(t["players"])) for t in tables] == [
        (f"{n + 1}", 20) for n in range(200)
    ]


def test_a_refusal_is_in_the_readers_language(http):
    response = http.post(
        "/v1/rosters", content=saved("password.xlsx"), headers={"Accept-Language": "zh-TW"}
    )

    assert refusal(response) == "invalid_request"
    assert "密碼" in response.json()["detail"]


def test_only_this_route_takes_a_large_body(http):
    body = b"Mei".ljust(2 * 1024 * 1024)

    assert ok(http.post("/v1/rosters", content=body))["tables"][0]["players"][0]["name"] == "Mei"
    assert refusal(http.post("/v1/rosters", content=iter([body, b" "]))) == "body_too_large"
    assert refusal(http.post("/v1/rooms", content=body[:70_000])) == "body_too_large"


def test_a_table_size_must_fit_a_room(http):
    for query in ("table_size=0", "table_size=101", "table_size=2&table_size=3"):
        assert refusal(http.post(f"/v1/rosters?{query}", content="Mei")) == "malformed_request"


def test_a_reply_accounts_for_each_column_and_row_and_asks_in_the_callers_language(http):
    text = "姓名,手机,是否参加\n张芳,13800000001,看情况\n陈伟,,否"

    roster = ok(http.post("/v1/rosters?lang=zh-Hans", content=text.encode("gbk")))

    assert roster["charset"] == "gb18030"
    assert [(x["id"], x["heading"], x["examples"], x["role"]) for x in roster["columns"]] == [
        ("A", "姓名", ["张芳", "陈伟"], "name"),
        ("B", "手机", ["13800000001"], "unused"),
        ("C", "是否参加", ["看情况", "否"], "attending"),
    ]
    [doubt], [sheet] = roster["doubts"], roster["sheets"]
    assert (doubt["about"], doubt["line"], doubt["text"]) == (
        "person",
        2,
        "张芳 13800000001 看情况",
    )
    assert "来不来" in doubt["question"]
    assert sheet["rows"][2]["cells"] == ["陈伟", "", "否"]
    assert [(x["name"], x["left_out"]) for x in sheet["rows"][2]["entries"]] == [("陈伟", "不参加")]


def test_a_refusal_for_want_of_headings_gives_the_columns_with_which_to_try_again(http):
    content = xlsx({"Notes": [["x"]], "Lista": [["Kuka", "Mistä"], ["Matti", "Turku"]]})

    problem = http.post("/v1/rosters?sheets=2", content=content).json()
    query = f"sheets=2&heading_row=2!1&roles={problem['columns'][1]['id']}:name,B:group"
    roster = ok(http.post(f"/v1/rosters?{query}", content=content))

    assert problem["columns"][1]["examples"] == ["Kuka", "Matti"]
    assert roster["tables"][0]["players"] == [{"name": "Matti", "ref": None, "group": "Turku"}]


@pytest.mark.parametrize(
    "query",
    [
        "roles=A:king",
        "roles=ZZ:name",
        "sheets=one",
        "heading_row=-1",
        "charset=zlib",
        "charset=gbk,gbk",
    ],
)
def test_a_choice_that_cannot_be_read_is_refused_by_name(http, query):
    response = http.post(f"/v1/rosters?{query}", content="Mei")

    assert refusal(response) == "malformed_request"
    assert query.split("=")[0] in response.json()["detail"]
