"""The examples for banquets: a hall of two tables, played through the real routes' own logic."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import count
from typing import Any, Final

import msgspec
from litestar.handlers import HTTPRouteHandler
from msgspec.json import encode as encode_json
from msgspec.structs import replace

from api.http.json_body import decode_body
from api.http.problems import describe
from api.v1.banquets import sheets, views
from api.v1.banquets.guest_views import Evening, GuestList, view_guest
from api.v1.banquets.routing import BANQUET_COMMANDS, view_reply
from api.v1.banquets.setup import OpenBanquetBody, open_banquet
from api.v1.logs import frames
from api.v1.logs.views import Me
from domain.banquet import commands as b
from domain.banquet.decider import DECIDER, by_command, may_give, replay
from domain.banquet.draft import Draft, NewLog
from domain.banquet.entries import Record
from domain.banquet.events import GuestsChanged
from domain.banquet.guests.changes import with_names
from domain.banquet.orders import results, take_pending_orders
from domain.banquet.state import Banquet
from domain.log.actors import CLOCK, HOST, Actor
from domain.log.decider import Command, Context
from domain.log.entries import Record as AnyRecord
from domain.log.holders import Origin
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room.decider import step as step_in_room
from domain.room.orders import TableId
from domain.room.state import Room
from domain.story.banquet import BanquetNarrator
from infra import clock
from infra.application.banquets.guests import Guests
from infra.application.banquets.queries import TableCard
from infra.application.logs.story import StoryPage
from infra.application.logs.submissions import Outcome
from infra.application.rooms.of_a_banquet import Rooms
from infra.keys.seals import SealedHead, sign_banquet
from infra.languages import ENGLISH
from infra.live.live_log import LiveLog
from infra.store.kinds import BANQUET, ROOM
from infra.story_lines import in_words
from scripts.openapi.examples import (
    MOONRISE,
    SECRET,
    SIGNING_KEY,
    Examples,
    plain,
    repeatable,
)

_CODE: Final = "B4NQ7ET2WX"
_OPENING: Final[dict[str, Any]] = {
    "title": "2026 中秋博饼",
    "settings": {"dice_mode": "real"},
    "tables": [
        {"players": [{"name": "张芳", "ref": "00006", "group": "财务部"}, "Mei"]},
        {"players": [{"name": "陈伟", "ref": "00417", "group": "销售部"}]},
    ],
    "ends_at": "2026-09-25T21:00:00+08:00",
}


def add_banquet_examples(examples: Examples, handlers: Mapping[str, HTTPRouteHandler]) -> None:
    _Hall(examples, handlers).play()


class _Hall:
    def __init__(self, examples: Examples, handlers: Mapping[str, HTTPRouteHandler]) -> None:
        self._examples = examples
        self._handlers = handlers
        self._log: list[Record] = []
        self._rooms: dict[str, Room] = {}  # by id
        self._lines: dict[str, list[bytes]] = {}  # each room's log, by id
        self._ids = (f"9b1e6c40-27d3-4f5a-8e21-{number:012}" for number in count(1))

    def play(self) -> None:
        """Commands that are refused are here on purpose: they give the problems' examples."""
        do = self._command
        self._step(
            "open_banquet", _OPENING, open_banquet(msgspec.convert(_OPENING, OpenBanquetBody))
        )
        self._export()
        do(
            "change_banquet",
            title="海沧分公司 中秋博饼",
            settings={"rules": {"repeat_top": "best"}},
        )
        do("add_table", title="主桌", players=["Lola"])
        do("remove_table", "t3")
        do("remove_table", "t3")
        do("move_guest", table="t1", player="p2", to="t2")
        do("issue_scorers")
        do("add_cohost", role="cohost", label="小王")
        do("remove_cohost", "c1")
        self._change_the_guests()
        do("start_tables", without_absent=True)
        before = len(self._log)
        self._at_table("t1", c.RollReal((4, 4, 4, 4, 6, 3)))
        self._at_table("t1", c.DeleteRoom())
        self._read(before)
        do("stop_tables", when="now")
        self._hand_out_the_prizes()
        do("change_banquet", ends_at="2026-09-25T21:30:00+08:00")
        do("change_banquet", day="2026-09-25", search_gives_codes=True)
        do("change_banquet", metadata={"logo": "https://example.com/logo.png"})
        do("open_final", settings={"rules": {"max_rounds": 6}})
        do("withdraw_final")
        do("replace_organiser_token")
        self._refuse(BANQUET.not_found())

    def _change_the_guests(self) -> None:
        do, (first, second) = self._command, _OPENING["tables"]
        tables = [
            {"title": "1", "players": first["players"][:1]},
            {"players": [*second["players"], "Mei", "Ben"]},
        ]
        do("replace_guest_list", tables=tables)
        do("add_guest", name="Ben")
        for name in ("Rosa", "Lito"):
            do("add_guest", name=name, table="t2", arrived=True)
        here = ("t1-p1", "t1-p2", "t2-p1")
        do("edit_guests", guests=[{"id": guest, "arrived": True} for guest in here])
        do("even_out_tables")
        do("add_guest", name="Ben", table="t2", namesake=True)
        do("replace_guest_list", tables=[{"players": ["Ben"]}])
        code = self._live.code_of(self._tables["t1"].id)
        body = {"room": code, "name": "Mei"}
        self._step("take_in_guest", body, b.TakeInGuest("t1-p2", "Mei", code, "t1", True))

    def _hand_out_the_prizes(self) -> None:
        do = self._command
        for guest in ("t1-p1", "t1-p1", "t9-p9"):
            do("collect_prizes", guest)
        do("uncollect_prizes", "t1-p1")
        self._examples.replies |= {
            "banquet_prizes_csv": sheets.prizes_csv(self._banquet, self._tables, ENGLISH).decode(
                "utf-8-sig"
            ),
            "banquet_links_csv": sheets.links_csv(
                self._guests, f"https://example.com/b/{_CODE}", ENGLISH
            ).decode("utf-8-sig"),
            "banquet_prizes_xlsx": "PK…",
            "prizes_xlsx": "PK…",
        }

    @property
    def _guests(self) -> Guests:
        live = self._live
        logs = {
            table: LiveLog(ROOM, live.code_of(room.id), SECRET, room, live.ttl)
            for table, room in self._tables.items()
        }
        return Guests(live, live.state, Rooms(logs, {}))

    @property
    def _banquet(self) -> Banquet:
        return replay(self._log)

    @property
    def _live(self) -> LiveLog[Banquet]:
        return LiveLog(BANQUET, _CODE, SECRET, self._banquet, timedelta(days=7))

    @property
    def _tables(self) -> dict[TableId, Room]:
        tables = self._banquet.tables_and_final.values() if self._log else ()
        return {table.id: self._rooms[table.room] for table in tables}

    @property
    def _now(self) -> str:
        return clock.to_instant(MOONRISE + timedelta(seconds=21.403) * len(self._log))

    def _command(self, name: str, /, *in_path: str, **body: Any) -> None:
        route = self._handlers[name].opt
        command = route["translate"](
            decode_body(encode_json(body), route["operation"].body), *in_path
        )
        try:
            self._step(name, body, command)
        except Refusal as refusal:
            self._refuse(refusal)

    def _step(self, name: str, body: object, command: Command) -> None:
        given = len(self._banquet.orders) if self._log else 0
        records = self._append(command, HOST)
        banquet = self._banquet
        for room in self._tables.values():
            self._keep(*take_pending_orders(banquet, room, self._now))
        outcome = Outcome.of(self._live, banquet, records)
        events = (x for x in outcome.events if isinstance(x, GuestsChanged))
        changes = [x for event in events for x in with_names(event, banquet, self._tables)]
        taken = results(banquet.orders[given:], self._tables)
        answer = view_reply(replace(outcome, results=taken, guest_changes=changes), command)
        self._examples.first_events.setdefault(name, type(records[0].entry.event).__name__)
        self._examples.requests.setdefault(name, body)
        self._examples.replies.setdefault(name, plain(answer))
        self._append(b.Report(self._rooms), CLOCK)

    def _append(self, command: Command, actor: Actor) -> list[Record]:
        def new_log() -> NewLog:
            return NewLog(next(self._ids), SECRET.commitment(Origin(self._now, "")))

        before = self._banquet if self._log else None
        draft = Draft(before, self._tables, Context(actor, self._now), new_log)
        records, _ = DECIDER.step(before, command, draft)
        self._log += records
        self._note_events(records)
        for change in draft.changes.values():
            self._keep(change.records, change.after)
        return records

    def _at_table(self, table: TableId, command: Command) -> None:
        try:
            self._keep(*step_in_room(self._tables[table], command, HOST, self._now))
        except Refusal as refusal:
            self._refuse(refusal)
        self._append(b.Report(self._rooms), CLOCK)

    def _keep(self, records: Sequence[AnyRecord[Any]], room: Room) -> None:
        self._rooms[room.id] = room
        self._lines.setdefault(room.id, []).extend(record.line for record in records)
        self._note_events(records)

    def _note_events(self, records: Sequence[AnyRecord[Any]]) -> None:
        for record in records:
            event = record.entry.event
            self._examples.events.setdefault(type(event).__name__, plain(event))

    def _refuse(self, refusal: Refusal) -> None:
        self._examples.problems[refusal.code] = plain(describe(refusal))

    def _export(self) -> None:
        own = SealedHead(self._banquet.id, self._banquet.version, self._banquet.hash)
        rooms = [SealedHead(x.id, x.version, x.hash) for x in self._rooms.values()]
        lines = [record.line for record in self._log]
        lines += [line for log in self._lines.values() for line in log]
        lines += [sign_banquet(SIGNING_KEY, own, rooms, self._now).line, b""]
        self._examples.replies["export_banquet"] = b"\n".join(lines).decode()

    def _read(self, after: int) -> None:
        live, room = self._live, self._tables["t1"]
        lines, version = [record.line for record in self._log[after:]], live.state.version
        stream = frames.opening(after, live.state) + frames.entries(after, lines)
        code, scorer = live.code_of(room.id), SECRET.token(room, "h1")
        found = view_guest(self._guests, self._guests.named("t1-p1"))
        card = views.view_card(TableCard(live.state.tables["t1"], room, code, scorer), live.state)
        page = views.BanquetEntryPage(list(map(msgspec.Raw, lines)), version, version)
        story = [
            line
            for command, before, state in by_command(self._log[after:], replay(self._log[:after]))
            for line in in_words(
                command[0], BanquetNarrator().tell(command, before, state), ENGLISH
            )
        ]
        may = BANQUET_COMMANDS.operations(lambda kind: may_give(live.state, HOST, kind))
        self._examples.replies |= {
            "get_banquet": plain(views.view_banquet(live.with_metadata())),
            "list_banquet_entries": plain(page),
            "stream_banquet": repeatable(stream, live.state.changed_at),
            "get_banquet_story": plain(StoryPage(story, version, version, after + 1)),
            "get_banquet_me": plain(Me(HOST, None, may)),
            "get_banquet_outcome": self._examples.replies["start_tables"],
            "get_banquet_opening": self._examples.replies["open_banquet"],
            "find_guests": plain(GuestList([found], [])),
            "get_evening": plain(Evening(found, None)),
            "list_tables": plain(views.TableCardList([card])),
            "get_banquet_review": self._examples.replies["get_review"],
            "get_banquet_rulebook": self._examples.replies["get_rulebook"],
        }
