"""Fetching conda-forge's build of Postgres, once, for a machine that has none."""

import asyncio
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from infra.errors import SetupError
from infra.private_postgres.folders import downloads_dir, make_folder
from infra.private_postgres.locks import exclusively

CHANNEL = "conda-forge"


def download_programs(major: int) -> Path:
    prefix = downloads_dir() / f"postgres-{major}"
    # The programs have their own path written into them, so they can't be put together
    # elsewhere and moved into place. A mark tells a whole download from an interrupted one.
    complete = prefix / "complete"
    if complete.exists():
        return prefix / "bin"
    if find_spec("rattler") is None:
        raise SetupError(
            f"Postgres {major} was not found. Install it, or set BOBING_DATABASE_URL, or install "
            "bobing with its [postgres] extra, which downloads it."
        )
    make_folder(prefix.parent)
    with exclusively(prefix.parent / "download.lock"):
        if not complete.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            _fetch(major, prefix)
            _open_to_readers(prefix)
            complete.touch()
    return prefix / "bin"


def _fetch(major: int, prefix: Path) -> None:
    print(f"Downloading Postgres {major} from {CHANNEL} to {prefix}, once.", file=sys.stderr)
    try:
        with (
            TemporaryDirectory(dir=prefix.parent, ignore_cleanup_errors=True) as scratch,
            ThreadPoolExecutor(1) as thread,  # The caller's thread may be running a loop already.
        ):
            thread.submit(asyncio.run, _install(major, prefix, Path(scratch))).result()
    except Exception as error:  # rattler's errors have no common ancestor.
        cause = " ".join(str(error).split())
        raise SetupError(
            f"Postgres {major} could not be downloaded ({cause}). "
            "Try again, install it yourself, or set BOBING_DATABASE_URL."
        ) from error


async def _install(major: int, prefix: Path, scratch: Path) -> None:
    import rattler

    packages = await rattler.solve(
        [CHANNEL],
        [f"postgresql {major}.*"],
        gateway=rattler.Gateway(cache_dir=scratch / "index", show_progress=True),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(packages, prefix, cache_dir=scratch / "packages", show_progress=True)


def _open_to_readers(prefix: Path) -> None:
    """Undo a strict umask: what root downloads, another user runs."""
    for path in (prefix, *prefix.rglob("*")):
        if not path.is_symlink():
            mode = path.stat().st_mode
            path.chmod(mode | (0o055 if mode & 0o100 else 0o044))
