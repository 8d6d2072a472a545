"""The --since and --until options."""

import re
from datetime import UTC, datetime, timedelta
from typing import Final

import rich_click as click

_UNITS: Final = {"m": "minutes", "h": "hours", "d": "days"}
# Instants are compared as text, so a year must have four digits.
_EARLIEST: Final = datetime(1970, 1, 1, tzinfo=UTC)


class Time(click.ParamType):  # type: ignore[type-arg]
    name = "time"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        """Return an instant, as entries have them."""
        from infra.clock import to_instant

        try:
            if ago := re.fullmatch(r"(\d+) *([mhd])", value.strip().lower()):
                moment = datetime.now(UTC) - timedelta(**{_UNITS[ago[2]]: int(ago[1])})
            else:
                moment = datetime.fromisoformat(value.strip()).astimezone(UTC)
            return to_instant(max(moment, _EARLIEST))
        except (ValueError, OverflowError):
            self.fail(
                "give a time such as 2026-09-25T18:00, or an age such as 30m, 12h or 7d.",
                param,
                ctx,
            )


since_option: Final = click.option(
    "--since",
    type=Time(),
    help="An age such as 30m, 12h or 7d, or a time such as 2026-09-25T18:00 (local, if no offset).",
)
until_option: Final = click.option("--until", type=Time(), help="Up to this time.")


def require_in_order(since: str | None, until: str | None) -> None:
    if since and until and since >= until:
        raise click.UsageError("--since must be earlier than --until.")
