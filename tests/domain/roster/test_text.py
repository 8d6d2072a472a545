import pytest

from domain.refusals import Refusal
from tests.rosters import STAFF, STAFF_PEOPLE, as_text, doubts, left_out, people, read, seating


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("#接龙\n中秋博饼\n例 张三\n\n1. 阿明\n2. Mei", "阿明|Mei"),
        ("Saturday, who's in?\n1. Ana\n2. Robert Tan, Jr.", "Ana|Robert Tan, Jr."),
        ("一、阿明\n二、小美", "阿明|小美"),
        ("1，阿明", "阿明"),
        ("1,阿明\n2,小美", "阿明|小美"),
        ("#1 Mei\n#2 Jun", "Mei|Jun"),
        ("Players: Mei, Jun", "Mei|Jun"),
        ("Players:\nMei, Jun\nAna", "Mei|Jun|Ana"),
        ("阿明 阿华 小美 大伯", "阿明|阿华|小美|大伯"),
        ("序号\t姓名\t部门\n1\t张三\t销售", "张三"),
        ("Mei", "Mei"),
        ("Mei,Jun;Ana，阿明、小美；大伯", "Mei|Jun|Ana|阿明|小美|大伯"),
        ("Mei\tJun\tAna", "Mei|Jun|Ana"),
        ("Mei, Jun, Bo\nAna, Robert Tan, Jr.", "Mei|Jun|Bo|Ana|Robert Tan, Jr."),
        ("1. Mei 2. Jun 3) Ana", "Mei|Jun|Ana"),
        ("(1) Mei\n２．Jun\n③Ana\n4️⃣ Lola\n5 Bo\n6: Cy\n7.", "Mei|Jun|Ana|Lola|Bo|Cy"),
        ("1\tMei\n2\tJun", "Mei|Jun"),
        ("1.\tMei\n2.\tJun", "Mei|Jun"),
        ("- Mei\n• Jun\n* @Ana", "Mei|Jun|Ana"),
        ("@\u2068Mei Tan\u2069 @阿明\u2005@Jun", "Mei Tan|阿明|Jun"),
        ("Mei\rJun\r\nAna\u2028Bo", "Mei|Jun|Ana|Bo"),
        (
            "1. Tan, Robert, Jr.\n2. 阿明、小美\n3. 大伯，二伯",
            "Tan, Robert, Jr.|阿明|小美|大伯|二伯",
        ),
        ("1. Ana\n2. Bo\nCy\nSee you there!", "Ana|Bo|Cy"),
        ("9.25 晚上博饼\n时间：18:30\n1. 例 张三\n2. 阿明 13800138000", "阿明"),
        ("张 三\n欧阳 娜娜\nMary Ann\n🐯", "张三|欧阳 娜娜|Mary Ann|🐯"),
        ('"Tan, Robert, Jr."\nMei', "Tan, Robert, Jr.|Mei"),
        ("Name\nTan, Robert, Jr.\nLim, Mei", "Tan, Robert, Jr.|Lim, Mei"),
        ("First name,Last name\nMei,Tan\n芳,张", "Mei Tan|张芳"),
        ("English name,姓名\nFay,张芳", "张芳"),
        ("中文名,英文名\n（必填）,选填\n张芳,Fay\n,Nan", "张芳|Nan"),
        ("姓名,是否参加\n张芳,是\n陈伟,否\n林强,", "张芳|林强"),
        ("```\n| Name | Note |\n|---|---|\n| Mei | |\n```", "Mei"),
        ("Name,Title\nMei,Staff\nJun,Guest", "Mei|Jun"),
        ("Guest 1\nGuest 2", "Guest 1|Guest 2"),
    ],
)
def test_a_pasted_list_gives_its_people(pasted, names):
    assert seating(read(pasted)) == {None: names.split("|")}


def test_all_that_is_left_out_of_a_chat_is_listed():
    assert left_out(read("#接龙\n周六晚上\n例 张三\n\n1. 阿明\n2.\n共 1 人")) == [
        (1, "#接龙", "a title"),
        (2, "周六晚上", "a note"),
        (3, "例 张三", "an example"),
        (6, "2.", "no name"),
        (7, "共 1 人", "a total"),
    ]


