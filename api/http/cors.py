"""Cross-origin headers. Tokens are never cookies, so it is safe to allow any origin."""

from collections.abc import Sequence
from typing import Final

from api.http.responses import Content, Header

_EXPOSED: Final = (
    b"access-control-expose-headers",
    b"Content-Disposition, ETag, Idempotent-Replayed, Location, Retry-After, X-Request-Id, "
    b"X-Server-Time",
)
_FOR_ANYONE: Final = ((b"access-control-allow-origin", b"*"), _EXPOSED)
_VARY: Final = (b"vary", b"Origin")

PREFLIGHT: Final = Content(
    status=204,
    headers=[
        (b"access-control-allow-methods", b"GET, POST, PUT, PATCH, DELETE"),
        (
            b"access-control-allow-headers",
            b"Authorization, Cache-Control, Content-Type, Idempotency-Key, If-Match, "
            b"If-None-Match, Last-Event-ID, X-HTTP-Method-Override",
        ),
        (b"access-control-max-age", b"86400"),
    ],
)


def cors_headers(origin: bytes | None, allowed: Sequence[str]) -> Sequence[Header]:
    if "*" in allowed:
        return _FOR_ANYONE
    if origin and origin.decode("latin-1").lower() in allowed:
        return ((b"access-control-allow-origin", origin), _EXPOSED, _VARY)
    return (_VARY,)
