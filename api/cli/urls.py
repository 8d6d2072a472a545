"""Web addresses given on the command line."""

from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    import httpx


def checked_url(text: str) -> "httpx.URL":
    """Raises httpx.InvalidURL. httpx alone would wrap a port over 65535 round to another."""
    import httpx

    try:
        _ = urlsplit(text).port
    except ValueError as error:
        raise httpx.InvalidURL(str(error)) from None
    return httpx.URL(text)
