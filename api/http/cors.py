"""Cross-origin headers. Tokens are never cookies, so it is safe to allow any origin."""

import re
from collections.abc import Sequence
from typing import Final

# Any site may import it, even one that the operator doesn't let call this server.
CLIENT_LIBRARY: Final = "/client.js"

_EXPOSED: Final = (
    b"access-control-expose-headers",
    b"Content-Disposition, ETag, Idempotent-Replayed, Location, Retry-After, X-Request-Id, "
    b"X-Server-Time",
)
_FOR_ANYONE: Final = ((b"access-control-allow-origin", b"*"), _EXPOSED)
_VARY: Final = (b"vary", b"Origin")
_HEADER_NAME: Final = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")


def preflight_headers(requested: bytes) -> dict[str, str]:
    """Allow whichever headers the page asks to send, such as its tracing library's."""
    return {
        "access-control-allow-methods": "GET, POST, PUT, PATCH, DELETE",
        "access-control-allow-headers": ", ".join(
            _HEADER_NAME.findall(requested.decode("latin-1"))
        ),
        "access-control-max-age": "86400",
        "cache-control": "no-store",
    }


def cors_headers(
    route: str | None, origin: bytes | None, allowed: Sequence[str]
) -> Sequence[tuple[bytes, bytes]]:
    if "*" in allowed or route == CLIENT_LIBRARY:
        return _FOR_ANYONE
    if origin and origin.decode("latin-1").lower() in allowed:
        return ((b"access-control-allow-origin", origin), _EXPOSED, _VARY)
    return (_VARY,)
