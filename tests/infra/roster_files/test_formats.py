import io
import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from domain.refusals import Refusal
from domain.roster.model import Choices
from infra.errors import Unavailable
from infra.roster_files.child import read_in_child
from infra.roster_files.formats import MAX_UNPACKED
from tests.rosters import (
    STAFF,
    STAFF_PEOPLE,
    doubts,
    left_out,
    people,
    read,
    saved,
    seating,
    staff_workbook,
    xlsx,
)


def archive(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("names", "encoding", "charset"),
    [
        (["林晓岚", "陈柏舟", "黄书瑶", "王堃"], "gbk", "gb18030"),
        (["陳美玲", "許功蓋", "王小明"], "big5", "big5hkscs"),
        (["José Peña", "Zoë O’Brien", "María"], "cp1252", "cp1252"),
        (["김하늘", "박도윤"], "euc-kr", "cp949"),
        (["Иван", "Νίκος", "Nguyễn"], "utf-16", "utf-16"),
        (["Иван", "Νίκος", "Nguyễn"], "utf-8-sig", "utf-8-sig"),
    ],
)
def test_text_is_read_in_the_encoding_that_a_spreadsheet_wrote(names, encoding, charset):
    roster = read("\r\n".join(["Name", *names]).encode(encoding))

    assert (seating(roster), roster.charset, doubts(roster)) == ({None: names}, charset, [])


def test_two_names_in_a_code_page_are_a_doubt_until_the_charset_is_given():
    content = "张三\n李四".encode("gbk")

    assert "another encoding" in doubts(read(content))[0][1]
    assert doubts(roster := read(content, charset="gbk")) == []
    assert seating(roster) == {None: ["张三", "李四"]}


def test_a_damaged_character_is_a_doubt_about_its_line():
    assert doubts(read("姓名\n张芳芳\n陈伟".encode()[:-1])) == [
        (3, "Some characters look wrong. Correct them, or choose another encoding.")
    ]


def rewritten(content, change):
    with zipfile.ZipFile(io.BytesIO(content)) as old:
        return archive({name: change(old.read(name)) for name in old.namelist()})


def strict(part):
    for kind in (b"spreadsheetml/2006/main", b"officeDocument/2006/relationships"):
        part = part.replace(
            b"http://schemas.openxmlformats.org/" + kind,
            b"http://purl.oclc.org/ooxml/" + kind.replace(b"2006/", b""),
        )
    return part


@pytest.mark.parametrize(
    "change",
    [
        strict,
        lambda part: part.replace(b"<fills", b"<fills><fill/></fills><fills"),
        lambda part: part.replace(
            b"</workbook>", b"<pivotCaches><pivotCache/></pivotCaches></workbook>"
        ),
        lambda part: part.replace("陈伟".encode(), "陈伟_x000D_".encode()),
    ],
)
def test_a_workbook_is_read_whatever_else_it_holds(change):
    assert people(read(rewritten(saved("staff.xlsx"), change))) == STAFF_PEOPLE


def test_a_format_whose_hidden_rows_are_not_seen_is_read_with_a_doubt():
    roster = read(saved("staff.ods"))

    assert ("1", "张芳", "6", "财务部") in people(roster)
    assert any("hidden rows" in question for _, question in doubts(roster))


def test_a_row_with_struck_out_text_is_a_doubt():
    def adjust(book):
        sheet = book["1"]
        sheet["B2"].font = sheet["F3"].font = Font(strike=True)  # F3 is empty.
        sheet["D3"].font = Font(strike=False)
        sheet["B4"] = CellRichText(TextBlock(InlineFont(strike=True), "陈"), "伟")

    roster = read(xlsx({"1": STAFF}, adjust))

    assert people(roster) == STAFF_PEOPLE
    assert doubts(roster) == [
        (line, "Something in this row is struck out. Are they coming?") for line in (2, 4)
    ]


@pytest.mark.parametrize("name", ["struck-out.xlsx", "struck-out.xls"])
def test_struck_out_text_is_seen_as_a_spreadsheet_program_saves_it(name):
    assert [line for line, _ in doubts(read(saved(name)))] == [2, 4]


def test_a_formula_with_no_result_is_a_doubt_about_its_row():
    roster = read(staff_workbook())

    assert [line for line, _ in doubts(roster)] == [5, 6]
    assert people(roster) == [STAFF_PEOPLE[0], ("2", "陈伟", "00020", None), STAFF_PEOPLE[3]]


def test_a_merged_column_and_a_far_cell_are_no_obstacle():
    def adjust(book):
        book["1"].merged_cells.add("H1:H1048576")
        book["1"]["A200000"] = "合计"

    assert people(read(xlsx({"1": STAFF}, adjust))) == STAFF_PEOPLE


@pytest.mark.parametrize("name", ["staff.xlsx", "staff.xls"])
def test_an_offices_workbook_gives_the_people_of_a_clean_one(name):
    roster = read(saved(name))

    assert people(roster) == people(read(xlsx({"1": STAFF}))) == STAFF_PEOPLE
    assert [(line, why) for line, _, why in left_out(roster)] == [
        *((1, "a title"), (2, "headings"), (3, "headings"), (7, "a hidden row"), (9, "a total")),
        (1, "on a sheet with no heading for names"),
        *((1, "on a hidden sheet"), (2, "on a hidden sheet")),
    ]


