"""Verify with two sources: the verdict on each, and how they compare."""

from collections.abc import Collection, Iterator
from typing import Any, Final, NamedTuple

import msgspec

from api.cli.disputes import verdicts
from api.cli.disputes.sources import read_source
from api.cli.terminal import BOLD, GREEN, RED, YELLOW, paragraph, styled
from domain.disputes.verdicts import gravest
from domain.log.chain import canonical
from domain.messages import Message, say
from domain.room import events as e
from domain.room.decider import replay
from domain.story.wording import moment
from infra.errors import SetupError, Unavailable, Unreadable
from infra.exports import report as reports
from infra.exports.comparison import Comparison, compare_if_both_hold
from infra.exports.findings import BanquetFindings, Findings, RoomFindings
from infra.languages import Language

# Sources are told apart by letter, as a room's code or link would let any reader into the room.
_LETTERS: Final = ("A", "B")


class Checked(NamedTuple):
    outcome: Findings | Exception
    service: Message | None = None

    @property
    def verdict(self) -> str:
        return self.outcome.verdict if isinstance(self.outcome, Findings) else "unreadable"


class Pair(NamedTuple):
    logs: list[Checked]
    comparison: Comparison | None  # None unless both hold

    @property
    def findings(self) -> list[Findings]:
        return [log.outcome for log in self.logs if isinstance(log.outcome, Findings)]

    @property
    def verdict(self) -> str:
        relation = self.comparison and self.comparison.relation
        return gravest([relation, *(log.verdict for log in self.logs)])


def check(first: str, second: str, keys: Collection[str], known_hash: str | None) -> Pair:
    if first == second == "-":
        raise SetupError(say("Only one of the two logs can come from standard input."))
    pair = Pair([_check_one(given, keys, known_hash) for given in (first, second)], None)
    return Pair(pair.logs, compare_if_both_hold(pair.findings, known_hash))


def _check_one(given: str, keys: Collection[str], known_hash: str | None) -> Checked:
    try:
        log = read_source(given)
        return Checked(log.verify(keys=keys, hash=known_hash, must_have_hash=False), log.service)
    except (Unreadable, SetupError, Unavailable) as error:
        return Checked(error)


def report(pair: Pair) -> dict[str, Any]:
    logs = [
        reports.report(outcome)
        if isinstance(outcome, Findings)
        else reports.report_unreadable(outcome)
        for outcome, _ in pair.logs
    ]
    comparison: dict[str, Any] | None = None
    if pair.comparison:
        compared, relation, shared, shorter_is_later = pair.comparison
        parting = [log.records[shared].line for log in compared] if relation == "parted" else []
        comparison = {
            "relation": relation,
            "shared_through": shared,
            "shorter_is_later": shorter_is_later,
            "entries": list(map(msgspec.json.decode, parting)),
        }
        if any(isinstance(findings, BanquetFindings) for findings in pair.findings):
            table = _table_compared(pair.comparison, pair.findings)
            comparison["table"] = table and table.table
    return {"verdict": pair.verdict, "logs": logs, "comparison": comparison}


def tell(pair: Pair, language: Language) -> Iterator[str]:
    for letter, (outcome, service) in zip(_LETTERS, pair.logs, strict=True):
        yield styled(language(say("Log {letter}", letter=letter)), BOLD)
        if isinstance(outcome, Findings):
            yield from verdicts.tell(outcome, service, language)
        else:
            yield from paragraph(language(reports.why_unreadable(outcome)), RED)
        yield ""
    if pair.comparison is None:
        yield from paragraph(language(say("The logs are compared only if both hold.")))
        return
    headline, *details = _compared(pair.comparison, pair.findings)
    if table := _table_compared(pair.comparison, pair.findings):
        headline = say("{table}: {news}", table=table.name, news=headline)
    yield from paragraph(language(headline), GREEN if pair.verdict == "sound" else YELLOW)
    for detail in details:
        yield from paragraph(language(detail))


def _table_compared(comparison: Comparison, both: list[Findings]) -> RoomFindings | None:
    """Return the room that the comparison is about, if it is one of a whole banquet's."""
    pairs = zip(comparison.logs, both, strict=True)
    return next((x for x, whole in pairs if x is not whole and isinstance(x, RoomFindings)), None)


def _compared(comparison: Comparison, both: list[Findings]) -> Iterator[Message]:
    shared = comparison.shared_through
    match comparison.relation:
        case "different_rooms":
            yield say("These are the logs of different rooms.")
        case "same":
            yield say("These are the same log, entry for entry.")
        case "parted":
            yield say("These logs part at seq {seq}. Neither continues the other.", seq=shared + 1)
            for letter, findings in zip(_LETTERS, comparison.logs, strict=True):
                yield _entry_after(shared, letter, findings)
            yield _why_parted(both)
        case "first_continues" | "second_continues":
            longer, shorter = _LETTERS[:: 1 if comparison.relation == "first_continues" else -1]
            yield say(
                "Log {longer} continues log {shorter}: they agree through seq {seq}, "
                "and {longer} goes on to seq {last}.",
                longer=longer,
                shorter=shorter,
                seq=shared,
                last=max(len(findings.records) for findings in comparison.logs),
            )
            if comparison.shorter_is_later:
                yield say(
                    "But {shorter} is the later copy, so the service may have lost those entries, "
                    "as when a backup is restored.",
                    shorter=shorter,
                )


def _entry_after(shared: int, letter: str, findings: Findings) -> Message:
    record = findings.records[shared]
    entry, event = record.entry, record.entry.event
    if isinstance(findings, RoomFindings) and isinstance(event, e.RollRecorded):
        name = replay(findings.records[:shared]).player(event.player).name
        what = say("a roll of {dice} for {name}", dice=" ".join(map(str, event.dice)), name=name)
    else:
        fields = msgspec.json.decode(record.line)["event"]
        kind = fields.pop("type")
        what = say("the event {event} {fields}", event=kind, fields=canonical(fields).decode())
    return say(
        "There {letter} has {what}, written by {actor} at {time}.",
        letter=letter,
        what=what,
        actor=entry.actor,
        time=moment(entry.at),
    )


def _why_parted(both: list[Findings]) -> Message:
    if all(findings.vouchers for findings in both):
        return say(
            "Both are vouched for, so the room has had two histories, as when a backup is restored "
            "and play goes on. Length does not say which counts."
        )
    return say("A log that nothing vouches for may be made up. Length does not say which counts.")
