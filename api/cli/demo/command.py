"""The demo's options, and its connection to the server."""

import math

import rich_click as click

from api.cli.urls import checked_url
from domain.banquet.decide.tables import MAX_TABLES
from infra.errors import SetupError
from infra.settings.config import Config


@click.command()
@click.option("--url", default="http://127.0.0.1:8000", show_default=True, help="The server.")
@click.option(
    "--pace",
    default=2.0,
    type=click.FloatRange(0, 3600),
    show_default=True,
    help="Seconds between throws at a table.",
)
@click.option(
    "--tables",
    type=click.IntRange(1, MAX_TABLES),
    help="Play a banquet of this many tables of ten, through to its final.",
)
def demo(url: str, pace: float, tables: int | None) -> None:
    """Open a room on a running server and play a whole game in it, for frontend work."""
    import httpx

    from api.cli.demo import banquet, room

    if math.isnan(pace):
        raise click.BadParameter("It must be a number of seconds.", param_hint="--pace")
    url = url.strip() if "://" in url else f"http://{url.strip()}"
    url = url.rstrip("/").removesuffix("/v1")
    try:
        # A proxy from the environment can't reach this machine's own loopback.
        remote = checked_url(url).host not in ("127.0.0.1", "localhost", "::1")
        keys = Config.from_environment().opening_keys
        headers = {"X-Opening-Key": keys[0]} if keys else {}
        with httpx.Client(base_url=url, headers=headers, timeout=15, trust_env=remote) as server:
            if tables:
                banquet.play(server, url, pace, tables)
            else:
                room.play(server, url, pace)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
        raise SetupError(f"{url!r} isn't an address such as http://127.0.0.1:8000.") from None
    except httpx.HTTPError as error:
        raise SetupError(
            f"No server answers at {url} ({error}). Start one with `bobing serve`, or give --url."
        ) from None