@pytest.mark.parametrize(
    ("number", "number_format", "ref"),
    [
        (6, "00000", "00006"),
        (123456, "000", "123456"),
        (6.0, "General", "6"),
        (202600000417, "General", "202600000417"),
        (6, '"XM"000', "XM006"),
        (1234, r"00\-000", "01-234"),
        (1234, "#,##0.00", "1234"),
        (6, "0_);[Red](0)", "6"),
    ],
)
def test_an_id_saved_as_a_number_is_read_as_it_is_shown(number, number_format, ref):
    def adjust(book):
        book["1"]["B2"].number_format = number_format

    roster = read(xlsx({"1": [["Name", "ID"], ["Mei", number]]}, adjust))

    assert people(roster) == [(None, "Mei", ref, None)]


def test_a_merged_name_is_one_person_and_a_merged_table_covers_only_its_rows():
    def adjust(book):
        book["1"].merge_cells("A2:A4")
        book["1"].merge_cells("B2:B3")

    rows = [
        ["Table", "Name", "Note"],
        [1, "Mei", "a"],
        [None, None, "b"],
        [None, "Jun"],
        [None, "Bo"],
    ]

    assert seating(read(xlsx({"1": rows}, adjust))) == {"1": ["Mei", "Jun"], None: ["Bo"]}


MEI, JUN, BO = ["Mei"], ["Jun"], ["Bo"]


@pytest.mark.parametrize(
    ("sheets", "tables", "asked"),
    [
        ({"A": [["Name"], MEI], "B": [["Name"], JUN]}, {None: ["Mei", "Jun"]}, ""),
        ({"A": [["Name"], MEI], "A (2)": [["Name"], MEI]}, {None: ["Mei"]}, ""),
        ({"Table 2": [MEI], "Table 1": [JUN]}, {"Table 1": ["Jun"], "Table 2": ["Mei"]}, ""),
        ({"A": [], "B": [["Guest list"], [1, "Tan, Robert"]]}, {None: ["Tan, Robert"]}, ""),
        (
            {"A": [["Name"], MEI, BO], "B": [["Name", "Table"], ["Mei", 1]]},
            {"1": ["Mei"], None: ["Bo"]},
            "both sheets",
        ),
        ({"A": [["Name"], MEI], "B": [JUN]}, {None: ["Mei"]}, "no heading for names"),
        ({"A": [["Name"], MEI], "Prizes": [["Name"], ["Kettle"]]}, {None: ["Mei"]}, "guests on"),
        ({"A": [["Name"], MEI, BO], "请假": [["Name"], BO]}, {None: ["Mei"]}, "not coming"),
    ],
)
def test_sheets_are_joined_without_seating_anyone_twice(sheets, tables, asked):
    roster = read(xlsx(sheets))

    assert seating(roster) == tables
    assert [asked in question for _, question in doubts(roster)] == [True] * bool(asked)


def test_the_caller_chooses_the_sheets():
    content = xlsx({"A": [["Name"], MEI], "B": [JUN], "C": [["Name"], BO]})

    roster = read(content, sheets=frozenset({2, 3}))

    assert (seating(roster), doubts(roster)) == ({None: ["Jun", "Bo"]}, [])


REFUSED = {
    "protected by a password": lambda: saved("password.xlsx"),
    # A FILEPASS record, put in the place of the first record after the header.
    "by a password": lambda: saved("staff.xls").replace(b"\xe1\0\2\0", b"\x2f\0\2\0", 1),
    "Numbers file": lambda: archive({"Index/Document.iwa": ""}),
    "a document": lambda: archive({"word/document.xml": ""}),
    "ZIP archive": lambda: archive({"staff.xlsx": ""}),
    "a PDF": lambda: b"%PDF-1.7",
    "a picture": lambda: b"\x89PNG\r\n",
    "a web page": lambda: b"<html><table><tr><td>Mei",
    "not in a form": lambda: b"--x\r\nContent-Disposition: form-data",
    "isn't text": lambda: bytes(range(256)),
    "damaged or incomplete": lambda: saved("staff.xlsx")[:3000],
    "more than 16 MiB": lambda: archive({"[Content_Types].xml": b" " * (MAX_UNPACKED + 1)}),
    "500 columns": lambda: xlsx({"1": [[None] * 500 + ["Mei"]]}),
    "2000000 characters": lambda: xlsx({"1": [["x" * 30_000] * 70]}),
}


@pytest.mark.parametrize("told", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_by_name(told):
    with pytest.raises(Refusal, match=told):
        read(REFUSED[told]())


def test_a_file_that_needs_too_much_is_stopped():
    def adjust(book):
        book["1"]["XFD1048576"] = "Mei"

    with pytest.raises(Refusal, match="too long or too much memory"):
        read_in_child(xlsx({"1": STAFF}, adjust), Choices())


def test_a_reader_that_gets_no_time_on_a_cpu_does_not_blame_the_file(monkeypatch, tmp_path):
    idle = tmp_path / "python"
    idle.write_text("#!/bin/sh\nexec sleep 60")
    idle.chmod(0o700)
    monkeypatch.setattr("sys.executable", str(idle))

    with pytest.raises(Unavailable):
        read_in_child(saved("staff.xlsx"), Choices(), seconds=1)


def test_a_member_that_is_larger_than_it_declares_is_refused():
    content = archive({"[Content_Types].xml": b" " * 99_999})

    with pytest.raises(Refusal, match="damaged"):
        read(content.replace((99_999).to_bytes(4, "little"), (9).to_bytes(4, "little")))
