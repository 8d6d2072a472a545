"""The OS user that runs Postgres: the current one, or an unprivileged one in place of root."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from infra.errors import SetupError
from infra.private_postgres.environment import environment_without_pg_variables

if sys.platform != "win32":
    import pwd

UNPRIVILEGED_USERS = ("postgres", "nobody", "daemon")


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


@dataclass(frozen=True)
class Account:
    name: str
    uid: int
    gid: int

    @classmethod
    def for_new_data(cls) -> Self:
        if not is_root():
            return cls("this user", os.geteuid(), os.getegid())
        for name in UNPRIVILEGED_USERS:
            try:
                user = pwd.getpwnam(name)
            except KeyError:
                continue
            return cls(f"the user {name}", user.pw_uid, user.pw_gid)
        raise SetupError(
            "Postgres won't run as root, and this machine has no user named "
            f"{' or '.join(UNPRIVILEGED_USERS)}. Run bobing as an ordinary user."
        )

    @classmethod
    def for_data_in(cls, folder: Path) -> Self:
        """Postgres must run as its data's owner, who may not be the user chosen for new data."""
        usual = cls.for_new_data()
        if not folder.exists() or (owner := folder.stat()).st_uid == usual.uid:
            return usual
        if is_root() and owner.st_uid != 0:
            return cls(f"the user with id {owner.st_uid}", owner.st_uid, owner.st_gid)
        raise SetupError(
            f"{folder} belongs to another user. "
            f"Hand it to {usual.name} (chown -R {usual.uid}), or choose another BOBING_DATA_DIR."
        )

    def process_options(self) -> dict[str, Any]:
        """Arguments for `subprocess` that start a program as this user."""
        # The user's locale may not be installed.
        environment = environment_without_pg_variables() | {"LC_ALL": "C"}
        options: dict[str, Any] = {"env": environment, "cwd": "/"}
        if is_root():
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        return options

    def run(self, *command: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            **self.process_options(),
        )

    def can_enter(self, folder: Path) -> bool:
        return self.run("/bin/sh", "-c", 'cd "$0"', folder).returncode == 0

    def chown(self, path: Path) -> None:
        """Make this user the owner of a file that root created."""
        if is_root():
            os.chown(path, self.uid, self.gid, follow_symlinks=False)
