"""Bobing's own application, set up as `bobing serve` does it, for granian to serve."""

import gc

from litestar.types import ASGIApp

from api.app import create_app
from infra.config import Config
from infra.logs import configure_logs


def create() -> ASGIApp:
    config = Config.from_environment()
    configure_logs(config.log_level)
    app = create_app(config)
    gc.freeze()
    return app
