"""Fetching conda-forge's build of Postgres, once, for a machine that has none."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from infra.errors import SetupError
from infra.private_postgres.child import start_module
from infra.private_postgres.folders import downloads_dir, make_folder
from infra.private_postgres.locks import exclusively


def download_programs(major: int, advice: str) -> Path:
    """`advice` says what else to do, if they can't be downloaded."""
    prefix = downloads_dir() / f"postgres-{major}"
    # The programs embed their install path, so they can't be installed elsewhere and renamed
    # into place. Instead, a marker file is written once the download is complete.
    complete = prefix / "complete"
    if complete.exists():
        return prefix / "bin"
    if find_spec("rattler") is None:
        raise SetupError(
            f"Postgres {major} was not found. {advice}, or install "
            "bobing with its [postgres] extra, which downloads it."
        )
    make_folder(prefix.parent)
    with exclusively(prefix.parent / "download.lock") as lock:
        if not complete.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            _fetch(major, prefix, lock, advice)
            _make_world_readable(prefix)
            complete.touch()
    return prefix / "bin"


def _fetch(major: int, prefix: Path, lock: BinaryIO, advice: str) -> None:
    print(f"Downloading Postgres {major} from conda-forge to {prefix}, once.", file=sys.stderr)
    # The child inherits the lock, so that it stays held if this process is killed first.
    with start_module(
        "conda_forge", major, prefix, stdout=subprocess.PIPE, pass_fds=[lock.fileno()]
    ) as child:
        try:
            output, _ = child.communicate()
        finally:
            child.kill()
    if child.returncode != 0:
        cause = " ".join(output.decode(errors="replace").split()) or f"status {child.returncode}"
        raise SetupError(
            f"Postgres {major} could not be downloaded ({cause}). {advice}, or try again."
        )


def _make_world_readable(prefix: Path) -> None:
    """Override a strict umask, as programs that root downloads are run by another user."""
    for path in (prefix, *prefix.rglob("*")):
        if not path.is_symlink():
            mode = path.stat().st_mode
            path.chmod(mode | (0o055 if mode & 0o100 else 0o044))
