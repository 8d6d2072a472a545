"""The ways in which an operator can name a room or a banquet: by its code, its id or its link."""

import re
from contextlib import suppress
from typing import Final
from urllib.parse import unquote
from uuid import UUID

from infra.keys.room_codes import read_code

__all__ = ["ROOM_LINK", "read_code", "read_room"]

# The service may sit under a path of its own. A host's link has a token after the #.
ROOM_LINK: Final = re.compile(
    r"(?P<service>https?://[^/?#]+[^?#]*?)/(?:r|v1/rooms|(?P<banquet>b|v1/banquets))"
    r"/(?P<code>[^/?#]+)(?:[/?#].*)?",
    re.I,
)


def read_room(typed: str) -> str | UUID | None:
    """Return the code or id that was typed, or the code in its link."""
    if link := ROOM_LINK.fullmatch(typed.strip()):
        return read_code(unquote(link["code"]))
    with suppress(ValueError):
        return UUID(typed.strip())
    return read_code(typed)
