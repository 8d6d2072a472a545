"""A replay: which part of a log to tell, and how it is laid out."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Final, NamedTuple

from msgspec.structs import asdict

from api.cli.face_counts import tell_face_counts
from api.cli.narrator import Narrator, Note, ThrowTold
from api.cli.scores import tell_scores
from api.cli.sources import Source
from api.cli.terminal import (
    BOLD,
    DIM,
    GREEN,
    RED,
    Style,
    line_width,
    moment,
    padded,
    paragraph,
    styled,
    width_of,
    wrapped,
)
from api.v1.views import view_room
from domain.room import events as e
from domain.room.entries import Entry, Record
from domain.room.evolve import replay
from domain.room.state import Room
from domain.rules.dice import RED as RED_FACE
from domain.text import name_key
from infra import clock
from infra.application.verification import Findings
from infra.errors import SetupError

# Column widths. A longer name or hand shifts only its own row.
_WIDEST_NAME: Final = 16
_HAND_WIDTH: Final = len("Four of a Kind")
_DICE_WIDTH: Final = len("1 2 3 4 5 6")
_NARROWEST_TEXT: Final = 20


class Span(NamedTuple):
    """The log up to the last entry to show. Entries up to `after` are replayed but not shown."""

    records: Sequence[Record]
    after: int = 0


def choose_span(findings: Findings, at: int | None, game: int | None) -> Span:
    records, games = findings.records, findings.games
    if findings.fault:
        # If the request goes past the fault, show what is sound, so that the fault gets reported.
        at, game = at and min(at, len(records)), game and min(game, len(games))
    if at and at > len(records):
        raise SetupError(f"There is no seq {at}: this log ends at {len(records)}.")
    if game and game not in games:
        raise SetupError(f"There is no game {game}: this log ends in game {len(games)}.")
    after = games[game - 1].version if game and game > 1 else 0
    if at and at <= after:
        raise SetupError(f"Seq {at} is before game {game}, which begins at seq {after + 1}.")
    last = games[game].version if game else len(records)
    return Span(records[: records[min(at or last, last) - 1].entry.through], after)


def view(span: Span, source: Source) -> dict[str, Any]:
    """The room as the API gives it. A file doesn't hold the code or the expiry."""
    shown = asdict(view_room(replay(span.records), "", clock.now()))
    return shown | {"code": source.code, "expires_at": source.expires_at}


def retell(span: Span, source: Source, wanted: str | None) -> Iterator[str]:
    entries = [record.entry for record in span.records]
    player = None if wanted is None else _find_player(entries, wanted)
    narrator, layout = Narrator(entries), _Layout(entries, player and player.id)
    room: Room | None = None
    story: list[str] = []
    for through, group in groupby(span.records, key=lambda record: record.entry.through):
        command = list(group)
        before, room = room, replay(command, room)
        told = narrator.tell([record.entry for record in command], before, room)
        if through <= span.after:
            continue
        if story and before and before.game != room.game:
            story += ["", *tell_scores(before)]
        if not before or before.game != room.game:
            story += ["", styled(f"Game {room.game}", BOLD)]
        story += layout.lines(command[0].entry, told, room.game)
    assert room

    yield styled(room.settings.title or "Bobing", BOLD)
    yield from paragraph(f"Room {room.id}, opened {moment(room.created_at)}.")
    yield from paragraph(
        f"Lines start with their seq in the log and the time, up to seq {room.version}."
    )
    if not source.service:
        yield from paragraph("This is what the file says. `bobing verify` tells if it is genuine.")
    yield from story
    yield ""
    yield from tell_scores(room)
    if player:
        events = (entry.event for entry in entries[span.after :])
        rolls = [x for x in events if isinstance(x, e.RollRecorded) and x.player == player.id]
        yield ""
        yield from tell_face_counts(player.name, rolls)


class _Named(NamedTuple):
    id: e.PlayerId
    name: str


def _namings(entries: Sequence[Entry]) -> list[_Named]:
    events = (entry.event for entry in entries)
    return [
        _Named(x.player, x.name) for x in events if isinstance(x, e.PlayerJoined | e.PlayerChanged)
    ]


def _find_player(entries: Sequence[Entry], wanted: str) -> _Named:
    """Look a player up by current name, then by id, then by a former name."""
    namings, key = _namings(entries), name_key(wanted.strip())
    names = dict(namings)
    found = (
        {player for player, name in names.items() if name_key(name) == key}
        or names.keys() & {key}
        or {player for player, name in namings if name_key(name) == key}
    )
    if len(found) == 1:
        [player] = found
        return _Named(player, names[player])
    choices = [f"{name} ({player})" for player, name in names.items() if player in (found or names)]
    trouble = "More than one player was" if found else "Nobody in this log is"
    raise SetupError(f"{trouble} called {wanted}. Choose from: {', '.join(choices[:100])}.")


class _Layout:
    def __init__(self, entries: Sequence[Entry], highlighted: e.PlayerId | None) -> None:
        widest = max((width_of(name) for _, name in _namings(entries)), default=0)
        self._name_width = min(widest, _WIDEST_NAME)
        self._seq_width = len(str(len(entries)))
        self._margin = self._seq_width + len("  12:00:00  ")
        self._width = line_width()
        self._highlighted = highlighted
        self._day = entries[0].at[:10]
        self._round = (0, 0)

    def lines(self, entry: Entry, told: Sequence[ThrowTold | Note], game: int) -> Iterator[str]:
        if told and isinstance(first := told[0], ThrowTold) and self._round != (game, first.round):
            self._round = (game, first.round)
            yield from ("", styled(f"Round {first.round}", BOLD))
        if entry.at[:10] != self._day:
            self._day = entry.at[:10]
            yield styled(f"{'':{self._seq_width}}  {self._day}", DIM)
        margin = styled(f"{entry.seq:>{self._seq_width}}  {entry.at[11:19]}  ", DIM)
        for part in told:
            if isinstance(part, ThrowTold):
                yield from self._throw(margin, part)
            else:
                yield from self._hang(margin, self._margin, part.text, part.style)
            margin = " " * self._margin

    def _throw(self, margin: str, throw: ThrowTold) -> Iterator[str]:
        name, hand = padded(throw.name, self._name_width), padded(throw.hand, _HAND_WIDTH)
        faded = DIM if throw.undone else None
        dice = [styled(str(die), faded or (RED if die == RED_FACE else None)) for die in throw.dice]
        cells = (
            styled(name, faded or (BOLD if throw.player == self._highlighted else None)),
            " ".join(dice) or padded("", _DICE_WIDTH),
            styled(hand, faded),
        )
        start = margin + "  ".join(cells) + "  "
        column = self._margin + self._name_width + _DICE_WIDTH + _HAND_WIDTH + 6
        if self._width and self._width - column < _NARROWEST_TEXT:
            column = self._margin + 2
        if self._margin + width_of(name + hand) + _DICE_WIDTH + 6 > column and self._width:
            yield start
            start = " " * column
        yield from self._hang(start, column, throw.outcome, faded or (GREEN if throw.won else None))

    def _hang(self, start: str, column: int, text: str, style: Style | None) -> Iterator[str]:
        for line in wrapped(text, self._width and max(self._width - column, _NARROWEST_TEXT)):
            yield start + styled(line, style)
            start = " " * column