CLEAR = {
    "00200\t孙悦\t财务部": "孙悦",
    "1陳美玲\n2阿明": "陳美玲|阿明",
    "阿公 阿嬤 爸 媽 小明": "阿公|阿嬤|爸|媽|小明",
    "陈美玲 阿明 Kevin 王芳": "陈美玲|阿明|Kevin|王芳",
    "陈美玲 Mei\n王芳 Fay": "陈美玲 Mei|王芳 Fay",
    "1. Ana\n2. Ben (will be late, has to pick up the kids first)": "Ana|Ben",
    "1. Robert (Bob) Tan\n2. 张伟（大）": "Robert (Bob) Tan|张伟（大）",
    "1. Ana ✅\n2. Ben ❌\n3. Cy - not coming\n4. Di (can't make it)\n5. Kim No": "Ana|Kim No",
    "Ana: yes\nBen: no\nCy: 0917 123 4567": "Ana|Cy",
    "1. 张三请假\n2. 李四 来不了\n3. 王五 1人": "王五",
    "1. Ana +63 917 123 4567\n2. Ben (0917-123-4567)\n3. cy@example.com Cy": "Ana|Ben|Cy",
    "1. 张三１３８００００００００１\n2. 李四 电话：138-0000-0002": "张三|李四",
    '"Tan, Mei" <mei@example.com>; "Lim, Jun" <jun@example.com>': "Tan, Mei|Lim, Jun",
    "Name,Dept\nMei 09171234567,Sales\nJun <jun@example.com>,Audit": "Mei|Jun",
    "Sales, Al\nTan, Bo, Jr.\nDe Leon, Cy P.": "Sales, Al|Tan, Bo, Jr.|De Leon, Cy P.",
    "Ana, Ben, and Cy": "Ana|Ben|Cy",
    "Ana & Ben": "Ana|Ben",
    "Going (2)\nAna\nCy\nNot going (1)\nBen": "Ana|Cy",
    "参加：张三、李四\n不参加：王五、赵六": "张三|李四",
    "参加：\n1. 张三\n请假：\n1. 李四": "张三",
    "Name,Dept\nAna,HR\nDeclined,\nBen,IT": "Ana",
    "Name,Unable to attend?\nAna,No\nBen,Yes": "Ana",
    "姓名,参加,不参加\n张三,√,\n李四,,√": "张三",
    "姓名,是否参加抽奖\n张三,是\n李四,否": "张三|李四",
    "您的大名,出席\n陳怡君,V\n林志豪,X": "陳怡君",
    "Legal Name,Preferred Name\nAna Cruz,Annie\nBen Tan,": "Ana Cruz|Ben Tan",
    "Dept,Name\nTotal Rewards,Bob\n审核部,赵六": "Bob|赵六",
    "First name,Last name\nLi,Li\nAnn,Na": "Li Li|Ann Na",
    "1. 陈中秋\n2. Joy Going\n3. Io 0917–123–4567": "陈中秋|Joy Going|Io",
    "T1: Ana, Ben\nT2: Cy": "Ana|Ben|Cy",
    "Will Tan\nMay Go\nAn Do\nGrace Hall": "Will Tan|May Go|An Do|Grace Hall",
    "Vorname;Nachname;Tisch\nJörg;Weiß;1": "Jörg Weiß",
    "Name,Vorname\nWeiß,Jörg": "Jörg Weiß",
    "Full name,First name,Last name\nMei Tan,Mei,Tan": "Mei Tan",
    "First Name\nMei\nJun": "Mei|Jun",
    'Name,As,RSVP\nMei,Guest,Attending\nJun,,"Yes, no pork"\nBo,,I can\'t come': "Mei|Jun",
    "Your full name (as on your badge),Are you joining us?\nMei,Y\nJun,N": "Mei",
    "請問您的姓名？,是否出席\n陳偉,會出席\n林美,不克出席": "陳偉",
    "姓名,是否参加,是否素食,是否带家属\n张三,√,否,否\n李四,×,是,否": "张三",
    "Name,Job,Manager,Phone\nMei,Sales Lead,Al Uy,09171234567\nJun,Sales Lead,Al Uy,": "Mei|Jun",
    "Name,Pax\nMei,1\nJun,1": "Mei|Jun",
    "序号,姓名\n1,张三\n2,李四\n,制表人：王五\n,日期：2026年9月1日": "张三|李四",
    "No.,Name\n1,Mei\n,Noted by\n,Ana Uy\n2,Jun": "Mei|Jun",
}


