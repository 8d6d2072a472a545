"""Two facts about a request that the server's layers pass to each other in its ASGI scope."""

from collections.abc import Mapping
from typing import Any, Final

HEAD: Final = "head"
DISCONNECTED: Final = "disconnected"


def is_head(scope: Mapping[str, Any]) -> bool:
    """A HEAD is routed as a GET, and its body is dropped. A long reply should not produce one."""
    return HEAD in scope["state"]


def has_disconnected(scope: Mapping[str, Any]) -> bool:
    return DISCONNECTED in scope["state"]
