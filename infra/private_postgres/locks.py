"""File locks. The kernel frees them when their holders die, so none is ever stale."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from infra.private_postgres.folders import open_private

if sys.platform != "win32":
    import fcntl


def open_lock(path: Path) -> BinaryIO:
    return open(path, "ab", opener=open_private)


@contextmanager
def exclusively(path: Path) -> Iterator[BinaryIO]:
    with open_lock(path) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock


def try_lock_exclusive(lock: BinaryIO) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def lock_shared(lock: BinaryIO) -> None:
    fcntl.flock(lock, fcntl.LOCK_SH)


def release(lock: BinaryIO) -> None:
    fcntl.flock(lock, fcntl.LOCK_UN)
