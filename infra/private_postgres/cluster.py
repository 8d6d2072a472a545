"""The private Postgres's files: what Postgres calls a cluster."""

import secrets
import shutil
from pathlib import Path

from infra.errors import SetupError
from infra.private_postgres.account import Account
from infra.private_postgres.folders import open_private
from infra.private_postgres.programs import find_programs

ROLE = DATABASE = "bobing"
FOLDER = "postgres"
PASSWORD_FILE = "bobing.password"
SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",  # A socket's path is limited to about 100 bytes.
    "max_connections": "200",
    "log_checkpoints": "off",
    # Statements and their details would put room codes and names in the log.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
}


class Cluster:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.folder = data_dir / FOLDER
        self.account = Account.for_data_in(self.folder)

    def url(self, port: int) -> str:
        password = (self.folder / PASSWORD_FILE).read_text().strip()
        return f"postgresql://{ROLE}:{password}@127.0.0.1:{port}/{DATABASE}"

    def programs(self) -> Path:
        major = (self.folder / "PG_VERSION").read_text(errors="replace").strip()
        if not major.isdecimal():
            raise SetupError(f"{self.folder} is damaged: its PG_VERSION file names no version.")
        return find_programs(int(major), self.account)

    def create_if_missing(self) -> None:
        if not self.account.can_enter(self.data_dir):
            raise SetupError(
                f"Postgres runs as {self.account.name}, who can't enter {self.data_dir}. Choose "
                "a BOBING_DATA_DIR that this user can reach, or don't run bobing as root."
            )
        if not self.folder.exists():
            self._create()
        elif not (self.folder / PASSWORD_FILE).exists():
            raise SetupError(
                f"{self.folder} has no {PASSWORD_FILE}, so it isn't a database that bobing can "
                "use. It was left as it is; choose another BOBING_DATA_DIR."
            )

    def _create(self) -> None:
        """Build in a temporary folder and rename it, so that a partial cluster is never used."""
        programs = find_programs(account=self.account)
        for abandoned in self.data_dir.glob("postgres.unfinished-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        # A new name each time, as the initdb of a killed command may still be writing.
        draft = self.data_dir / f"postgres.unfinished-{secrets.token_hex(4)}"
        draft.mkdir(0o700)
        self.account.chown(draft)
        self._run(
            programs / "initdb",
            f"--pgdata={draft}",
            f"--username={ROLE}",
            "--encoding=UTF8",
            "--locale=C",
            "--auth-local=reject",
            "--auth-host=scram-sha-256",
            "--no-sync",
        )
        password = secrets.token_hex(24)
        self._run(
            programs / "postgres",
            *("--single", "-F", "-D", draft, "-c", "exit_on_error=on", "postgres"),
            stdin=f"ALTER ROLE {ROLE} PASSWORD '{password}'\nCREATE DATABASE {DATABASE}\n",
        )
        settings = "".join(f"{name} = '{value}'\n" for name, value in SETTINGS.items())
        self._write(draft / "postgresql.auto.conf", settings)
        self._write(draft / PASSWORD_FILE, password)
        self._run(programs / "initdb", "--sync-only", f"--pgdata={draft}")
        draft.rename(self.folder)

    def _write(self, path: Path, text: str) -> None:
        # Create a new file, so that root can't write through a symlink left by the folder's owner.
        path.unlink(missing_ok=True)
        with open(path, "x", opener=open_private) as file:
            file.write(text)
        self.account.chown(path)

    def _run(self, *command: str | Path, stdin: str = "") -> None:
        result = self.account.run(*command, stdin=stdin)
        if result.returncode != 0:
            raise SetupError(
                f"The database could not be created in {self.data_dir}: "
                f"{error_summary(result.stderr)}"
            )


def error_summary(output: str) -> str:
    """The line of a Postgres program's output that says why it failed."""
    for severity in ("PANIC:", "FATAL:", "ERROR:", "error:"):
        for line in output.splitlines():
            if severity in line and "the database system is" not in line:
                return line.partition(severity)[2].strip()
    return output.strip().rpartition("\n")[2] or "Postgres gave no reason"
