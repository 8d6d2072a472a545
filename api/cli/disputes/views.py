"""A replayed log as the API gives it. A file doesn't hold the codes or the expiry."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from api.cli.disputes.sources import Source
from api.v1.banquets.views import view_banquet
from api.v1.rooms.views import view_room
from domain.banquet import decider as banquet_decider
from domain.log.entries import Record
from domain.room import decider as room_decider
from infra import clock
from infra.live.live_log import StateWithMetadata


def room_as_json(records: Sequence[Record[Any]], source: Source) -> dict[str, Any]:
    room = view_room(StateWithMetadata(room_decider.replay(records), "", clock.now(), lambda _: ""))
    return _with_known_codes(asdict(room), "banquet", source)


def banquet_as_json(records: Sequence[Record[Any]], source: Source) -> dict[str, Any]:
    banquet = view_banquet(
        StateWithMetadata(banquet_decider.replay(records), "", clock.now(), lambda _: "")
    )
    return _with_known_codes(asdict(banquet), "final", source)


def _with_known_codes(view: dict[str, Any], related: str, source: Source) -> dict[str, Any]:
    if view[related]:
        view[related] = asdict(view[related]) | {"code": None}
    return view | {"code": source.code, "expires_at": source.expires_at}
