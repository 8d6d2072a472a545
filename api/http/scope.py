"""What the server's layers pass to each other about a request, in its ASGI scope."""

from collections.abc import Callable, Mapping
from typing import Any, Final

HEAD: Final = "head"
DISCONNECTED: Final = "disconnected"
TRY_WRITE: Final = "try_write"


def is_head(scope: Mapping[str, Any]) -> bool:
    """A HEAD is routed as a GET, and its body is dropped. A long reply should not produce one."""
    return HEAD in scope["state"]


def has_disconnected(scope: Mapping[str, Any]) -> bool:
    return DISCONNECTED in scope["state"]


def direct_writer(scope: Mapping[str, Any]) -> Callable[[bytes], bool]:
    """Return `Connection.try_write`. Under another ASGI server, every chunk must use `send`."""
    try_write: Callable[[bytes], bool] = scope["state"].get(TRY_WRITE, _cannot_write)
    return try_write


def _cannot_write(chunk: bytes) -> bool:
    return False
