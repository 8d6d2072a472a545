"""Draws the QR code of a link. It is pure Python, and takes up to about 30 ms."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Final

import segno

# Only one thread, because each drawing thread competes with the event loop for the GIL.
_THREAD: Final = ThreadPoolExecutor(1, thread_name_prefix="qr")


def cost_in_entries(link: str) -> int:
    """A drawing takes about 1 ms, and 0.06 ms for each character. 1 ms counts as 50 entries."""
    return 50 + 3 * len(link)


async def draw(link: str) -> bytes:
    """Return the code as SVG."""
    return await asyncio.get_running_loop().run_in_executor(_THREAD, _draw, link)


def _draw(link: str) -> bytes:
    drawing = io.BytesIO()
    segno.make_qr(link, error="m").save(
        drawing, kind="svg", dark="#2b1512", light="#fff", omitsize=True
    )
    return drawing.getvalue()
