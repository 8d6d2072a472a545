"""The command that makes the service's sheets from a log."""

import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import TYPE_CHECKING

import rich_click as click

from api.cli.disputes.commands import replay
from api.cli.language import language_option
from api.cli.terminal import complain, crashes_exit_with_2, output_option, plain, progress_bar, save
from domain.messages import say
from infra.errors import SetupError
from infra.languages import Language

if TYPE_CHECKING:
    from domain.room.entries import Record
    from domain.room.state import Room
    from infra.application.disputes.verification import Findings


@click.command(epilog=replay.epilog)
@click.argument("kind", type=click.Choice(["scores", "throws", "prizes"]))
@click.argument("source")
@click.option("--game", type=click.IntRange(1), metavar="N", help="By default, the last game.")
@language_option
@output_option
@crashes_exit_with_2()
def sheet(
    kind: str, source: str, game: int | None, language: Language, output: Path | None
) -> None:
    """Make a game's scores, throws or prizes as CSV, just as the service would.

    The log is checked first. One that is unsound is used as far as it holds, and exits with 1.
    Of the sheets, only prizes is translated.
    """
    import asyncio

    from api.cli.disputes.sources import read_source
    from api.cli.disputes.verdicts import why_unsound
    from infra.application.disputes import verification

    log = read_source(source)
    with progress_bar() as track:
        findings = verification.verify(log.lines, log.trust, track)
    if room := _choose_game(findings, game):
        content = asyncio.run(_make(kind, room, findings.records[: room.version], language))
        if output in (None, Path("-")) and sys.stdout.isatty():
            content = "\n".join(map(plain, content.decode("utf-8-sig").split("\r\n"))).encode()
        save(content, output)
    if findings.fault:
        why = why_unsound(findings.fault, language)
        complain(language(say("This log is unsound. {reason}", reason=why)))
        sys.exit(1)


def _choose_game(findings: "Findings", game: int | None) -> "Room | None":
    """A game that lies past a fault gets no sheet, as another's might be taken for it."""
    if game is None:
        return findings.room
    if game not in findings.games and not findings.fault:
        raise SetupError(
            say(
                "There is no game {game}: this log ends in game {last}.",
                game=game,
                last=len(findings.games),
            )
        )
    return findings.games.get(game)


async def _make(kind: str, room: "Room", records: "list[Record]", language: Language) -> bytes:
    from api.v1 import sheets

    async def pages() -> "AsyncIterator[list[Record]]":
        yield records

    match kind:
        case "scores":
            parts = sheets.scores(room)
        case "throws":
            parts = sheets.throws(room, pages())
        case _:
            parts = sheets.prizes(room, language)
    return b"".join([part async for part in parts])
