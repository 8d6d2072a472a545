"""Where the private Postgres keeps its data and its downloaded programs."""

import os
import sys
from pathlib import Path

import platformdirs

from infra.private_postgres.account import is_root


def default_data_dir() -> Path:
    """Root gets a system folder, as the user that Postgres runs as can't enter root's home."""
    if not is_root():
        return platformdirs.user_data_path("bobing")
    if sys.platform == "darwin":
        return platformdirs.site_data_path("bobing")
    return Path("/var/lib/bobing")


def downloads_dir() -> Path:
    if is_root():
        return platformdirs.site_cache_path("bobing")
    return platformdirs.user_cache_path("bobing")


def make_folder(folder: Path) -> None:
    """Create a folder and its missing parents. Folders that already exist keep their modes."""
    # Under root, the user that Postgres runs as needs search permission, whatever the umask.
    mode = 0o711 if is_root() else 0o700
    for step in (*reversed(folder.parents), folder):
        if not step.exists():
            step.mkdir(mode, exist_ok=True)
            step.chmod(mode)


def open_private(path: str, flags: int) -> int:
    """An `opener` for files that only their owner may read."""
    return os.open(path, flags, 0o600)
