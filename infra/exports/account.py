"""The service's answer about an export, with the game retold for people who have only the file."""

import io
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Final

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from domain.banquet import decider as banquet_decider
from domain.messages import Message, say, verbatim
from domain.room import decider as room_decider
from domain.room.state import Room
from domain.rules.prizes import PRIZES
from domain.story.banquet import BanquetNarrator, result_of_banquet
from domain.story.lines import Teller
from domain.story.narrator import Narrator
from domain.story.results import result_of
from domain.story.scene import helper_labels
from domain.story.wording import prizes
from infra import languages
from infra.errors import Unreadable
from infra.exports.findings import BanquetFindings, Findings, OtherKey, RoomFindings, Trust
from infra.exports.reading import read_export
from infra.exports.report import (
    Report,
    facts,
    report,
    report_unreadable,
    why_unreadable,
    why_unsound,
)
from infra.exports.verification import verify
from infra.languages import Language
from infra.story_lines import StoryLine, in_words, mark_undone

_SOUND: Final = say("Genuine. This service sealed the record, and nothing in it has changed since.")
_FOREIGN: Final = say(
    "The record keeps every rule, but this service did not seal it. Check it on the service where "
    "the game was played. Anyone can make up a game and sign it."
)


class Holding(Struct, frozen=True):
    """What one player takes home."""

    name: str
    prizes: Sequence[str]
    """In words, best first."""


class GameResult(Struct, frozen=True):
    """How a game ended, or how it stands."""

    text: str
    """Who won, in words."""
    players: Sequence[Holding]
    """In seat order. Empty for a banquet's own log."""


class ToldLog(Struct, frozen=True):
    """One log, as far as it holds."""

    table: str | None
    """The id of a banquet's table, or `final`. `null` for a room by itself, or a banquet."""
    title: str
    """What to call it."""
    results: Sequence[GameResult]
    """One for each game."""
    lines: Sequence[StoryLine]
    """Its whole story, which cites entries by `seq`."""


class Account(Struct, frozen=True):
    """The verdict, the results and the story, in the caller's language. Show them as text."""

    verdict: str
    """The verdict and its reason."""
    facts: Sequence[str]
    """What was checked. Empty if a check failed."""
    logs: Sequence[ToldLog]
    """A room's, or a banquet's and then each of its rooms'."""


class Verification(Report, kw_only=True):
    """The verdict on an export. Of an unsound one, it describes as much as holds."""

    account: Account | UnsetType = UNSET
    """Absent unless `story` was asked for."""


def verification_as_json(content: bytes, keys: Collection[str], language_tag: str | None) -> bytes:
    language = languages.load(language_tag) if language_tag else None
    try:
        findings = verify(read_export(io.BytesIO(content)), Trust(keys=keys))
    except Unreadable as error:
        found = report_unreadable(error)
        account = language and Account(language(why_unreadable(error)), [], [])
    else:
        found, account = report(findings), language and _account(findings, language)
    return msgspec.json.encode(Verification(**asdict(found), account=account or UNSET))


def _account(findings: Findings, language: Language) -> Account:
    verdict = _SOUND
    if findings.verdict == "consistent" or isinstance(findings.fault, OtherKey):
        verdict = _FOREIGN
    elif findings.fault:
        altered = say("Not genuine. This is not the record as the service wrote it. {reason}")
        verdict = altered.of(reason=why_unsound(findings.fault, language))
    return Account(
        language(verdict),
        [] if findings.fault else [language(fact) for fact in facts(findings)],
        [
            _tell_room(log, language)
            if isinstance(log, RoomFindings)
            else _tell_banquet(log, language)
            for log in findings.logs
            if log.state
        ],
    )


def _tell_room(log: RoomFindings, language: Language) -> ToldLog:
    assert log.state
    labels = helper_labels(record.entry for record in log.records)
    narrator = Narrator(cites_log=True, labels=labels)
    return ToldLog(
        log.table,
        language(log.name if log.table else _titled(log.state.settings.title)),
        [_result(game, language) for game in log.games.values()],
        _story(narrator, room_decider.by_command(log.records), language),
    )


def _tell_banquet(log: BanquetFindings, language: Language) -> ToldLog:
    assert log.state
    narrator = BanquetNarrator({room: x.records for room, x in log.rooms_by_id.items()})
    return ToldLog(
        None,
        language(_titled(log.state.title)),
        [GameResult(language(result_of_banquet(log.state)), [])],
        _story(narrator, banquet_decider.by_command(log.records), language),
    )


def _titled(title: str | None) -> Message:
    return verbatim(title) if title else say("Bobing")


def _result(room: Room, language: Language) -> GameResult:
    holdings = [
        Holding(
            language(room.name_of(player.id)),
            [language(prizes(room, x, player.holds[x])) for x in PRIZES[::-1] if player.holds[x]],
        )
        for player in room.players
    ]
    return GameResult(language(result_of(room)), holdings)


def _story(
    narrator: Teller, commands: Iterable[tuple[list[Any], Any, Any]], language: Language
) -> list[StoryLine]:
    told = (
        in_words(x[0], narrator.tell(x, before, after), language) for x, before, after in commands
    )
    return mark_undone([line for lines in told for line in lines])
