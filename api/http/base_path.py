"""Serving under a path such as /bobing, which handlers read from ASGI's `root_path`."""

import re

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Receive, Scope, Send


class BasePath:
    """Sets `root_path`, and puts it back at the start of a path that a proxy has stripped.

    uvicorn's own `root_path` option always adds it, so it would suit only a proxy that strips.
    """

    def __init__(self, app: ASGIApp, base_path: str) -> None:
        self._app = app
        self._base_path = base_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == ScopeType.HTTP:
            scope["root_path"] = base_path = self._base_path
            # Litestar cuts the path after the first `root_path` that it finds, wherever that is.
            if not f"{scope['path']}/".startswith(f"{base_path}/"):
                scope["path"] = base_path + scope["path"]
                scope["raw_path"] = base_path.encode() + scope["raw_path"]
        await self._app(scope, receive, send)


def prefix_links(html: bytes, base_path: str) -> bytes:
    """Put the base path before each `href` and `src` that starts with a slash."""
    return re.sub(rb'\b(href|src)="/', rb'\1="%b/' % base_path.encode(), html)
