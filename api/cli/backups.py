"""The commands that back up and restore the private Postgres."""

import sys
from pathlib import Path

import rich_click as click

from api.cli.service import json_option
from api.cli.terminal import counted, paragraph, plain, show, show_json

file_argument = click.argument("file", type=click.Path(readable=False, path_type=Path))


@click.command()
@file_argument
@json_option
def backup(file: Path, as_json: bool) -> None:
    """Save the private Postgres to FILE. Servers may keep running."""
    from infra.application.operator import backups

    size = backups.back_up(backups.private_data_dir(), file)
    if as_json:
        show_json({"file": click.format_filename(file), "bytes": size})
    else:
        show(paragraph(f"Wrote {counted(size, 'byte')} to {file}. It holds every room's secret."))


@click.command()
@file_argument
@click.option("-y", "--yes", is_flag=True, help="Don't ask first. Only a terminal is ever asked.")
@json_option
def restore(file: Path, yes: bool, as_json: bool) -> None:
    """Replace everything in the private Postgres with a backup. Servers may keep running."""
    from infra.application.operator import backups

    data_dir = backups.private_data_dir()
    if not yes and sys.stdin.isatty():
        question = f"Replace every room in {data_dir} with those in {file}?"
        click.confirm(plain(question), abort=True, err=True)
    before, after = backups.restore(data_dir, file)
    if as_json:
        show_json({"file": click.format_filename(file), "from": before, "to": after})
    else:
        migrated = "" if before == after else f" Its schema was migrated to {after}."
        show(paragraph(f"Restored {file}.{migrated}"))
