"""A game's scores, throws and prizes as CSV."""

import codecs
from collections.abc import AsyncGenerator, AsyncIterable, Iterable, Iterator
from typing import Final

from api.v1.logs.hand_out_list import HEADINGS, HandOut, hand_outs, workbook
from api.v1.logs.spreadsheets import Row, as_text, encode_rows
from domain.log.holders import HelperAdded, HelperRenamed
from domain.messages import say
from domain.room import events as e
from domain.room.entries import Entry, Record
from domain.room.state import Player, Room
from domain.rules.prizes import PRIZES
from infra.languages import Language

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

_PRIZE_HEADINGS: Final = (say("Room"), *HEADINGS)


async def scores(room: Room) -> AsyncGenerator[bytes, None]:
    yield codecs.BOM_UTF8 + encode_rows([_SCORES, *_score_rows(room)])


async def throws(room: Room, pages: AsyncIterable[list[Record]]) -> AsyncGenerator[bytes, None]:
    """`pages` is the log up to `room`. The room says which throws were undone, and the names."""
    game_began = room.earlier_games[-1].version if room.earlier_games else 0
    standing = {throw.seq for throw in room.throws or ()}
    # A leaver whose throws were all undone is no longer among the room's players.
    players: dict[e.PlayerId, Player | e.PlayerJoined | e.PlayerChanged] = {}
    helpers: dict[str, str] = {}

    heading = codecs.BOM_UTF8 + encode_rows([_THROWS])
    async for records in pages:
        rows = []
        for record in records:
            entry = record.entry
            match event := entry.event:
                case e.PlayerJoined() | e.PlayerChanged():
                    players[event.player] = room.find(event.player) or event
                case HelperAdded() | HelperRenamed():
                    helpers[event.helper] = as_text(event.label or "")
                case e.RollRecorded() | e.ThrowVoided() | e.TurnSkipped() if entry.seq > game_began:
                    undone = entry.seq not in standing
                    corrected = room.rescored.get(entry.seq)
                    player = players[event.player]
                    row = _throw_row(entry, event, player.name, undone, corrected)
                    rows.append(
                        (room.game, *row, *_ref_and_group(player), helpers.get(entry.actor))
                    )
        yield heading + encode_rows(rows)
        heading = b""


async def prizes(room: Room, language: Language) -> AsyncGenerator[bytes, None]:
    rows = [row.as_csv() for row in _hand_outs(room, language)]
    yield codecs.BOM_UTF8 + encode_rows([list(map(language, _PRIZE_HEADINGS)), *rows])


def prizes_workbook(room: Room, language: Language) -> bytes:
    return workbook(_PRIZE_HEADINGS, _hand_outs(room, language), language)


def _hand_outs(room: Room, language: Language) -> list[HandOut]:
    title = room.settings.title or ""
    return [row for player in room.players for row in hand_outs(title, room, player, language)]


def _score_rows(room: Room) -> Iterator[Row]:
    contenders = {
        claim.player: (place, claim.hand, _spaced(claim.dice))
        for place, claim in enumerate(room.claims, 1)
    }
    for player in room.players:
        yield (
            *(room.game, player.id, as_text(player.name), player.status, player.throws),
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
    who = (entry.seq, entry.at, throw.round, throw.player, as_text(name), entry.actor)
    mark = "yes" if undone else "no"
    match throw:
        case e.RollRecorded():
            roll = corrected or throw
            hand = (_spaced(roll.dice), throw.source, roll.hand)
            typed = _spaced(throw.dice) if roll.dice != throw.dice else None
            return (*who, "roll", mark, *hand, _spaced(roll.won), _spaced(roll.missed), None, typed)
        case e.ThrowVoided():
            return (*who, "void", mark, *[None] * 5, as_text(throw.note or ""), None)
        case e.TurnSkipped():
            return (*who, "skip", mark, *[None] * 7)


def _ref_and_group(player: Player | e.PlayerJoined | e.PlayerChanged) -> Row:
    return as_text(player.ref or ""), as_text(player.group or "")


def _spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))
