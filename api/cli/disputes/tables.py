"""Choosing one room from a banquet's export."""

from dataclasses import replace
from typing import Final

from domain.messages import comma_separated, say, verbatim, with_aside
from domain.text import name_key
from infra.errors import SetupError
from infra.exports.findings import BanquetFindings, Findings, RoomFindings

_MOST_CHOICES_SHOWN: Final = 40


def choose_table(findings: Findings, wanted: str | None, needs_one: str | None) -> Findings | None:
    """Return what --table names, or without it everything. None is a table that a fault has lost.

    `needs_one` is any option or sheet that was asked for and can't cover a whole banquet.
    """
    if isinstance(findings, RoomFindings):
        if wanted is not None and findings.state:
            raise SetupError(say("This is one room's log, not a banquet's. Leave out --table."))
        return findings
    if wanted is None:
        if needs_one:
            raise SetupError(
                say(
                    "This is a whole banquet, and {option} is for one table. Add --table with its "
                    "id or title, such as --table t1 or --table final.",
                    option=needs_one,
                )
            )
        return findings
    found = _matches(findings, name_key(wanted.strip()))
    if len(found) == 1:
        return replace(found[0], fault=findings.fault)
    if findings.fault and not found:
        return None
    choices = [with_aside(log.table, log.name) for log in found or findings.rooms]
    if len(choices) > _MOST_CHOICES_SHOWN:
        choices[_MOST_CHOICES_SHOWN:-1] = [verbatim("…")]
    trouble = say("This banquet has no table called {name}. Choose an id from: {choices}.")
    if found:
        trouble = say("More than one table is called {name}. Choose an id from: {choices}.")
    raise SetupError(trouble.of(name=wanted, choices=comma_separated(choices)))


def _matches(findings: BanquetFindings, key: str) -> list[RoomFindings]:
    """Look by the room's or the table's id, then by title. `final` is the last that was opened."""
    if by_room_id := findings.rooms_by_id.get(key):
        return [by_room_id]
    if by_id := [log for log in findings.rooms if log.table == key]:
        return by_id[-1:]
    return [
        log
        for log in findings.rooms
        if log.state and key in (name_key(log.state.settings.title or ""), name_key(str(log.name)))
    ]
