import io
import zipfile

import pytest

from domain.refusals import Refusal
from infra.roster_files.child import read_in_child
from infra.roster_files.encodings import decode
from infra.roster_files.formats import MAX_UNPACKED, read_roster
from tests.rosters import (
    STAFF,
    STAFF_PEOPLE,
    left_out,
    people,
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
    ("text", "encodings"),
    [
        *((text, "gbk") for text in ("张三", "郑伟", "谢伟", "阿明\n小美", "姓名\n王堃", "陳偉")),
        *((text, "big5") for text in ("陳偉", "林美", "王小明", "阿明\n小美", "姓名\n許功蓋")),
        *((text, "cp1252") for text in ("José\nPeña", "Zoë O’Brien", "Niño\nMüller", "María")),
        *((text, "utf-16-le utf-16-be") for text in ("Mei", "张三\n李四")),
        *((text, "utf-8") for text in ("Иван\nлев", "Νίκος", "José", "Nguyễn", "김민수")),
    ],
)
def test_the_encoding_of_even_one_name_is_found(text, encodings):
    for encoding in (*encodings.split(), "utf-8", "utf-8-sig", "utf-16"):
        assert decode(text.encode(encoding)) == text, encoding


@pytest.mark.parametrize("name", ["staff.xlsx", "staff.xls"])
def test_an_offices_workbook_gives_the_people_of_a_clean_one(name):
    roster = read_roster(saved(name))

    assert people(roster) == people(read_roster(xlsx({"1": STAFF}))) == STAFF_PEOPLE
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

    roster = read_roster(xlsx({"1": [["Name", "ID"], ["Mei", number]]}, adjust))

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

    assert seating(read_roster(xlsx({"1": rows}, adjust))) == {"1": ["Mei", "Jun"], None: ["Bo"]}


@pytest.mark.parametrize(
    ("sheets", "tables", "ignored"),
    [
        ({"A": [["Name"], ["Mei"]], "B": [["Name"], ["Jun"]]}, {None: ["Mei", "Jun"]}, 2),
        ({"A": [["Name"], ["Mei"]], "A (2)": [["Name"], ["Mei"]]}, {None: ["Mei"]}, 3),
        ({"Table 2": [["Mei"]], "Table 1": [["Jun"]]}, {"Table 1": ["Jun"], "Table 2": ["Mei"]}, 0),
        (
            {"A": [["Name"], ["Mei"], ["Bo"]], "B": [["Name", "Table"], ["Mei", 1]]},
            {"1": ["Mei"]},
            4,
        ),
        (
            {"A": [], "B": [["Guest list"], [1, "Tan, Robert, Jr."]]},
            {None: ["Tan, Robert, Jr."]},
            1,
        ),
    ],
)
def test_sheets_are_joined_without_seating_anyone_twice(sheets, tables, ignored):
    roster = read_roster(xlsx(sheets))

    assert (seating(roster), len(roster.ignored)) == (tables, ignored)


REFUSED = {
    "protected by a password": lambda: saved("password.xlsx"),
    # A FILEPASS record, put in the place of the first record after the header.
    "by a password": lambda: saved("staff.xls").replace(b"\xe1\0\2\0", b"\x2f\0\2\0", 1),
    r"\.ods files": lambda: archive({"mimetype": "", "content.xml": ""}),
    "Numbers file": lambda: archive({"Index/Document.iwa": ""}),
    "a document": lambda: archive({"word/document.xml": ""}),
    "ZIP archive": lambda: archive({"staff.xlsx": ""}),
    "a PDF": lambda: b"%PDF-1.7",
    "a picture": lambda: b"\x89PNG\r\n",
    "a web page": lambda: b"<html><table><tr><td>Mei",
    "not in a form": lambda: b"--x\r\nContent-Disposition: form-data",
    "isn't text": lambda: bytes(range(256)),
    "damaged or incomplete": lambda: saved("staff.xlsx")[:3000],
    "line 3. Some characters": lambda: "姓名\n张芳芳\n陈伟".encode()[:-1],
    "row 5 of the sheet '名单'. A formula was saved without": staff_workbook,
    "more than 16 MiB": lambda: archive({"[Content_Types].xml": b" " * (MAX_UNPACKED + 1)}),
    "line 2. Characters became question": lambda: b"Name,ID\n??,1\nMei,2\n???,3",
    "columns are merged": lambda: xlsx(
        {"1": STAFF}, lambda book: book["1"].merged_cells.add("H1:H1048576")
    ),
    "500 columns": lambda: xlsx({"1": [[None] * 500 + ["Mei"]]}),
    "2000000 characters": lambda: xlsx({"1": [["x" * 30_000] * 70]}),
}


@pytest.mark.parametrize("told", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_by_name(told):
    with pytest.raises(Refusal, match=told):
        read_roster(REFUSED[told]())


def test_a_reading_that_takes_too_long_is_stopped():
    with pytest.raises(Refusal, match="takes too long"):
        read_in_child(saved("staff.xlsx"), None, seconds=0.001)
