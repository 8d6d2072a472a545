"""The payload of a NOTIFY: the process that sent it, and the ids of the rooms that changed."""

import secrets
from collections.abc import Iterable
from typing import Final

CHANNEL: Final = "bobing"
PRESENCE_CHANNEL: Final = "bobing_presence"
# A payload must stay under 8,000 bytes, and an id takes 37.
MAX_ROOMS: Final = 200

_THIS_PROCESS: Final = secrets.token_hex(8)


def payload_for(room_ids: Iterable[str], *, skip_this_process: bool = False) -> str:
    return " ".join((_THIS_PROCESS if skip_this_process else "-", *room_ids))


def changed_rooms(payload: str) -> list[str]:
    sender, *room_ids = payload.split(" ")
    return [] if sender == _THIS_PROCESS else room_ids