@pytest.mark.parametrize("text", CLEAR)
def test_an_ordinary_list_is_read_with_no_doubts(text):
    roster = read(text)

    assert [name for _, name, _, _ in people(roster)] == CLEAR[text].split("|")
    assert doubts(roster) == []


@pytest.mark.parametrize(
    ("text", "names", "line", "asked"),
    [
        ("Name,Attending\nMei,yes\nJun,maybe", "Mei|Jun", 3, "whether they are coming"),
        ("Name,Attending\nMei,yes\nJun,", "Mei|Jun", 3, "whether they are coming"),
        ("姓名,备注\n张三,\n李四,已请假", "张三", 3, "whether they are coming"),
        ("Name,Status\nMei,Active\nJun,Resigned", "Mei", 3, "whether they are coming"),
        ("Name,Free on Friday\nMei,yes\nJun,no", "Mei|Jun", 1, "who is coming"),
        ("Name,Referrer's name\nMei,Ana\nJun,Ben", "Mei|Jun", 1, "more names"),
        ("Name,Asawa\nMei Tan,Al Tan\nJun Lim,Bea Lim", "Mei Tan|Jun Lim", 1, "more names"),
        ("Name,Spouse\nMei,Al\nJun,N/A", "Mei|Al|Jun", 1, "companions"),
        ("Name,Plus one\nMei,Yes\nJun,No", "Mei|Jun", 2, "bring someone"),
        ("姓名,参加人数\n张三,1\n李四,3", "张三|李四", 3, "bring someone"),
        ("1. Mei +1\n2. Jun", "Mei|Jun", 1, "bring someone"),
        ("Name,Table\nRamon & Nila Tan,1", "Ramon Tan|Nila Tan", 2, "one person, or more"),
        ("Name,Table\nMr. and Mrs. Tan,1", "Mr. Tan|Mrs. Tan", 2, "one person, or more"),
        ("Al Uy, Bo Go\nCy Sy, Di Ong", "Al Uy, Bo Go|Cy Sy, Di Ong", 1, "one person, or more"),
        ("林晓岚 出纳\n陈柏舟", "林晓岚 出纳|陈柏舟", 1, "one person, or more"),
        ("Al,Bo,Cy,Di\nEd,Flo,Gil,Hu", "Al|Bo|Cy|Di|Ed|Flo|Gil|Hu", 1, "more names"),
        ("Mei,2\nJun,2\nAna,1", "Mei|Jun|Ana", 1, "no heading"),
        ("Ana\nWaitlist:\nBen", "Ana|Ben", 3, "whether they are coming"),
        ("1. 王志强（老婆不来）", "王志强", 1, "whether they are coming"),
        ('Name,RSVP\nAna,"Yes, but I can\'t make it"', "Ana", 2, "whether they are coming"),
        ("Name,RSVP,Plus one\nAna,might,Yes", "Ana", 2, "whether they are coming"),
        ("Name,Table\nAna,1\nBen,Cancelled", "Ana", 3, "whether they are coming"),
        ("Name,Pax\nAna,1\nBen,0", "Ana", 3, "whether they are coming"),
        ("Mr. and Mrs. Tan\nAna", "Mr. Tan|Mrs. Tan|Ana", 1, "one person, or more"),
        ('Names,Table\n"Al Uy, Bo Go",1', "Al Uy, Bo Go", 2, "one person, or more"),
        ('Names,Table\n"Al Uy\nBo Go",1', "Al Uy|Bo Go", 2, "one person, or more"),
        ("Ann Lee: vegan\nBob", "Ann Lee: vegan|Bob", 1, "just a name"),
        ("1. Ana\n2. ~Ben~", "Ana|~Ben~", 2, "just a name"),
        ("Ana\nBoard of Directors", "Ana|Board of Directors", 2, "just a name"),
        ("Bring:\n1. Dice\nPlayers:\n1. Ana", "Ana", 2, "a person"),
        ("Guest", "Guest", 1, "a person"),
        ("中秋快乐", "中秋快乐", 1, "a person"),
        ("Mei\nSee you there!\nJun", "Mei|Jun", 2, "a person"),
        ("Ana Uy\n1. Mei", "Mei", 1, "a person"),
        ("Name,ID\nMei,7\nJun,7", "Mei|Jun", 3, "also on line 2"),
        ("Name,ID,Table\nMei,7,1\nMei,7,2", "Mei", 2, "also at '2'"),
        ("Mei\nJun\nMei", "Mei|Jun|Mei", 3, "listed twice"),
        ("Name,RSVP\nMei,yes\nJun,yes\nMei,no", "Mei|Jun", 2, "listed twice"),
        ("Name,ID\nMei,1.23457E+11", "Mei", 2, "rounded id"),
        ("Name,ID\n#REF!,1\nMei,2", "Mei", 2, "has no name"),
        ("Name,ID\n,1\nMei,2", "Mei", 2, "has no name"),
        ("Mei\njun@example.com", "Mei", 2, "has no name"),
        ("Name,ID\n??,1\nMei,2", "Mei", 2, "has no name"),
        ("Name,Table\nTan, Robert,1", "Tan", 2, "don't line up"),
        ("Name Group Table\nTan Mei Sales 1", "Tan", 2, "don't line up"),
        ('Name,Table\nAna,1\n"Mei,1\nJun,2', "Ana|Mei|Jun", 3, "don't line up"),
        ("Name,Table\n" + "x" * 41 + ",1", "x" * 40, 2, "40 characters"),
        ("Mei\n" + "x" * 41, "Mei|" + "x" * 40, 2, "40 characters"),
    ],
)
def test_what_is_not_clear_is_a_doubt_and_the_rest_is_read(text, names, line, asked):
    roster = read(text)

    assert [name for _, name, _, _ in people(roster)] == names.split("|")
    assert doubts(roster)[0][0] == line
    assert asked in doubts(roster)[0][1]


