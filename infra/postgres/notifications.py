"""What processes tell each other through Postgres: only which rooms to look at again."""

import secrets
from collections.abc import Iterable
from typing import Final

CHANNEL: Final = "bobing"
# A payload must stay under 8,000 bytes, and an id takes 37.
MOST_ROOMS: Final = 200

_THIS_PROCESS: Final = secrets.token_hex(8)


def announce(room_ids: Iterable[str], *, already_known_here: bool = False) -> str:
    return " ".join((_THIS_PROCESS if already_known_here else "-", *room_ids))


def news_in(payload: str) -> list[str]:
    sender, *room_ids = payload.split(" ")
    return [] if sender == _THIS_PROCESS else room_ids
