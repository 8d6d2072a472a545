"""A replay of a whole banquet: what happened in the hall, and then how its tables stand."""

from collections.abc import Iterator, Sequence

from api.cli.disputes.retelling import Margin, preface
from api.cli.disputes.sources import Source
from api.cli.terminal import BOLD, paragraph, styled, table
from domain.banquet.decider import by_command
from domain.banquet.entries import Record
from domain.banquet.state import Banquet
from domain.messages import say
from domain.story.banquet import BanquetNarrator, result_of_banquet
from domain.story.wording import faces, hand_name, moment
from infra.exports.findings import BanquetFindings
from infra.languages import Language


def retell(
    records: Sequence[Record], findings: BanquetFindings, source: Source, language: Language
) -> Iterator[str]:
    narrator = BanquetNarrator({room: log.records for room, log in findings.rooms_by_id.items()})
    margin, banquet = Margin(records[0].entry, len(records), language), None
    story: list[str] = []
    for command, before, banquet in by_command(records):
        if told := narrator.tell(command, before, banquet):
            story += margin.beside(command[0], told)
    assert banquet

    opened = say("Banquet {id}, opened {when}.", id=banquet.id, when=moment(banquet.created_at))
    yield from preface(banquet.title, opened, banquet.version, source, language)
    yield from paragraph(language(say("For one table's throws, add --table and its id or title.")))
    yield from ("", *story, "")
    yield from _standings(banquet, language)
    yield ""
    yield from paragraph(language(result_of_banquet(banquet)), BOLD)


def _standings(banquet: Banquet, language: Language) -> Iterator[str]:
    yield styled(language(say("The tables' champions")), BOLD)
    places = {standing.table: f"{standing.place}." for standing in banquet.standings()}
    rows = []
    for table_id in dict.fromkeys([*places, *banquet.tables]):
        found, cells = banquet.tables[table_id], ["-", "", ""]
        if champion := found.summary.champion:
            cells = [champion.name, faces(champion.dice), language(hand_name(champion.hand))]
        so_far = language(say("leading")) if champion and found.summary.status == "playing" else ""
        rows.append([places.get(table_id, ""), table_id, language(found.name), *cells, so_far])
    yield from table(rows, "><<<<<<", headings=0)
