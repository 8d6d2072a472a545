"""Which column holds what, going by the headings."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.roster.model import Row
from domain.roster.wording import HAN, plain, table_title

Role = Literal["name", "given", "family", "ref", "group", "table", "attending", "other"]

# Where a sheet has two headings of one role, the one that is earlier here is used. Phone and
# identity card numbers are never refs, as anyone with a room's code can read those.
_PATTERNS: Final[Sequence[tuple[Role, str]]] = (
    ("name", "姓名|(full)?names?|名字|中文(姓名|名)"),
    (
        "name",
        "([员員职職]工|人[员員]|[宾賓]客|[来來嘉][宾賓]|[学學]生|[会會成][员員])(姓名|名字|名[称稱])",
    ),
    ("name", "([参參][加与與会會赛賽]|出席|[报報]名)(人[员員]?|者)(姓名)?|[员員]工名"),
    ("name", "(employee|staff|guest|player|attendee|participant|member|student|display)s?name"),
    ("name", "(english|chinese|preferred|nick)name|英文(姓名|名)|[昵暱][称稱]|名[称稱]"),
    ("name", "(employee|guest|player|attendee|participant|member|student)s?|staff|person|people"),
    ("name", "[员員职職]工|人[员員]|[宾賓]客|[来來嘉][宾賓]|成[员員]|玩家|(人[员員])?名[单單]"),
    ("given", "(first|given|fore)names?|名"),
    ("family", "(last|family|sur)name|姓氏?"),
    (
        "ref",
        "([员員职職]工?)?工[号號]|([员員职職]工|人[员員]|[会會][员員])([编編]?[号號]|[编編代][码碼号號]|id)",
    ),
    ("ref", "(employee|emp|staff|student|member|guest|badge|personnel)(id|no|num|number|code)"),
    ("ref", "id|ref|reference|[学學][号號]|[员員][编編]|工牌[号號]?"),
    ("ref", "[编編][号號]|id(no|number)"),
    ("group", "(所[属屬在])?部[门門](名[称稱])?|(department|dept)(name)?"),
    (
        "group",
        "group|team|division|unit|[一二]?[级級]部[门門]|科室|[组組][别別]|[小分][组組]|[团團][队隊]",
    ),
    (
        "group",
        "(所[属屬在]|工作)?[单單]位(名[称稱])?|班[级級]|class|branch|分?公司|company|organi[sz]ation",
    ),
    (
        "table",
        "(餐|所在|座位|分配)?桌[号號次位别別名数數]?|桌[号號][码碼]|第?[几幾]桌|分桌|[台檯枱][号號]",
    ),
    ("attending", "是否([参參][加与與]|出席)|出席|attending|rsvp"),
    ("table", "(assigned)?(table|tbl)(no|num|number|name|id|assignment)?|席[号號次]"),
    (
        "other",
        "序[号號]?|no|sn|[备備][注註]|notes?|remarks?|性[别別]|gender|座位?[号號]?|seat(no)?",
    ),
    (
        "other",
        "[职職][位务務称稱]|title|position|([联聯][系絡])?[电電][话話]|手[机機][号號]?|phone|e?mail",
    ),
)
_COMPILED: Final = [(role, re.compile(pattern)) for role, pattern in _PATTERNS]
# The first patterns mean a whole name for certain. The rest may be a nickname, or someone's job.
_CERTAIN_NAMES: Final = 4
_NAMES: Final = ("name", "given")
_LONGEST: Final = 60


class Columns(Struct, frozen=True):
    """Where one person's details are in a row. A sheet may have several such lists side by side."""

    name: int
    family: int | None = None  # if this is set, `name` is the given name
    ref: int | None = None
    group: int | None = None
    table: int | None = None
    attending: int | None = None
    other_name: int | None = None  # such as an English one, for someone who has no Chinese name
    title: str = ""  # a table's, written above the headings


def _match(cell: str) -> tuple[int, Role] | None:
    return _match_short(cell) if 0 < len(cell) <= _LONGEST else None


