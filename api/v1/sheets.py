"""A game's scores, throws and prizes as CSV, safe to open in a spreadsheet."""

import asyncio
import codecs
import csv
import io
import re
from collections.abc import AsyncGenerator, AsyncIterable, Iterable, Iterator, Mapping, Sequence
from typing import Final

from domain.banquet.guests import with_finalists_refs
from domain.banquet.state import Banquet
from domain.messages import say, with_aside
from domain.room import events as e
from domain.room.entries import Entry, Record
from domain.room.orders import TableId
from domain.room.state import Player, Room, table_name
from domain.rules.names import PRIZE_NAMES
from domain.rules.prizes import PRIZES
from infra.languages import Language

Row = Sequence[str | int | None]

_SCORES: Final = (
    *("game", "player", "name", "status", "throws"),
    *(f"won_{prize}" for prize in PRIZES),
    *(f"holds_{prize}" for prize in PRIZES),
    *("contender_place", "contender_hand", "contender_dice"),
    *("ref", "group"),
)
_THROWS: Final = (
    *("game", "seq", "at", "round", "player", "name", "actor", "kind", "undone"),
    *("dice", "source", "hand", "won", "missed", "note"),
    *("corrected_from", "ref", "group", "actor_label"),
)
_HAND_OUT: Final = (
    *(say("Reference"), say("Name"), say("Group")),
    *(say("Prize"), say("Label"), say("Count")),
)

# Where the comma is a decimal sign, a spreadsheet starts a new cell at each semicolon.
_BEFORE_A_FORMULA: Final = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])')
# Such as 007, 1e5, 3/4 or TRUE, which would come back as something else.
_LIKE_A_VALUE: Final = re.compile(
    r"[$¥€£(.]*\d[\d\s.,/:%)e+-]*|true|false|#[a-z/0]+[!?]|#n/a", re.IGNORECASE
)
# With these taken out, a date or a time such as May 5, 1月2日 or 5 pm is like a value too.
_DATE_WORDS: Final = re.compile(
    r"(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?|[ap]m|(?<=\d)t|(?<=\d )[ap])(?![a-z])[\s.,/-]*"
    r"|[年月日号號时時点點分秒]|[上下]午",
    re.IGNORECASE,
)
_HALF_WIDTH: Final = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_DATE_IN_CHINESE: Final = re.compile(r"([〇零一二三四五六七八九十]+[年月日号號]){2,3}")


async def scores(room: Room) -> AsyncGenerator[bytes, None]:
    yield codecs.BOM_UTF8 + _encode([_SCORES, *_score_rows(room)])


async def throws(room: Room, pages: AsyncIterable[list[Record]]) -> AsyncGenerator[bytes, None]:
    """`pages` is the log up to `room`. The room says which throws were undone, and the names."""
    game_began = room.earlier_games[-1].version if room.earlier_games else 0
    standing = {throw.seq for throw in room.throws or ()}
    # A leaver whose throws were all undone is no longer among the room's players.
    players: dict[e.PlayerId, Player | e.PlayerJoined | e.PlayerChanged] = {}
    helpers: dict[str, str] = {}

    heading = codecs.BOM_UTF8 + _encode([_THROWS])
    async for records in pages:
        rows = []
        for record in records:
            entry = record.entry
            match event := entry.event:
                case e.PlayerJoined() | e.PlayerChanged():
                    players[event.player] = room.find(event.player) or event
                case e.HelperAdded():
                    helpers[event.helper] = _as_text(event.label or "")
                case e.RollRecorded() | e.ThrowVoided() | e.TurnSkipped() if entry.seq > game_began:
                    undone = entry.seq not in standing
                    corrected = room.rescored.get(entry.seq)
                    player = players[event.player]
                    row = _throw_row(entry, event, player.name, undone, corrected)
                    rows.append(
                        (room.game, *row, *_ref_and_group(player), helpers.get(entry.actor))
                    )
        yield heading + _encode(rows)
        heading = b""