def test_the_end_of_a_long_cell_or_column_counts_as_much_as_its_start():
    many = [f"Guest {n}" for n in range(150)]

    assert seating(read("Name,Dept\n" + "、".join(many[:70]) + ",HR")) == {None: many[:70]}
    assert seating(read("Name,RSVP\n" + "".join(f"{x},\n" for x in many[:100]) + "Yo,No")) == {
        None: many[:100]
    }


def test_an_id_and_a_department_are_known_without_headings():
    assert people(read("00200\t孙悦\t财务部")) == [(None, "孙悦", "00200", "财务部")]
    assert people(read("uid,Name\nu7,Mei")) == [(None, "Mei", "u7", None)]


def test_a_department_is_the_last_part_of_its_first_path():
    text = "姓名,部门\n张三,某公司/研发中心/平台部；某公司/工会\n李四,R&D/QA"

    assert [group for *_, group in people(read(text))] == ["平台部", "R&D/QA"]


def test_the_caller_overrules_the_heading_row_and_the_roles():
    text = "Juhlat\nNimi,Osasto,Pöytä\nMatti,Myynti,1\nAino,Talous,2"
    with pytest.raises(Refusal, match="no heading says") as refused:
        read(text)
    roles = {(0, "A"): "name", (0, "B"): "group", (1, "C"): "table"}

    roster = read(text, heading_rows={0: 2}, roles=roles)

    assert [column.id for column in refused.value.columns] == ["A", "B", "C"]
    assert people(roster) == [("1", "Matti", None, "Myynti"), ("2", "Aino", None, "Talous")]
    assert doubts(roster) == []


