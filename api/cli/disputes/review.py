"""The command that sums up a room or a banquet for a referee."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final

import rich_click as click

from api.cli.disputes.commands import checked_log, replay, table_option
from api.cli.language import language_option
from api.cli.service import json_option
from api.cli.terminal import (
    BOLD,
    GREEN,
    YELLOW,
    crashes_exit_with_2,
    paragraph,
    show,
    show_json,
    styled,
    table,
)
from domain.messages import Message, say
from infra.languages import Language

if TYPE_CHECKING:
    from infra.review import AtTable, Review, ReviewedChange

# So that a whole banquet fits on one screen.
_MOST_ROWS: Final = 8


@click.command(epilog=replay.epilog)
@click.argument("source")
@table_option
@json_option
@language_option
@crashes_exit_with_2()
def review(source: str, table: str | None, as_json: bool, language: Language) -> None:
    """Sum up the undos, corrections and hand-outs, and say whose luck or gains stand out.

    The log is checked first. One that is unsound is reviewed as far as it holds, and exits with 1.
    """
    from domain.disputes.interventions import RoomHistory
    from infra import review as reviews
    from infra.exports.findings import BanquetFindings

    with checked_log(source, table, None, language) as (export, findings):
        if not (findings and findings.state):
            return
        others = 0
        if isinstance(findings, BanquetFindings):
            logs = [findings.rooms_by_id[room.id] for room in findings.tables_and_final.values()]
        else:
            logs, others = [findings], sum(line.opens == "room" for line in export.lines) - 1
        rooms = [RoomHistory(record.entry for record in log.records) for log in logs]
        found = reviews.review(rooms, language, other_tables=others)
        if as_json:
            show_json(found)
        else:
            show(_tell(found, language, is_one_room=len(rooms) == 1))


def _tell(found: "Review", language: Language, *, is_one_room: bool) -> Iterator[str]:
    def named(x: "AtTable", name: str) -> str:
        return name if is_one_room else f"{x.table}  {name}"

    def ranking(headings: Sequence[Message], rows: Sequence[Sequence[object]]) -> Iterator[str]:
        cells = [[str(cell) for cell in row] for row in rows[:_MOST_ROWS]]
        yield ""
        yield from table([list(map(language, headings)), *cells], "<" + ">" * (len(headings) - 1))
        if more := len(rows) - len(cells):
            yield styled(language(say("And {count:,} more, which --json lists.", count=more)))

    yield from paragraph(found.summary, YELLOW if found.flagged else GREEN)
    for x in found.flagged:
        yield from ("", styled(f"{named(x, x.name)} ({x.player})", BOLD))
        for reason in x.reasons:
            yield from paragraph(reason.text)
        if not is_one_room:
            theirs = [c for c in found.changes if (c.table, c.player) == (x.table, x.player)]
            yield from _changes(theirs, language)
    if not found.changes:
        return
    yield from ranking(
        [say("Made by"), say("Undos"), say("Corrections"), say("Better"), say("Hand-outs")],
        [[named(x, x.name), x.undos, x.corrections, x.gains, x.hand_outs] for x in found.actors],
    )
    yield from ranking(
        [say("Made for"), say("Better"), say("Worse"), say("Hand-outs")],
        [[named(x, x.name), x.gains, x.losses, x.hand_outs] for x in found.players],
    )
    yield ""
    if is_one_room:
        yield from _changes(found.changes, language)
    else:
        yield from paragraph(
            language(say("For all of one table's changes, add --table and its id."))
        )


def _changes(changes: "Sequence[ReviewedChange]", language: Language) -> Iterator[str]:
    """Each starts with the seq of its throw, by which `bobing replay` shows that."""
    signs = {"gain": "+", "loss": "-", "none": " "}
    for x in changes:
        seq = language(say("seq {seq}", seq=x.throw_seq or x.seq))
        yield from paragraph(f"{signs[x.effect]} {seq}  {x.text}")
