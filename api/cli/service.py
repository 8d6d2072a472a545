"""The commands that run the service and look after its database."""

import asyncio
import socket
from contextlib import suppress

import rich_click as click

from api.cli.database import use_services, with_database
from api.cli.terminal import counted, show_json
from infra.config import Config
from infra.database_url import describe

json_option = click.option("--json", "as_json", is_flag=True, help="Report as JSON.")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones in.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
@click.option("--workers", default=1, type=click.IntRange(1, 256), show_default=True)
def serve(host: str, port: int, workers: int) -> None:
    """Migrate the database, then serve the API and the reference page."""
    from api.server import addresses
    from api.server.workers import run
    from infra.logs import configure_logs
    from infra.postgres import migrations
    from infra.postgres.durability import warn_unless_durable

    given = Config.from_environment()
    configure_logs(given.log_level)
    # The port first: it is the likeliest fault, and the quickest to find.
    with addresses.listen(host, port) as listener, with_database(given) as (config, url):
        asyncio.run(migrations.migrate(url))
        asyncio.run(warn_unless_durable(url))
        _print_banner(listener, given)
        # uvicorn raises the signal again once it has stopped, but this is how a server should end.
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
    from infra.postgres import migrations

    with with_database(Config.from_environment()) as (_, url):
        before, after = asyncio.run(migrations.migrate(url))
    if as_json:
        show_json({"from": before, "to": after})
    else:
        click.echo(f"The schema is {'already' if before == after else 'now'} at {after}.")


@click.command()
@json_option
def expire(as_json: bool) -> None:
    """Delete the rooms that have expired, except those on hold. A running server does so too."""
    from infra.store.expiry import sweep

    count = use_services(lambda services: sweep(services.database))
    if as_json:
        show_json({"expired": count})
    else:
        click.echo(f"Deleted {counted(count, 'expired room')}.")


def _print_banner(listener: socket.socket, config: Config) -> None:
    from api.server.addresses import local_url, network_urls
    from infra.private_postgres import default_data_dir

    url = local_url(listener)
    opening = """-d '{"players": ["Mei", "Ming"], "start": true}'"""
    if config.database_url:
        database = describe(config.database_url)
    else:
        database = f"a private Postgres in {config.data_dir or default_data_dir()}"
    rows = [
        ("Play", url),
        *(("On phones", phone_url) for phone_url in network_urls(listener)),
        ("API docs", f"{url}/docs"),
        ("Try", f"curl {url}/v1/rooms {opening}"),
        ("Games are in", database),
    ]
    table = "\n".join(f"  {label:<13} {value}" for label, value in rows)
    click.echo(f"Bobing is listening on {url}\n\n{table}\n\nPress Ctrl-C to stop.")