def test_a_choice_settles_the_doubt_about_it():
    spouses, tables = "Name,Spouse\nMei,Al", "Name,Table\nMei,VIP\nJun,"

    for text, choices, seated in [
        (spouses, {"roles": {(0, "B"): "unused"}}, {None: ["Mei"]}),
        (spouses, {"roles": {(0, "B"): "plus_one"}}, {None: ["Mei", "Al"]}),
        (tables, {"fill_down": True}, {"VIP": ["Mei", "Jun"]}),
        (tables, {"fill_down": False}, {"VIP": ["Mei"], None: ["Jun"]}),
    ]:
        assert len(doubts(read(text))) == 1
        assert (seating(roster := read(text, **choices)), doubts(roster)) == (seated, [])


@pytest.mark.parametrize(
    "text",
    [
        *(as_text(STAFF, delimiter) for delimiter in (",", ";", "\t", "，", ", ", " | ")),
        as_text(STAFF, "  ").replace("Tan Mei", '"Tan Mei"'),
        as_text(row[::-1] for row in STAFF),
        "sep=;\r\n" + as_text(STAFF, ";"),
        "名单,,,\n制表人：小王\n,,,\n" + as_text(STAFF) + "合计,4,,\n备注：请准时\n",
        as_text([*STAFF[:3], *STAFF[:1], *STAFF[3:]]),
        as_text([["Table No.", "Full Name *", "Employee ID", "Dept"], *STAFF[1:]]),
        as_text([["桌號", '"姓 名\nName"', "員工編號", "部門（必填）"], *STAFF[1:]]),
        as_text([*STAFF[:1], ["Table", "Name", "ID", "Department"], *STAFF[1:]]),
        as_text(STAFF).replace("\n1,Tan", "\n,Tan").replace("\n2,陈伟,01", "\n,陈伟,01"),
        as_text(STAFF).replace("00006", '="00006"').replace("00417", "'00417"),
        as_text(STAFF).replace("\n1,", "\n1.0,"),
        as_text([*STAFF, STAFF[1]]),
    ],
)
def test_a_sheet_gives_the_same_people_however_it_is_written(text):
    assert people(read(text)) == STAFF_PEOPLE


@pytest.mark.parametrize(
    "text",
    [
        "座位表\n第1桌,第2桌\n张三,王五\n李四,",
        ",第1桌,第2桌\n1,张三,王五\n2,李四,\n合计,2,1",
        "第1桌\t张三\t李四\n第2桌\t王五",
        "桌号,姓名\n第1桌,张三、李四\n第2桌,王五",
        "桌号,座位1,座位2\n第1桌,张三,李四\n第2桌,王五,",
        "第1桌：张三、李四\n第2桌：王五",
        "第1桌（2人）\n1. 张三\n2. 李四\n\n第2桌\n1. 王五",
        "姓名,部门\n第1桌,\n张三,销售\n李四,销售\n第2桌,\n王五,财务",
        "第1桌,,第2桌,\n姓名,部门,姓名,部门\n张三,销售,王五,财务\n李四,销售,,",
        "桌号,姓名,桌号,姓名\n第2桌,王五,第1桌,张三\n,,第一桌,李四",
    ],
)
def test_a_seating_chart_gives_its_tables(text):
    assert seating(read(text)) == {"第1桌": ["张三", "李四"], "第2桌": ["王五"]}


def test_people_with_no_table_are_dealt_evenly_into_new_ones():
    text = "Name,Table\nHost,2\nHostess,2\n" + "".join(f"P{n},\n" for n in range(21))

    assert {k: len(v) for k, v in seating(read(text)).items()} == {"2": 2, None: 21}
    assert {k: len(v) for k, v in seating(read(text, table_size=10)).items()} == {
        "2": 2
    } | dict.fromkeys("134", 7)


def test_names_that_look_alike_get_refs_that_nobody_has():
    roster = read("Name,ID\nMei,\nＭＥＩ,line-2\nJun、Jun,\nAna,")

    assert [ref for _, _, ref, _ in people(roster)] == [
        *("line-2-2", "line-2", "line-4", "line-4-2", None)
    ]


