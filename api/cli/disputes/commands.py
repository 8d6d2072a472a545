"""The commands that settle a dispute from the log of a room or a banquet."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Final

import rich_click as click

from api.cli.language import language_option
from api.cli.service import json_option
from api.cli.terminal import (
    complain,
    crashes_exit_with_2,
    output_option,
    plain,
    save,
    show,
    show_json,
)
from domain.messages import say
from domain.rules.switches import RULESETS, Ruleset
from infra.errors import SetupError, Unavailable, Unreadable
from infra.languages import Language

if TYPE_CHECKING:
    from api.cli.disputes.sources import Source
    from infra.exports.findings import Findings

_SOURCES: Final = (
    "SOURCE is an export file, - for standard input, a room's link, a banquet's link with #token= "
    "and the organiser's token, or the code or id of either in the database. A file needs no "
    "database and no network."
)
_EXIT_STATUS: Final = {
    "sound": 0,
    "unsound": 1,
    "unreadable": 2,
    "consistent": 3,
    "parted": 4,
    "different_rooms": 5,
}


table_option: Final = click.option(
    "--table",
    metavar="TABLE",
    help="Of a banquet, only this table: its id (t7), its title, final, or its room's id.",
)


class Hex32(click.ParamType):  # type: ignore[type-arg]
    name = "hex"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        # A value copied from JSON or an ETag may still have its quotes.
        digits = re.sub(r"""^W/|[\s"']""", "", value).lower()
        if not re.fullmatch("[0-9a-f]{64}", digits):
            self.fail("it must be 64 hex digits.", param, ctx)
        return digits


@click.command(epilog=_SOURCES)
@click.argument("source")
@click.argument("other", required=False)
@click.option(
    "--key",
    "keys",
    type=Hex32(),
    multiple=True,
    help="The service's public key, from /v1/keys. Repeat it to accept any of several.",
)
@click.option("--hash", "known_hash", type=Hex32(), help="A hash that was seen during the game.")
@json_option
@language_option
@crashes_exit_with_2()
def verify(
    source: str,
    other: str | None,
    keys: tuple[str, ...],
    known_hash: str | None,
    as_json: bool,
    language: Language,
) -> None:
    """Check a log's chain, seal and dice, and decide each of its commands again.

    Exits with 0 if it is sound, 1 if it is unsound and 2 if it is unreadable. 3 means consistent,
    but anyone can sign a forgery: for 0, a file needs --key, or its last entry's --hash.

    Given OTHER, a second source, check both and compare them. If both hold, 4 means that they
    part at some entry, and 5 that they are of different rooms.
    """
    from api.cli.disputes import two_logs, verdicts
    from api.cli.disputes.sources import read_source
    from infra.exports.report import report, report_unreadable, why_unreadable

    if other is not None:
        pair = two_logs.check(source, other, keys, known_hash)
        if as_json:
            show_json(two_logs.report(pair))
        else:
            show(two_logs.tell(pair, language))
        sys.exit(_EXIT_STATUS[pair.verdict])
    try:
        log = read_source(source)
        findings = log.verify(keys=keys, hash=known_hash)
    except (Unreadable, SetupError, Unavailable) as error:
        if as_json:
            show_json(report_unreadable(error))
        else:
            complain(language(why_unreadable(error)))
        sys.exit(_EXIT_STATUS["unreadable"])
    if as_json:
        show_json(report(findings))
    else:
        show(verdicts.tell(findings, log.service, language))
    sys.exit(_EXIT_STATUS[findings.verdict])


@click.command(epilog=_SOURCES)
@click.argument("source")
@table_option
@click.option(
    "--at", type=click.IntRange(1), metavar="SEQ", help="Stop after this entry's command."
)
@click.option("--player", metavar="NAME", help="Add this player's face counts. An id will do.")
@click.option("--game", type=click.IntRange(1), metavar="N", help="Tell only this game.")
@click.option(
    "--ruleset",
    type=click.Choice(list(RULESETS), case_sensitive=False),
    help="Score the same throws under this ruleset, and compare.",
)
@click.option(
    "--rule",
    "switches",
    multiple=True,
    metavar="KEY=VALUE",
    help="Score the same throws with this house rule, and compare. Repeat it for several.",
)
@click.option(
    "--json", "as_json", is_flag=True, help="Print the state, or the comparison, as JSON."
)
@language_option
@crashes_exit_with_2()
def replay(
    source: str,
    table: str | None,
    at: int | None,
    player: str | None,
    game: int | None,
    ruleset: Ruleset | None,
    switches: tuple[str, ...],
    as_json: bool,
    language: Language,
) -> None:
    """Tell a room's games throw by throw, each with its scores, or a banquet's evening.

    The log is checked first. One that is unsound is told as far as it holds, and exits with 1.
    """
    from api.cli.disputes import evening, other_rules, retelling
    from infra.exports.findings import BanquetFindings

    of_one_room = {"--player": player, "--game": game, "--ruleset": ruleset, "--rule": switches}
    needs_a_table = next((name for name, x in of_one_room.items() if x not in (None, ())), None)
    with checked_log(source, table, needs_a_table, language) as (log, findings):
        if not (findings and findings.records):
            return
        if isinstance(findings, BanquetFindings):
            records = retelling.through(findings, at)
            if as_json:
                from api.cli.disputes.views import banquet_as_json

                show_json(banquet_as_json(records, log))
            else:
                show(evening.retell(records, findings, log, language))
            return
        span = retelling.choose_span(findings, at, game)
        if ruleset or switches:
            comparisons = other_rules.compare(span, ruleset, switches)
            if as_json:
                show_json(other_rules.as_json(comparisons))
            else:
                show(other_rules.tell(comparisons, ruleset, language))
        elif as_json:
            from api.cli.disputes.views import room_as_json

            show_json(room_as_json(span.records, log))
        else:
            show(retelling.retell(span, log, player, language))


@contextmanager
def checked_log(
    source: str, table: str | None, needs_a_table: str | None, language: Language
) -> "Iterator[tuple[Source, Findings | None]]":
    """Yield as much of a log as holds. If it is unsound, say why afterwards and exit with 1."""
    from api.cli.disputes.sources import read_source
    from api.cli.disputes.tables import choose_table
    from infra.exports.report import why_unsound

    log = read_source(source)
    findings = log.verify()
    if table is not None:
        log = replace(log, code=None)  # It is the banquet's.
    yield log, choose_table(findings, table, needs_a_table)
    if findings.fault:
        why = why_unsound(findings.fault, language)
        complain(language(say("This log is unsound. {reason}", reason=why)))
        sys.exit(_EXIT_STATUS["unsound"])


@click.command(epilog=_SOURCES)
@click.argument("source")
@output_option
@crashes_exit_with_2()
def export(source: str, output: Path | None) -> None:
    """Print a room's or a banquet's sealed log, or a file as the service first wrote it."""
    from api.cli.disputes.sources import read_source

    lines = read_source(source, sealed=True).lines
    if not lines[-1].is_seal:
        raise SetupError("That file does not end in a seal, and a file is never sealed again.")
    save("".join(f"{plain(line.text.decode())}\n" for line in lines).encode(), output)
