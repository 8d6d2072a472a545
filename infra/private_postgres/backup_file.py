"""A backup file: a pg_dump archive, followed by a line with the archive's SHA-256.

The archive has no checksum for its table of contents, so pg_restore alone can miss damage. The
line also identifies the file as Bobing's before any SQL in it is run. pg_restore ignores it.
"""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from infra.errors import SetupError

CHUNK_BYTES = 1 << 20


@contextmanager
def create_backup_file(path: Path) -> Iterator[Callable[[bytes], None]]:
    """Yield a function that appends to the archive. `path` changes only if the block succeeds."""
    digest = hashlib.sha256()

    def append(chunk: bytes) -> None:
        digest.update(chunk)
        file.write(chunk)

    try:
        with _replace_atomically(Path(os.path.realpath(path))) as file:
            yield append
            file.write(_trailer(digest.hexdigest()))
    except OSError as error:
        raise SetupError(f"{path} can't be written: {error.strerror}.") from None


@contextmanager
def open_backup_file(path: Path) -> Iterator[BinaryIO]:
    """Check the file against its checksum, and yield it positioned at the start."""
    try:
        _require_regular_file(path)
        # Unbuffered, so that seeking moves the descriptor that pg_restore inherits.
        file = path.open("rb", buffering=0)
    except OSError as error:
        raise SetupError(f"It can't be read: {error.strerror}.") from None
    with file:
        if not _matches_checksum(file):
            raise SetupError("It is damaged, or was not made by bobing backup.")
        file.seek(0)
        yield file


def _trailer(hex_digest: str) -> bytes:
    return f"\nbobing backup sha256 {hex_digest}\n".encode()


def _matches_checksum(file: BinaryIO) -> bool:
    digest = hashlib.sha256()
    remaining = os.fstat(file.fileno()).st_size - len(_trailer(digest.hexdigest()))
    while remaining > 0 and (chunk := file.read(min(remaining, CHUNK_BYTES))):
        digest.update(chunk)
        remaining -= len(chunk)
    return file.read() == _trailer(digest.hexdigest())


def _require_regular_file(path: Path) -> None:
    """A pipe can't be read twice, and renaming over a device such as /dev/null would remove it."""
    if path.exists() and not path.is_file():
        raise OSError(None, "Not a regular file")


@contextmanager
def _replace_atomically(path: Path) -> Iterator[BinaryIO]:
    _require_regular_file(path)
    # mkstemp creates the file with mode 0600.
    descriptor, draft = tempfile.mkstemp(prefix="bobing-backup.unfinished-", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Make a rename durable where possible: some file systems can't sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