def test_a_department_beside_a_name_in_a_chat_is_its_group():
    assert people(read("1. 张三 销售部\n2. 财务部-李四\n研发部：\n3. 王五")) == [
        (None, "张三", None, "销售部"),
        (None, "李四", None, "财务部"),
        (None, "王五", None, "研发部"),
    ]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "No names were found"),
        ("姓名,部门\n", "No names were found"),
        ("Tan,Mei\nLim,Jun", "line 1. There are several columns"),
        ("Nimi,Pöytä\nMatti,1\nAino,1", "line 1. There are several columns"),
        pytest.param("Name,Table\n" + "Mei,1\n" * 101, "line 102. The table '1'", id="players"),
        pytest.param("Mei\n" * 4001, "line 4001. A roster can have up to 4000", id="people"),
        pytest.param("-\n" * 10_001, "line 10001. A roster can have up to 10000", id="rows"),
        pytest.param(
            "Name,Table\n" + "".join(f"Mei,{n}\n" for n in range(201)), "201 tables", id="tables"
        ),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line_and_cause(text, told):
    with pytest.raises(Refusal, match=told):
        read(text)


@pytest.mark.parametrize("headings", ["Name,Day 1,Day 2", "Name,Q1,Q2", "姓名,问题1,问题2"])
def test_other_headings_may_end_in_a_number(headings):
    roster = read(f"{headings}\nMei,a,b\nJun,a,b\n")

    assert (seating(roster), doubts(roster)) == ({None: ["Mei", "Jun"]}, [])


@pytest.mark.parametrize("text", ["Mei, Jun, You", "1. 张芳\n2. 陈伟\n3. 我"])
def test_a_pronoun_in_place_of_a_name_is_a_doubt(text):
    (doubt,) = doubts(read(text))

    assert doubt[1].startswith("Is this just a name?")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("1. 张芳\n2. 林强 带2个小孩", "林强"),
        ("1. 张芳\n2. 林强 带老婆", "林强"),
        ("1. 张芳\n2. 林强（帶兩個兒子）", "林强"),
        ("1. Mei\n2. Cy Go and wife", "Cy Go"),
        ("1. Mei\n2. Cy Go with my 2 kids", "Cy Go"),
        ("Name,Notes\nEd Sy,bringing husband", "Ed Sy"),
    ],
)
def test_a_companion_who_is_not_named_is_a_doubt_and_no_part_of_the_name(text, name):
    roster = read(text)

    assert seating(roster)[None][-1] == name
    assert doubts(roster) == [(2, "They may bring someone who isn't named. Is anyone to be added?")]


def test_someone_who_brings_nobody_is_no_doubt():
    roster = read("1. 张芳\n2. 林强 不带家属")

    assert (seating(roster), doubts(roster)) == ({None: ["张芳", "林强"]}, [])


@pytest.mark.parametrize(
    "text", ["Name,Status\nAna,Yes\nBen,No\nFe,Maybe", "姓名,状态\n张芳,已确认\n陈伟,候补\n林强,否"]
)
def test_a_maybe_does_not_silence_the_question_about_a_column_of_answers(text):
    assert doubts(read(text)) == [(1, "Does this column say who is coming?")]


def test_a_chosen_role_replaces_the_proposed_column_of_that_role():
    roster = read("Name,Dept,Team\nAna,HR,Red\n", roles={(0, "C"): "group"})

    assert people(roster) == [(None, "Ana", None, "Red")]
    assert [x.role for x in roster.readings[0].columns.values()] == ["name", "unused", "group"]


def test_a_mobile_number_or_an_email_address_is_no_ref():
    ids = ["ana@x.com", "0917 123 4567", "13800138000", "+65 8123 4567", "202600000417"]
    names = ["Ana", "Ben", "Cy", "Di", "Ed"]
    roster = read("Name,ID\n" + "\n".join(map(",".join, zip(names, ids, strict=True))))

    assert [ref for _, _, ref, _ in people(roster)] == [*[None] * 4, "202600000417"]
    assert [line for line, _ in doubts(roster)] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"roles": {(0, "Z"): "name"}}, "roles has Z"),
        ({"sheets": frozenset([2])}, "sheets has 2"),
        ({"heading_rows": {0: 9}}, "heading_row has 9"),
    ],
)
def test_a_choice_of_something_that_the_file_lacks_is_refused(choice, cause):
    with pytest.raises(Refusal, match=cause):
        read("Name,Dept\nAna,HR\n", **choice)
