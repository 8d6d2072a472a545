"""Cross-origin headers. Tokens are never cookies, so it is safe to allow any origin."""

from collections.abc import Sequence
from typing import Final

_EXPOSED: Final = (
    b"access-control-expose-headers",
    b"Content-Disposition, ETag, Idempotent-Replayed, Location, Retry-After, X-Request-Id, "
    b"X-Server-Time",
)
_FOR_ANYONE: Final = ((b"access-control-allow-origin", b"*"), _EXPOSED)
_VARY: Final = (b"vary", b"Origin")

PREFLIGHT_HEADERS: Final = {
    "access-control-allow-methods": "GET, POST, PUT, PATCH, DELETE",
    "access-control-allow-headers": (
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, If-Match, "
        "If-None-Match, Last-Event-ID, X-HTTP-Method-Override"
    ),
    "access-control-max-age": "86400",
    "cache-control": "no-store",
}


def cors_headers(origin: bytes | None, allowed: Sequence[str]) -> Sequence[tuple[bytes, bytes]]:
    if "*" in allowed:
        return _FOR_ANYONE
    if origin and origin.decode("latin-1").lower() in allowed:
        return ((b"access-control-allow-origin", origin), _EXPOSED, _VARY)
    return (_VARY,)
