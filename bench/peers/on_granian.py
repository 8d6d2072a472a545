"""Bobing's own application, set up as `bobing serve` does it, for granian to serve."""

import asyncio
import gc

from litestar.types import ASGIApp, Receive, Scope, Send

from api.app import create_app
from infra.settings.config import Config
from infra.telemetry.logging import configure_logging


def create() -> ASGIApp:
    config = Config.from_environment()
    configure_logging(config.log_level)
    app = create_app(config)
    gc.freeze()

    async def cancel_streams_on_disconnect(scope: Scope, receive: Receive, send: Send) -> None:
        """Under uvicorn, api/server/connection.py does this."""
        if not scope.get("path", "").endswith("/stream"):
            return await app(scope, receive, send)
        stream = asyncio.ensure_future(app(scope, receive, send))
        while (await receive())["type"] != "http.disconnect":
            pass
        stream.cancel()
        return None

    return cancel_streams_on_disconnect
