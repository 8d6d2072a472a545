"""The frames of the stream, as bytes on the wire."""

import random
from collections.abc import Sequence

from msgspec.json import encode as encode_json

from api.v1.logs.patches import diff
from api.v1.logs.views import Heartbeat
from domain.log.state import LogState
from infra import clock
from infra.application.logs.story import StoryPage
from infra.live.live_log import GoneReason
from infra.live.presence import WhoIsHere


def retry() -> bytes:
    """Randomised, so that clients that were cut off together don't all reconnect together."""
    return b"retry: %d\n" % random.randint(1000, 3000)


def opening(cursor: int, log: LogState) -> bytes:
    return b"%bid: %d\n%b" % (retry(), cursor, ping(log))


def come_back_later() -> bytes:
    """There is no blank line after it, or some clients would dispatch an empty message."""
    return retry()


def entries(after: int, lines: Sequence[bytes]) -> bytes:
    return b"".join([b"id: %d\ndata: %b\n\n" % entry for entry in enumerate(lines, after + 1)])


def state(view: object) -> bytes:
    return _named(b"state", view)


def patch(old_view: object, new_view: object) -> bytes:
    return _named(b"patch", list(diff(old_view, new_view)))


def presence(who: WhoIsHere) -> bytes:
    return _named(b"presence", who)


def story(page: StoryPage) -> bytes:
    return _named(b"story", page)


def forecast(view: object) -> bytes:
    return _named(b"forecast", view)


def ping(log: LogState) -> bytes:
    return _named(b"ping", Heartbeat(log.version, log.hash, clock.this_instant()))


def reset(log: LogState) -> bytes:
    return b"id: 0\n" + _named(b"reset", Heartbeat(log.version, log.hash, clock.this_instant()))


def gone(reason: GoneReason) -> bytes:
    return _named(b"gone", {"reason": reason})


def _named(event: bytes, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (event, encode_json(data))
