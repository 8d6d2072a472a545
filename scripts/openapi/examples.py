"""The document's examples: one short evening, played through the real routes' own logic.

The room's secret and the clock are fixed, so the examples are the same every time.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Mapping
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, Final

import msgspec
from litestar.handlers import HTTPRouteHandler
from msgspec.json import encode as encode_json
from msgspec.structs import replace

from api.http.json_body import decode_body
from api.http.problems import as_refusal, describe
from api.reference.explanations import EXPLANATIONS
from api.v1.logs import frames
from api.v1.logs.views import Me
from api.v1.rooms import sheets, views
from api.v1.rooms.forecast import Suggestion, view_forecast
from api.v1.rooms.routing import ROOM_COMMANDS, view_reply
from api.v1.rooms.rulebook_views import view_rulebook
from api.v1.rooms.setup import OpenRoomBody, open_room
from api.v1.rosters import view_roster
from domain.disputes.interventions import RoomHistory
from domain.forecast.outlook import outlook
from domain.forecast.position import position_of
from domain.log.actors import CLOCK, GUEST, HOST, Actor
from domain.log.decider import Command
from domain.log.holders import Origin
from domain.messages import Message, say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room.decide import timer
from domain.room.decider import by_command, may_give, replay, step
from domain.room.entries import Record
from domain.room.state import Room
from domain.roster.model import Choices
from domain.rules.hands import judge
from domain.rules.prizes import DEFAULT_STOCK, LOWER_PRIZES
from domain.story.narrator import Narrator
from infra import clock, rate_limits
from infra.application.logs.story import StoryPage
from infra.application.logs.submissions import Outcome
from infra.application.rooms.forecasts import seconds_per_throw
from infra.application.rooms.seeded_commands import with_proof
from infra.errors import Unavailable
from infra.exports.account import verification_as_json
from infra.keys import seals
from infra.keys.idempotency import key_not_found
from infra.keys.log_secret import LogSecret
from infra.languages import ENGLISH
from infra.live.live_log import LiveLog
from infra.review import review
from infra.roster_files.formats import read_roster
from infra.store.kinds import ROOM
from infra.story_lines import in_words
from scripts.openapi import Json

_CODE: Final = "7K3QM9XB2D"
_ID: Final = "5f0c1d52-8a7e-4b39-9c46-2e1b7d30a8f4"
SECRET: Final = LogSecret(b"only for examples")
SIGNING_KEY: Final = bytes(32)
MOONRISE: Final = datetime(2026, 9, 25, 11, 30, tzinfo=UTC)
_OPENING: Final = {
    "title": "Tan family",
    "players": ["Mei", "阿明"],
    "start": True,
    "dice_mode": "either",
    "prizes": {"top": {"label": "Tea set"}},
}
_ROSTER: Final = (
    "2026 中秋博饼名单\n桌号,姓名,工号,部门\n1,张芳,00006,财务部\n1,陈伟,00417,销售部\n2,Mei,,\n"
)


class Examples:
    """`events` are keyed by type, `problems` by code, and the rest by operation."""

    def __init__(self, handlers: Mapping[str, HTTPRouteHandler]) -> None:
        self._handlers = handlers
        self.requests: Json = {}
        self.replies: Json = {}
        # For a problem that the evening doesn't produce, its explanation serves as the `detail`.
        self.problems: Json = {
            code: plain(describe(Refusal(about.code, Message(about.cause))))
            for code, about in EXPLANATIONS.items()
        }
        self.first_events: dict[str, str] = {}
        self.log: list[Record] = []
        self._open()
        self._play()
        self._fail()
        history = RoomHistory(record.entry for record in self.log)
        self.replies["get_review"] = plain(review([history], ENGLISH))
        self.requests["read_roster"] = _ROSTER
        self.replies["read_roster"] = plain(
            view_roster(read_roster(_ROSTER.encode(), Choices()), ENGLISH)
        )
        self.events = {
            type(record.entry.event).__name__: plain(record.entry.event)
            for record in reversed(self.log)
        }

    @property
    def room(self) -> Room:
        return replay(self.log)

    @property
    def _live(self) -> LiveLog[Room]:
        return LiveLog(ROOM, _CODE, SECRET, self.room, timedelta(days=7))

    @property
    def _now(self) -> str:
        return clock.to_instant(MOONRISE + timedelta(seconds=4.217) * len(self.log))

    @property
    def _turn(self) -> int | None:
        return self.room.turn.id if self.room.turn else None

    def _open(self) -> None:
        body = msgspec.convert(_OPENING, OpenRoomBody)
        commitment = SECRET.commitment(Origin(self._now, ""))
        self._step(
            "open_room", _OPENING, replace(open_room(body), id=_ID, commitment=commitment), HOST
        )
        self.requests["forecast_opening"] = _OPENING
        self._forecast("forecast_opening")
        seal = seals.sign(
            SIGNING_KEY, room=_ID, version=len(self.log), head=self.room.hash, at=self._now
        )
        lines = [*(record.line for record in self.log), seal.line, b""]
        self.replies |= {"export": b"\n".join(lines).decode(), "list_keys": {"keys": [seal.key]}}
        self.requests["verify_export"] = self.replies["export"]
        verdict = verification_as_json(b"\n".join(lines), [seal.key], None)
        self.replies["verify_export"] = json.loads(verdict)

    def _play(self) -> None:
        """Commands that are refused are here on purpose: they give the problems' examples."""
        do, guest = self._command, GUEST
        do("undo", throw_seq=1)
        do("claim_seat", guest, seat="p2")
        do("claim_seat", guest, seat="p2")
        do("roll", "p2", turn=self._turn)
        first_turn, before = self._turn, len(self.log)
        do("roll", guest, turn=first_turn, entropy="f3a91c07be51")
        do("roll", guest, turn=first_turn)
        self._read(before)
        do("roll", "p2", turn=self._turn, dice="441256")
        do("roll", guest, turn=self._turn, dice="444463")
        do("join", guest, name="mei")
        do("join", guest, name="Lola")
        do("change_player", "p3", seat="p3", status="away")
        do("reorder", players=["p3", "p1", "p2"])
        do("void", guest, turn=self._turn, note="A die left the bowl")
        do("skip", turn=self._turn)
        self._forecast("get_forecast")
        do("undo", throw_seq=self.log[-2].entry.seq, note="She was only in the kitchen")
        do("give", giver="p2", receiver="p3", prize="straight")
        do("give", giver="p2", receiver="p3", prize="two_reds")
        do("change_settings", prizes={"two_reds": {"count": 0}})
        do("change_settings", locked=True, dice_mode="online")
        do("roll", dice="441256")
        do("roll", trun=self._turn)
        do("release_seat", seat="p2")
        do("release_seat", seat="p9")
        do("end", guest)
        do("end", "p3")
        do("leave", "p3", seat="p3")
        do("end")
        do("roll")
        self._download()
        do("resume")
        do("end")
        do("rematch")
        do("start")
        do("replace_host_token")
        self._play_to_a_close()
        self._play_with_help()
        self._play_with_free_turns()

    def _play_with_free_turns(self) -> None:
        do = self._command
        do("end")
        do("rematch")
        free_turns = {"throws_each": 1, "round_seconds": 10}
        rules = {"closing": "none", "void_penalty": "turn", "max_rounds": 7}
        do("change_settings", turn_timer=None, rules=rules | {"free_turns": free_turns})
        do("start")
        do("void", player="p1", throws=0)
        do("void", player="p1", throws=1)
        while self._now < (self.room.round_ends_at or ""):
            do("change_settings", locked=not self.room.settings.locked)
        self._step("skip", {}, c.EndRound(), CLOCK)

    def _play_with_help(self) -> None:
        do = self._command
        do("add_helper", role="scorer", label="小王")
        do("rename_helper", seat="h1", label="王小明")
        do("join", "h1", name="陈伟", ref="00417", group="财务部")
        do("join", "h1", name="Wei", ref="00417")
        do("tick_arrival", "h1", seat="p1", arrived=True)
        do("leave", seat="p1")
        do("bring_back", "h1", seat="p1")
        do("change_settings", turn_timer={"seconds": 3, "then": "skip"})
        while timer.deadline(self.room):
            self._step("skip", {}, c.Skip(), CLOCK)
        do("remove_helper", "h1", seat="h1")
        while timer.deadline(self.room):
            self._step("skip", {}, c.Skip(), CLOCK)
        do("wake_timer")
        do("remove_helper", seat="h1")

    def _play_to_a_close(self) -> None:
        do = self._command
        do("end")
        do("rematch")
        stock = {prize: {"count": int(prize == "one_red")} for prize in LOWER_PRIZES}
        rules = {"closing": "one_more_each", "void_penalty": "next_turn_too"}
        do("change_settings", dice_mode="real", prizes=stock, rules=rules)
        do("start")
        do("end", when="after_round")
        do("resume")
        do("void")
        mistyped = len(self.log) + 1
        do("roll", dice="411235")
        do("roll", dice="112235")
        do("hand_out", player="p1", prize="top", note="For keeping score")
        do("correct", throw_seq=1, dice="444426")
        do("correct", throw_seq=mistyped, dice="444426", note="Misread")

    def _command(self, name: str, actor: Actor = HOST, /, seat: str = "", **body: Any) -> None:
        route, room = self._handlers[name].opt, self.room
        try:
            decoded = decode_body(encode_json(body), route["operation"].body)
            command = route["translate"](decoded, *filter(None, [seat]))
            self._step(name, body, with_proof(command, SECRET, room, self._now), actor)
        except Refusal as refusal:
            self.problems[refusal.code] = plain(describe(refusal))

    def _step(self, name: str, body: Json, command: Command, actor: Actor) -> None:
        records, room = step(self.room if self.log else None, command, actor, self._now)
        self.log += records
        answer = view_reply(Outcome.of(self._live, room, records), command)
        self.first_events.setdefault(name, type(records[0].entry.event).__name__)
        self.requests.setdefault(name, body)
        self.replies.setdefault(name, plain(answer))

    def _read(self, after: int) -> None:
        room, settings = self.room, self.room.settings
        lines = [record.line for record in self.log[after:]]
        page = views.EntryPage(list(map(msgspec.Raw, lines)), room.version, room.version)
        stream = frames.opening(after, room) + frames.entries(after, lines)
        story = [
            line
            for command, before, state in by_command(self.log[after:], replay(self.log[:after]))
            for line in in_words(
                command[0], Narrator(cites_log=False).tell(command, before, state), ENGLISH
            )
        ]
        usual = outlook(position_of(step(None, c.OpenRoom(), HOST, room.created_at).state))
        self.replies |= {
            "get_story": plain(StoryPage(story, room.version, room.version, after + 1)),
            "get_me": plain(
                Me("p2", "p2", ROOM_COMMANDS.operations(partial(may_give, room, "p2")))
            ),
            "get_room_outcome": self.replies["roll"],
            "get_room_opening": self.replies["open_room"],
            "get_room": self.replies["roll"]["room"],
            "list_entries": plain(page),
            "stream": repeatable(stream, room.changed_at),
            "get_rulebook": plain(view_rulebook(settings.ruleset, settings.rules)),
            "get_presence": {"players": ["p2"], "screens": 2},
            "judge": plain(judge((4, 4, 1, 2, 5, 6), settings.rules)),
            "judge_by_ruleset": plain(judge((4, 4, 1, 2, 5, 6), settings.rules)),
            "suggest_prizes": plain(Suggestion(1, DEFAULT_STOCK, view_forecast(usual, 15))),
            "explain_problem": plain(EXPLANATIONS["stale_turn"]),
        }

    def _forecast(self, name: str) -> None:
        figures = outlook(position_of(self.room))
        self.replies[name] = plain(view_forecast(figures, seconds_per_throw(self.room)))

    def _download(self) -> None:
        async def pages() -> AsyncIterator[list[Record]]:
            yield self.log

        self.replies["scores_csv"] = asyncio.run(text_of(sheets.scores(self.room)))
        self.replies["throws_csv"] = asyncio.run(text_of(sheets.throws(self.room, pages())))
        self.replies["prizes_csv"] = asyncio.run(text_of(sheets.prizes(self.room, ENGLISH)))

    def _fail(self) -> None:
        failures = [
            ROOM.not_found(),
            key_not_found(),
            rate_limits.RateLimited(rate_limits.READS.too_many, retry_after=1),
            Unavailable(say("This server is stopping.")),
            Exception(),
        ]
        try:
            decode_body(b"{'start': true}", OpenRoomBody)
        except Refusal as not_json:
            failures.append(not_json)
        for refusal in map(as_refusal, failures):
            self.problems[refusal.code] = plain(describe(refusal))


def repeatable(stream: bytes, now: str) -> str:
    """Fix the parts of a stream that differ from run to run."""
    text = re.sub(r"^retry: \d+", "retry: 2000", stream.decode())
    return re.sub(r'"time":"[^"]+"', f'"time":"{now}"', text)


def plain(value: object) -> Any:
    return json.loads(encode_json(value))


async def text_of(sheet: AsyncIterator[bytes]) -> str:
    return b"".join([part async for part in sheet]).decode("utf-8-sig")
