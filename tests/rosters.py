"""Rosters to read, and what every reading must satisfy."""

import io
import re
from pathlib import Path

import openpyxl

from domain.log.actors import HOST
from domain.room import commands as c
from domain.room.decider import step
from domain.roster.model import Choices
from domain.text import clean_name
from infra.roster_files.formats import read_roster

# LibreOffice's conversions of the tests' own workbooks, and a copy encrypted by msoffcrypto-tool.
SAVED = Path(__file__).parent / "infra/roster_files/saved"

CONTACT = re.compile(r"[0-9]{7}|\w@\w+\.[a-z]", re.ASCII)

STAFF = [
    ["桌号", "姓名", "工号", "部门"],
    ["1", "张芳", "00006", "财务部"],
    ["1", "Tan Mei", "00417", "销售部"],
    ["2", "陈伟", "00020", "销售部"],
    ["2", "陈伟", "01003", "研发部"],
]
STAFF_PEOPLE = [tuple(row) for row in STAFF[1:]]


def saved(name):
    return (SAVED / name).read_bytes()


def as_text(rows, delimiter=","):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def xlsx(sheets, adjust=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    adjust(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def staff_workbook():
    """STAFF as an office keeps it. Its formulas have no results until a program saves it."""
    rows = [
        ["2026 年中秋博饼名单"],
        ["序号", "座位", None, "姓名", "工号", "部门"],
        [None, "桌号", "座号"],
        ["=ROW()-3", 1, 1, "张　芳", 6, "财务部"],
        ["=ROW()-3", None, 2, '="Tan "&"Mei"', 417, "销售部"],
        ["=ROW()-3", 2, 1, "陈伟", 20, "=F5"],
        ["=ROW()-3", None, 2, "已离职", 21, "销售部"],
        ["=ROW()-3", None, 3, "陈伟", 1003, "研发部"],
        ["合计", None, None, "=COUNTA(D4:D8)"],
    ]

    def adjust(book):
        sheet = book["名单"]
        for cells in ("A1:F1", "A2:A3", "B2:C2", "D2:D3", "E2:E3", "F2:F3", "B4:B5", "B6:B8"):
            sheet.merge_cells(cells)
        for cell in sheet["E"]:
            cell.number_format = "00000"
        sheet.row_dimensions[7].hidden = True
        book["去年"].sheet_state = "hidden"

    return xlsx({"名单": rows, "说明": [["请核对"]], "去年": [["姓名"], ["林强"]]}, adjust)


def people(roster):
    return [(t.title, p.name, p.ref, p.group) for t in roster.tables for p in t.players]


def seating(roster):
    return {table.title: [player.name for player in table.players] for table in roster.tables}


def entries(roster):
    return [entry for reading in roster.readings for entry in reading.entries]


def left_out(roster):
    return [(x.place.line, x.text, str(x.left_out)) for x in entries(roster) if x.left_out]


def doubts(roster):
    """Each as its line and its question."""
    asked = [doubt for reading in roster.readings for doubt in reading.doubts] + entries(roster)
    return [(each.place.line, str(each.question)) for each in asked if each.question]


def read(content, **choices):
    """Also checks what holds of any roster."""
    roster = read_roster(
        content.encode() if isinstance(content, str) else content, Choices(**choices)
    )
    assert_can_be_opened(roster)
    rows = {row.place for reading in roster.readings for row in reading.sheet.rows}
    assert rows == {entry.place for entry in entries(roster)}
    return roster


def assert_can_be_opened(roster):
    refs = [ref for _, _, ref, _ in people(roster) if ref]
    assert len(refs) == len(set(refs))
    for table in roster.tables:
        assert not any(CONTACT.search(player.name) for player in table.players)
        assert [clean_name(p.name) for p in table.players] == [p.name for p in table.players]
        opening = c.OpenRoom("id", "0" * 64, players=tuple(table.players))
        room = step(None, opening, HOST, "2026-09-25T11:30:00.000000Z").state
        assert len(room.players) == len(table.players) > 0
