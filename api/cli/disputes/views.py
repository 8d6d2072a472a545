"""A replayed log as the API gives it. A file doesn't hold the codes or the expiry."""

from typing import Any

from msgspec.structs import asdict

from api.cli.disputes.sources import Source
from api.v1.views import view_room
from domain.room.state import Room
from infra import clock
from infra.application.queries import Snapshot


def room_as_json(room: Room, source: Source) -> dict[str, Any]:
    shown = asdict(view_room(Snapshot(room, "", clock.now(), lambda _: "")))
    if banquet := shown["banquet"]:
        shown["banquet"] = asdict(banquet) | {"code": None}
    return shown | {"code": source.code, "expires_at": source.expires_at}
