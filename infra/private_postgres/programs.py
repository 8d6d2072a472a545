"""Finding Postgres's programs on this machine."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from infra.private_postgres.account import Account
from infra.private_postgres.download import download_programs

OLDEST_MAJOR = 14
DOWNLOADED_MAJOR = 17
INSTALL_PATTERNS = (
    "usr/lib/postgresql/*/bin",  # Debian, Ubuntu
    "usr/pgsql-*/bin",  # Red Hat
    "usr/libexec/postgresql*",  # Alpine
    "usr/local/pgsql/bin",  # built from source
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def find_programs(major: int | None = None, account: Account | None = None) -> Path:
    """The folder with postgres, initdb, pg_ctl, pg_dump and psql, downloaded if there is none.

    Data can be read only by the major version that wrote it: pass that as `major`.
    """
    account = account or Account.for_new_data()
    for folder in _installed_folders():
        found = _major_version(folder, account)
        if found == major or (major is None and found >= OLDEST_MAJOR):
            return folder
    if major is None:
        return download_programs(DOWNLOADED_MAJOR, "Install it, or set BOBING_DATABASE_URL")
    # Another database would not have the games.
    advice = (
        f"Your games are safe, but only Postgres {major} can read them, even for a backup. Install "
        f"that version beside any other, as with `apt install postgresql-{major}`"
    )
    return download_programs(major, advice)


def _installed_folders() -> Iterator[Path]:
    for entry in os.get_exec_path():
        if postgres := shutil.which("postgres", path=entry):
            yield Path(postgres).resolve().parent
    if pg_config := shutil.which("pg_config"):
        answer = subprocess.run([pg_config, "--bindir"], capture_output=True)
        if answer.returncode == 0:
            yield Path(os.fsdecode(answer.stdout.strip()))
    for pattern in INSTALL_PATTERNS:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def _major_version(folder: Path, account: Account) -> int:
    """0 if the folder holds only clients, or programs that the account can't run."""
    try:
        banners = [account.run(folder / name, "-V").stdout for name in ("postgres", "initdb")]
    except OSError:
        return 0
    version = re.search(r"\(PostgreSQL\) (\d+)", banners[0])
    return int(version[1]) if version and all(banners) else 0