async def prizes(room: Room, language: Language) -> AsyncGenerator[bytes, None]:
    headings = [language(heading) for heading in (say("Room"), *_HAND_OUT)]
    title = _as_text(room.settings.title or "")
    rows = [(title, *row) for x in room.players for row in _prize_rows(room, x, language)]
    yield codecs.BOM_UTF8 + _encode([headings, *rows])


async def banquet_prizes(
    banquet: Banquet, rooms: Mapping[TableId, Room], language: Language
) -> AsyncGenerator[bytes, None]:
    """A finalist's rows also name their own table, which is where to find them."""
    headings = [language(heading) for heading in (say("Table"), *_HAND_OUT, say("Signature"))]
    yield codecs.BOM_UTF8 + _encode([headings])
    rooms = with_finalists_refs(banquet, rooms)
    for table in banquet.tables_and_final.values():
        if (room := rooms.get(table.id)) is None:
            yield _encode([(_as_text(language(table.unreadable)), *[None] * (len(headings) - 1))])
            continue
        name, rows = table_name(table.id, room.settings.title), list[Row]()
        for player in room.players:
            home = player.table
            where = language(with_aside(name, table_name(home.id, home.title)) if home else name)
            rows += [(_as_text(where), *row, None) for row in _prize_rows(room, player, language)]
        yield _encode(rows)
        await asyncio.sleep(0)  # Other requests are served between tables.


def _prize_rows(room: Room, player: Player, language: Language) -> Iterator[Row]:
    settings = room.settings
    who = [_as_shown(text or "") for text in (player.ref, player.name, player.group)]
    for prize in reversed(PRIZES):
        if count := player.holds[prize]:
            name = language(PRIZE_NAMES[settings.ruleset][prize].message)
            yield *who, name, _as_shown(settings.prizes[prize].label or ""), count


def _score_rows(room: Room) -> Iterator[Row]:
    contenders = {
        claim.player: (place, claim.hand, _spaced(claim.dice))
        for place, claim in enumerate(room.claims, 1)
    }
    for player in room.players:
        yield (
            *(room.game, player.id, _as_text(player.name), player.status, player.throws),
            *(player.won[prize] for prize in PRIZES),
            *(player.holds[prize] for prize in PRIZES),
            *contenders.get(player.id, (None, None, None)),
            *_ref_and_group(player),
        )


def _throw_row(
    entry: Entry,
    throw: e.RollRecorded | e.ThrowVoided | e.TurnSkipped,
    name: str,
    undone: bool,
    corrected: e.ScoredRoll | None,
) -> Row:
    who = (entry.seq, entry.at, throw.round, throw.player, _as_text(name), entry.actor)
    mark = "yes" if undone else "no"
    match throw:
        case e.RollRecorded():
            roll = corrected or throw
            hand = (_spaced(roll.dice), throw.source, roll.hand)
            typed = _spaced(throw.dice) if roll.dice != throw.dice else None
            return (*who, "roll", mark, *hand, _spaced(roll.won), _spaced(roll.missed), None, typed)
        case e.ThrowVoided():
            return (*who, "void", mark, *[None] * 5, _as_text(throw.note or ""), None)
        case e.TurnSkipped():
            return (*who, "skip", mark, *[None] * 7)


def _ref_and_group(player: Player | e.PlayerJoined | e.PlayerChanged) -> Row:
    return _as_text(player.ref or ""), _as_text(player.group or "")


def _as_text(typed: str) -> str:
    """An apostrophe is how spreadsheets mark what follows as text."""
    plain = _DATE_WORDS.sub("", typed.translate(_HALF_WIDTH)).strip()
    if _LIKE_A_VALUE.fullmatch(plain) or _DATE_IN_CHINESE.fullmatch(typed):
        return f"'{typed}"
    return _BEFORE_A_FORMULA.sub("'", typed)


def _as_shown(typed: str) -> str:
    """For a sheet that people read. In a CSV the apostrophe is shown, but `="007"` shows 007.

    Not for the first column, or text with a semicolon. Where a semicolon separates cells, the
    formula would run on into other text that users typed.
    """
    marked = _as_text(typed)
    if marked == typed or ";" in typed:
        return marked
    return '="{}"'.format(typed.replace('"', '""'))


def _spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def _encode(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
