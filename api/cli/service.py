"""The commands that run the service and look after its database."""

import os
import re
import socket
from contextlib import suppress

import rich_click as click

from api.cli.periods import require_in_order, since_option, until_option
from api.cli.terminal import counted, show, show_json, table
from infra.errors import SetupError
from infra.settings.config import Config
from infra.settings.database_url import describe

json_option = click.option("--json", "as_json", is_flag=True, help="Report as JSON.")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones in.")
@click.option("--port", type=click.IntRange(0, 65535), help="By default $PORT, else 8000.")
@click.option("--workers", default=1, type=click.IntRange(1, 256), show_default=True)
def serve(host: str, port: int | None, workers: int) -> None:
    """Migrate the database, then serve the API and the reference page."""
    from api.server import addresses
    from api.server.workers import run
    from infra.application.startup import ready_to_serve
    from infra.telemetry.logging import configure_logging

    given = Config.from_environment()
    port = _default_port() if port is None else port
    configure_logging(given.log_level)
    # Bind the port first, as that is the likeliest step to fail and the quickest.
    with addresses.listen(host, port) as listener, ready_to_serve(given) as config:
        _print_banner(listener, given)
        # uvicorn re-raises the signal after a clean shutdown. That should still exit with 0.
        try:
            with suppress(KeyboardInterrupt):
                run(config, listener, workers)
        except SystemExit as stop:
            if not isinstance(stop.code, int) or stop.code < 128:
                raise


@click.command()
@json_option
def migrate(as_json: bool) -> None:
    """Bring the database's schema up to this release."""
    from infra.application import startup

    before, after = startup.migrate()
    if as_json:
        show_json({"from": before, "to": after})
    else:
        click.echo(f"The schema is {'already' if before == after else 'now'} at {after}.")


@click.command()
@json_option
def expire(as_json: bool) -> None:
    """Delete the rooms that have expired, except those on hold. A running server does so too."""
    from infra.application.startup import use_services

    count = use_services(lambda services: services.jobs.sweep())
    if as_json:
        show_json({"expired": count})
    else:
        click.echo(f"Deleted {counted(count, 'expired room')}.")


@click.command()
@since_option
@until_option
@json_option
def stats(since: str | None, until: str | None, as_json: bool) -> None:
    """Count the rooms, games, players and throws in the logs that are still stored."""
    from infra.application.startup import use_services

    require_in_order(since, until)
    counts = use_services(lambda services: services.admin.statistics(since, until))
    if as_json:
        show_json(counts | {"since": since, "until": until})
        return
    rows = [[name.replace("_", " ").capitalize(), f"{count:,}"] for name, count in counts.items()]
    show(table(rows, "<>", headings=0))


def _default_port() -> int:
    """Heroku, Cloud Run and similar hosts set PORT."""
    # Some env-file readers leave the quotes on.
    text = os.environ.get("PORT", "").strip().strip("'\"") or "8000"
    if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) > 65535:
        raise SetupError(f"PORT must be a number from 0 to 65535, not {text!r}.")
    return int(text)


def _print_banner(listener: socket.socket, config: Config) -> None:
    from api.server.addresses import local_url, network_urls
    from infra.private_postgres import default_data_dir

    origin, base_path = local_url(listener), config.base_path
    url = origin + base_path
    opening = """-d '{"players": ["Mei", "Ming"], "start": true}'"""
    if config.opening_keys:
        opening += " -H 'X-Opening-Key: …'"
    if config.database_url:
        database = describe(config.database_url)
    else:
        database = f"a private Postgres in {config.data_dir or default_data_dir()}"
    rows = [
        ("Play", url),
        *(("On phones", phone_url + base_path) for phone_url in network_urls(listener)),
        ("API docs", f"{url}/docs"),
        ("Try", f"curl {url}/v1/rooms {opening}"),
        ("Who may open", "those with a key" if config.opening_keys else "anyone"),
        ("Games are in", database),
    ]
    lines = "\n".join(f"  {label:<13} {value}" for label, value in rows)
    click.echo(f"Bobing is listening on {origin}\n\n{lines}\n\nPress Ctrl-C to stop.")
