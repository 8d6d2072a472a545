"""The ways in which an operator can name a room or a banquet: by its code, its id or its link."""

import re
from contextlib import suppress
from typing import Final
from urllib.parse import unquote
from uuid import UUID

from infra.keys.codes import read_code

# The service may sit under a path of its own. A host's link has a token after the #.
LINK: Final = re.compile(
    r"(?P<service>https?://[^/?#]+[^?#]*?)/(?:r|v1/rooms|(?P<banquet>b|v1/banquets))"
    r"/(?P<code>[^/?#]+)(?:[/?#].*)?",
    re.I,
)


def read_reference(typed: str) -> str | UUID | None:
    """Return the code or id that was typed, or the code in its link."""
    if link := LINK.fullmatch(typed.strip()):
        return read_code(unquote(link["code"]))
    with suppress(ValueError):
        return UUID(typed.strip())
    return read_code(typed)
