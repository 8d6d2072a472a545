"""The entry point. Commands import what they need as they run, so that --help is quick."""

import io
import signal
import sys
from typing import NoReturn

import rich_click as click

from api.cli.backups import backup, restore
from api.cli.demo.command import demo
from api.cli.disputes.commands import export, replay, verify
from api.cli.disputes.review import review
from api.cli.disputes.sheet import sheet
from api.cli.rooms import rooms
from api.cli.service import expire, migrate, serve, stats
from api.cli.terminal import complain
from infra.errors import SetupError, Unavailable
from infra.settings.config import Config

SETTINGS = "\n\n".join(f"{name}: {about}" for name, about in Config.describe().items())


@click.group(
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=f"Settings, from the environment:\n\n{SETTINGS}",
)
@click.version_option(package_name="bobing")
def bobing() -> None:
    """The Mid-Autumn dice game, live for everyone at the table. For fun, never for money."""


serve.epilog = bobing.epilog
for command in (serve, migrate, expire, backup, restore, demo, rooms, stats):
    bobing.add_command(command)
for command in (export, replay, verify, review, sheet):
    bobing.add_command(command)


def main() -> None:
    # Exit by raising SystemExit, so that cleanup runs and a private Postgres is stopped.
    signal.signal(signal.SIGTERM, _exit)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    # Print ? for characters that the locale can't encode, instead of crashing.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        bobing()
    except (SetupError, Unavailable) as error:
        complain(str(error))
        sys.exit(2)


def _exit(number: int, _: object) -> NoReturn:
    sys.exit(128 + number)
