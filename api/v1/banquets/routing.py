"""What the routes of a banquet's commands share."""

from collections.abc import Sequence
from typing import Any, get_type_hints

from msgspec import Raw

from api.http.operation import Operation
from api.http.request import IdempotencyKey
from api.http.responses import Content, Header
from api.v1.banquets.views import BanquetReply, view_banquet
from api.v1.commands.routing import (
    ANY_COMMAND,
    ANY_GUARDED_COMMAND,
    CommandRoutes,
    IfMatch,
    Translate,
    counted_reply,
)
from domain.banquet.commands import DeleteBanquet
from domain.banquet.decide.admission import NOT_DURING_A_FINAL, ORGANISER_ONLY
from domain.banquet.orders import TableResult
from domain.banquet.state import Banquet
from domain.refusals import Code
from infra.application.banquets.queries import BanquetQueries
from infra.application.queries import LiveLog
from infra.application.services import Services
from infra.application.submissions import Outcome, Submission


class BanquetRoutes(CommandRoutes):
    prefix = "/banquets"
    queries = BanquetQueries

    def describe(self, translate: Translate, problems: tuple[Code, ...]) -> Operation:
        hints = get_type_hints(translate)
        command = hints["return"]
        problems += (*ANY_COMMAND, *ANY_GUARDED_COMMAND, "banquet_not_found")
        if command is not DeleteBanquet:
            problems += ("log_full",)
        if command in NOT_DURING_A_FINAL:
            problems += ("wrong_status",)
        return Operation(
            self.tag,
            "The banquet afterwards, and the new entries. The first is `{event}`.",
            BanquetReply,
            problems,
            parameters=(IdempotencyKey, IfMatch),
            body=hints["body"],
            permission="host",
            helpers=None if command in ORGANISER_ONLY else "cohost",
            headers=("Idempotent-Replayed",),
        )

    async def carry_out(
        self, name: str, services: Services, live: LiveLog[Any], submission: Submission[Any]
    ) -> Content:
        return reply(name, *await services.relay.submit(live, submission))


def reply(
    command: str,
    outcome: Outcome[Banquet],
    results: Sequence[TableResult],
    status: int = 200,
    *headers: Header,
) -> Content:
    entries = [Raw(record.line) for record in outcome.records]
    body = BanquetReply(view_banquet(outcome.snapshot), entries, outcome.token, results)
    return counted_reply(command, outcome, body, status, *headers)
