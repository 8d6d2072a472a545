"""Structured logs on standard error: JSON lines, or columns on a terminal."""

import logging
import os
import sys
import traceback
from typing import Any

import msgspec
import structlog
from structlog.typing import EventDict

from infra import clock
from infra.telemetry.logging_sink import LoggingSink

_CONSOLE = structlog.dev.ConsoleRenderer()


def configure_logging(level: str) -> None:
    # If the process was started without one, its descriptor may since have been given to a socket.
    descriptor = sys.__stderr__.fileno() if sys.__stderr__ else os.open(os.devnull, os.O_WRONLY)
    sink: Any = LoggingSink(descriptor)
    structlog.configure(
        processors=[
            _stamp,
            _without_exception_text,
            _in_columns if os.isatty(descriptor) else _as_json,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.BytesLoggerFactory(sink),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(handlers=[_FromLibraries()], level=logging.WARNING, force=True)
    logging.captureWarnings(True)


class _FromLibraries(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # asyncio goes on to print the objects involved, and those may hold users' text.
        headline = record.getMessage().strip().partition("\n")[0]
        failure = record.exc_info[1] if record.exc_info else None
        level = logging.ERROR if record.levelno >= logging.ERROR else logging.WARNING
        structlog.get_logger().log(level, headline, logger=record.name, exc_info=failure)


def _stamp(_: object, level: str, event: EventDict) -> EventDict:
    event["timestamp"] = clock.this_instant()
    event["level"] = level
    return event


def _without_exception_text(_: object, __: str, event: EventDict) -> EventDict:
    """Log where an exception came from, but not its message, which may quote a name or a code."""
    failure = event.pop("exc_info", None)
    causes = []
    while isinstance(failure, BaseException):
        frames = "".join(traceback.format_tb(failure.__traceback__))
        causes.append(f"{frames}{type(failure).__name__} {getattr(failure, 'sqlstate', '')}")
        failure = failure.__cause__
    if causes:
        event["exception"] = "\ncaused by\n".join(causes)
    return event


def _in_columns(logger: object, level: str, event: EventDict) -> bytes:
    return _CONSOLE(logger, level, event).encode(errors="replace")


def _as_json(_: object, __: str, event: EventDict) -> bytes:
    return msgspec.json.encode(event)
