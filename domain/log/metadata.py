"""The strings that a frontend keeps on a room, a banquet or a player, for its own use."""

import re
from collections.abc import Mapping
from typing import Final

from domain.messages import say
from domain.text import require_no_controls

Metadata = Mapping[str, str]
"""Your own strings, such as a logo's URL: up to 10, and 1,024 bytes with their keys. A key is a
letter and up to 39 more letters, digits, `_`, `-` or `.`. Anyone with the code can read them.
"""

MAX_KEYS: Final = 10
MAX_BYTES: Final = 1024
# ASCII, which canonical JSON sorts alike in every language, and which needs no escape in a patch.
_KEY: Final = re.compile(r"[A-Za-z][A-Za-z0-9_.-]{0,39}")


def checked_metadata(metadata: Metadata | None) -> Metadata | None:
    """Return it unchanged, or None if it is empty. Raises ValueError."""
    if not metadata:
        return None
    if len(metadata) > MAX_KEYS:
        raise ValueError(say("metadata can have up to {limit} keys.", limit=MAX_KEYS))
    for key, value in metadata.items():
        if not _KEY.fullmatch(key):
            raise ValueError(
                say(
                    "A key in metadata is an ASCII letter and up to 39 more letters, digits, "
                    "_, - or ., which {key!r} is not.",
                    key=key[:50],
                )
            )
        require_no_controls(value, say("This text"))
    size = sum(len(key) + len(value.encode()) for key, value in metadata.items())
    if size > MAX_BYTES:
        raise ValueError(
            say(
                "metadata can have up to {limit} bytes, and this has {size}. Store a picture "
                "elsewhere, and give its URL.",
                limit=MAX_BYTES,
                size=size,
            )
        )
    return dict(sorted(metadata.items()))  # as it is once it has been read back from the log
