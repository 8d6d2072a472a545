"""Replies that are already encoded, sent without Litestar's encoding layers."""

from collections.abc import Sequence

import msgspec
from litestar.types import Receive, Scope, Send

Header = tuple[bytes, bytes]

encode_json = msgspec.json.Encoder().encode


class Content:
    __slots__ = ("body", "headers", "status")

    def __init__(
        self,
        body: bytes = b"",
        *,
        status: int = 200,
        media_type: bytes = b"application/json",
        cache: bytes = b"no-store",
        headers: Sequence[Header] = (),
    ) -> None:
        self.body = body
        self.status = status
        self.headers = [(b"cache-control", cache), *headers]
        if status not in (204, 304):
            self.headers += [(b"content-type", media_type), (b"content-length", b"%d" % len(body))]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": False})


def json_content(value: object) -> Content:
    return Content(encode_json(value))
