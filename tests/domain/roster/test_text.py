import pytest

from domain.refusals import Refusal
from domain.roster.delimited import read_text
from domain.roster.seating import seat
from tests.rosters import (
    STAFF,
    STAFF_PEOPLE,
    as_text,
    assert_can_be_opened,
    left_out,
    people,
    seating,
)


def read(text, table_size=None):
    roster = seat(read_text(text), table_size)
    assert_can_be_opened(roster)
    return roster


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
        ("Mei, Jun\nAna, Robert Tan, Jr.", "Mei|Jun|Ana|Robert Tan, Jr."),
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
        (2, "周六晚上", "a description"),
        (3, "例 张三", "an example"),
        (6, "2.", "no name"),
        (7, "共 1 人", "a total"),
    ]


@pytest.mark.parametrize("heading", ["", "Name,ID"])
def test_a_line_that_is_too_long_for_a_name_is_left_out_for_that_reason(heading):
    name = "Maria Cristina Concepcion delos Santos Uy"

    roster = read(f"{heading}\nMei\n{name}")

    assert left_out(roster)[-1] == (3, name, "too long for a name, which can have 40 characters")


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
    assert {k: len(v) for k, v in seating(read(text, 10)).items()} == {"2": 2} | dict.fromkeys(
        "134", 7
    )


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
        ("张三,销售\n李四,财务", "line 1. There are several columns"),
        ("1\t张三\t销售\n2\t李四\t财务", "line 1. There are several columns"),
        ("张三 销售\n李四 销售", "line 1. There are several columns"),
        ("Name Group Table\nTan Mei Sales 1", "line 2. Spaces don't show"),
        ("Name,ID\nMei,7\nJun,7", "line 3. Jun has the id 7, and so has Mei on line 2"),
        ("Name,ID,Table\nMei,7,1\nMei,7,2", "line 3. Mei has the id 7"),
        ("Name,ID\nMei,1.23457E+11", "line 2. The spreadsheet has rounded"),
        ("Name,ID\n#REF!,1", "line 2. The name is a formula's error"),
        ("Name,Table\nTan, Robert,1", "line 2. This row has more cells"),
        ('Name,Table\nAna,1\n"Mei,1\nJun,2', "line 3. A quotation mark"),
        ("Name,Table\n" + "x" * 41 + ",1", "line 2. A name can have up to 40"),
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