@lru_cache(maxsize=1024)
def _match_short(cell: str) -> tuple[int, Role] | None:
    """Return a heading's rank and role. It may be in two languages, or have a remark."""
    text = plain(cell).lower()
    bare = re.sub(r"[\W_]", "", re.sub(r"\(.*?\)", "", text))
    chinese = re.sub(f"[^{HAN}]", "", bare)
    english = re.sub("[^a-z]", "", bare)
    for spelling in (bare, chinese, english) if chinese and english else (bare,):
        for rank, (role, pattern) in enumerate(_COMPILED):
            if pattern.fullmatch(spelling):
                return rank, role
    return None


def role_of(cell: str) -> Role | None:
    return found[1] if (found := _match(cell)) else None


def count_headings(row: Row) -> int:
    return sum(1 for cell in row.cells if _match(cell))


def is_heading_row(row: Row) -> bool:
    """`Name: Mei` in a form's header, or someone whose job is `Staff`, doesn't make one."""
    roles = {role_of(cell) for cell in row.cells}
    if "name" not in roles and not {"given", "family"} <= roles:
        return False
    filled = row.filled
    if count_headings(row) > 1 or len(filled) == 1:
        return True
    surest = min(found[0] for cell in filled if (found := _match(cell)))
    return surest <= _CERTAIN_NAMES and not any(
        cell.isdecimal() or cell[-1] in ":：" for cell in filled
    )


def continues_headings(row: Row, lists: Sequence[Columns]) -> bool:
    """Whether this is the lower row of headings that take two."""
    names = [row.cell(each.name) for each in lists]
    return count_headings(row) > 0 and all(not name or role_of(name) in _NAMES for name in names)


def find_columns(rows: Sequence[Row], above: Row | None) -> list[Columns]:
    """Read one or two rows of headings. The row above may hold more, or the tables' titles."""
    upper = [above] if above and len(above.filled) > 1 else []
    found: dict[int, tuple[int, Role]] = {}
    for row in (*upper, *rows):
        for column, cell in enumerate(row.cells):
            match = _match(cell)
            if match and (row is not above or not rows[0].cell(column)):
                found[column] = min(match, found.get(column, match))
    found = dict(sorted(found.items()))

    names = sorted((rank, column) for column, (rank, role) in found.items() if role == "name")
    parts = {role: column for column, (_, role) in found.items() if role in ("given", "family")}
    if len(parts) == 2 and not (names and names[0][0] < _CERTAIN_NAMES):
        return [replace(_columns(parts["given"], found), family=parts["family"])]

    def heading(column: int) -> list[str]:
        return [row.cell(column).rstrip("0123456789 ") for row in rows]

    repeats = [column for _, column in names if heading(column) == heading(names[0][1])]
    # Each list has as many columns before its names as the first one has.
    before = repeats[0] - min(found)
    starts = [0, *(column - before for column in repeats[1:])]
    if len(repeats) > 1 and before >= repeats[1] - repeats[0]:
        starts = [0, *repeats[1:]]
    ends = [*starts[1:], max(found) + 1]
    lists: list[Columns] = []
    for name, start, end in zip(repeats, starts, ends, strict=True):
        columns = _columns(name, {c: match for c, match in found.items() if start <= c < end})
        if lists and columns.table is None:
            columns = replace(columns, table=lists[0].table)
        titles = [table_title(above.cell(column)) for column in range(start, end)] if above else []
        lists.append(replace(columns, title=next(filter(None, titles), "")))
    return lists


def _columns(name: int, found: dict[int, tuple[int, Role]]) -> Columns:
    def best(wanted: Role) -> int | None:
        ranked = [(rank, column) for column, (rank, role) in found.items() if role == wanted]
        ranked = [(rank, column) for rank, column in ranked if column != name]
        return min(ranked)[1] if ranked else None

    return Columns(
        name,
        ref=best("ref"),
        group=best("group"),
        table=best("table"),
        attending=best("attending"),
        other_name=best("name"),
    )
