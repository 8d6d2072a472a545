"""The --since and --until options."""

import re
from datetime import UTC, datetime, timedelta
from typing import Final

import rich_click as click

_UNITS: Final = {"m": "minutes", "h": "hours", "d": "days"}


class Time(click.ParamType):  # type: ignore[type-arg]
    name = "time"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        """Return an instant, as entries have them."""
        from infra.clock import to_instant

        try:
            if ago := re.fullmatch(r"(\d+) *([mhd])", value.strip().lower()):
                return to_instant(datetime.now(UTC) - timedelta(**{_UNITS[ago[2]]: int(ago[1])}))
            return to_instant(datetime.fromisoformat(value.strip()).astimezone(UTC))
        except (ValueError, OverflowError):
            self.fail(
                "give a time such as 2026-09-25T18:00, or so long ago: 30m, 12h, 7d.", param, ctx
            )


since_option: Final = click.option(
    "--since",
    type=Time(),
    help="From 30m, 12h or 7d ago, or from 2026-09-25T18:00 in this machine's zone or one given.",
)
until_option: Final = click.option("--until", type=Time(), help="Up to this time.")
