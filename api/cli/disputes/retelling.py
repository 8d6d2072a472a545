"""A replay: which part of a log to tell, and how it is laid out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from api.cli.disputes.face_counts import tell_face_counts
from api.cli.disputes.scores import tell_scores
from api.cli.disputes.sources import Source
from api.cli.terminal import (
    BOLD,
    DIM,
    GREEN,
    RED,
    YELLOW,
    Style,
    line_width,
    padded,
    paragraph,
    styled,
    width_of,
    wrapped,
)
from domain.log.entries import BaseEntry, E
from domain.log.entries import Record as AnyRecord
from domain.messages import Message, comma_separated, say
from domain.room import events as e
from domain.room.decider import by_command
from domain.room.entries import Entry, Record
from domain.room.state import table_name
from domain.rules.dice import RED as RED_FACE
from domain.story.lines import Kind, Line, ThrowParts
from domain.story.narrator import Narrator
from domain.story.scene import Scene, helper_labels
from domain.story.wording import faces, moment
from domain.text import name_key
from infra.errors import SetupError
from infra.exports.findings import LogFindings, RoomFindings
from infra.languages import Language

# Column widths. A longer name or hand shifts only its own row.
_WIDEST_NAME: Final = 16
_HAND_WIDTH: Final = len("Four of a Kind")
_DICE_WIDTH: Final = len("1 2 3 4 5 6")
_NARROWEST_TEXT: Final = 20
_STYLES: Final[dict[Kind, Style]] = {
    "title": YELLOW,
    "ending": BOLD,
    "prize": GREEN,
    "seat": DIM,
    "room": DIM,
}


class Span(NamedTuple):
    """The log up to the last entry to show. Entries up to `after` are replayed but not shown."""

    records: Sequence[Record]
    after: int = 0


def through(findings: LogFindings[E], at: int | None) -> Sequence[AnyRecord[E]]:
    """Return the log up to the end of the command that wrote an entry, or else all of it."""
    records = findings.records
    # If the request goes past a fault, show what is sound, so that the fault gets reported.
    if at and at > len(records) and not findings.fault:
        raise SetupError(
            say("There is no seq {seq}: this log ends at {last}.", seq=at, last=len(records))
        )
    return records[: records[min(at or len(records), len(records)) - 1].entry.through]


def choose_span(findings: RoomFindings, at: int | None, game: int | None) -> Span:
    records, games = findings.records, findings.games
    end = len(through(findings, at))
    if findings.fault:
        game = game and min(game, len(games))
    if game and game not in games:
        raise SetupError(
            say(
                "There is no game {game}: this log ends in game {last}.", game=game, last=len(games)
            )
        )
    after = games[game - 1].version if game and game > 1 else 0
    if end <= after:
        raise SetupError(
            say(
                "Seq {seq} is before game {game}, which begins at seq {first}.",
                seq=at,
                game=game,
                first=after + 1,
            )
        )
    return Span(records[: min(end, games[game].version) if game else end], after)


def retell(span: Span, source: Source, wanted: str | None, language: Language) -> Iterator[str]:
    entries = [record.entry for record in span.records]
    player = None if wanted is None else _find_player(entries, wanted)
    layout = _Layout(entries, player and player.id, language)
    labels = helper_labels(entries)
    narrator = Narrator(cites_log=True, labels=labels)
    remarks = _remarks_on_throws(span.records, labels)
    story: list[str] = []
    for command, before, room in by_command(span.records):
        if room.version <= span.after:
            continue
        if story and before and before.game != room.game:
            story += ["", *tell_scores(before, language)]
        if not before or before.game != room.game:
            story += ["", styled(language(say("Game {game}", game=room.game)), BOLD)]
        told = narrator.tell(command, before, room)
        story += layout.lines(command[0], told, remarks.get(command[0].seq, []), room.game)

    opened = say("Room {id}, opened {when}.", id=room.id, when=moment(room.created_at))
    title = room.settings.title
    if room.banquet:
        title = language(table_name(room.banquet.table, title))
    yield from preface(title, opened, room.version, source, language)
    yield from story
    yield ""
    yield from tell_scores(room, language)
    if player:
        yield ""
        yield from tell_face_counts(player.id, player.name, entries[span.after :], language)


def preface(
    title: str | None, opened: Message, last: int, source: Source, language: Language
) -> Iterator[str]:
    yield styled(title or language(say("Bobing")), BOLD)
    sentences = [
        opened,
        say("Lines start with their seq in the log and the time, up to seq {seq}.", seq=last),
    ]
    if not source.service:
        sentences.append(say("This is what the file says. `bobing verify` tells if it is genuine."))
    for sentence in sentences:
        yield from paragraph(language(sentence))


def _remarks_on_throws(
    records: Sequence[Record], labels: Mapping[str, str | None]
) -> dict[int, list[Message]]:
    """By a throw's seq, what later became of it. A reader looks for that beside the throw."""
    remarks: dict[int, list[Message]] = {}
    for command, before, after in by_command(records):
        match event := command[0].event:
            case e.ThrowUndone():
                remark = say("UNDONE by {actor} at {when} (seq {seq}).")
            case e.ThrowCorrected():
                remark = say(
                    "CORRECTED to {dice} by {actor} at {when} (seq {seq}).", dice=faces(event.dice)
                )
            case _:
                continue
        actor = Scene(command, before or after, after, labels=labels).actor
        remark = remark.of(actor=actor, when=moment(command[0].at), seq=command[0].seq)
        remarks.setdefault(event.throw_seq, []).append(remark)
    return remarks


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
    trouble = say("Nobody in this log is called {name}. Choose from: {choices}.")
    if found:
        trouble = say("More than one player was called {name}. Choose from: {choices}.")
    raise SetupError(trouble.of(name=wanted, choices=comma_separated(choices[:100])))


class Margin:
    """Sets lines beside their entry's seq and time, and wraps them clear of that margin."""

    def __init__(self, first: BaseEntry, last_seq: int, language: Language) -> None:
        self._language = language
        self._seq_width = len(str(last_seq))
        self._margin = self._seq_width + len("  12:00:00  ")
        self._width = line_width()
        self._day = first.at[:10]

    def beside(
        self, entry: BaseEntry, told: Sequence[Line], faded: Style | None = None
    ) -> Iterator[str]:
        if entry.at[:10] != self._day:
            self._day = entry.at[:10]
            yield styled(f"{'':{self._seq_width}}  {self._day}", DIM)
        margin = styled(f"{entry.seq:>{self._seq_width}}  {entry.at[11:19]}  ", DIM)
        for line in told:
            yield from self._line(margin, line, faded)
            margin = " " * self._margin

    def _line(self, margin: str, line: Line, faded: Style | None) -> Iterator[str]:
        text = ("★ " if line.kind == "title" else "") + self._language(line.text)
        return self._hang(margin, self._margin, text, faded or _STYLES.get(line.kind))

    def _hang(self, start: str, column: int, text: str, style: Style | None) -> Iterator[str]:
        for line in wrapped(text, self._width and max(self._width - column, _NARROWEST_TEXT)):
            yield start + styled(line, style)
            start = " " * column


class _Layout(Margin):
    """Adds a room's rounds, and sets its throws in columns."""

    def __init__(
        self, entries: Sequence[Entry], highlighted: e.PlayerId | None, language: Language
    ) -> None:
        super().__init__(entries[0], len(entries), language)
        self._undone = {x.event.throw_seq for x in entries if isinstance(x.event, e.ThrowUndone)}
        names = dict(_namings(entries))
        widest = max((width_of(name) for _, name in _namings(entries)), default=0)
        has_namesakes = len(set(names.values())) < len(names)  # They are shown with their groups.
        self._name_width = _WIDEST_NAME if has_namesakes else min(widest, _WIDEST_NAME)
        self._highlighted = highlighted
        self._round = (0, 0)

    def lines(
        self, entry: Entry, told: Sequence[Line], remarks: Sequence[Message], game: int
    ) -> Iterator[str]:
        if (throw := told[0].throw) and self._round != (game, throw.round):
            self._round = (game, throw.round)
            yield from ("", styled(self._language(say("Round {round}", round=throw.round)), BOLD))
        yield from self.beside(entry, told, DIM if entry.seq in self._undone else None)
        for remark in remarks:
            yield from self._hang(" " * self._margin, self._margin, self._language(remark), RED)

    def _line(self, margin: str, line: Line, faded: Style | None) -> Iterator[str]:
        if line.throw:
            return self._throw(margin, line.throw, faded)
        return super()._line(margin, line, faded)

    def _throw(self, margin: str, throw: ThrowParts, faded: Style | None) -> Iterator[str]:
        name, hand, outcome = map(self._language, (throw.name, throw.hand, throw.outcome))
        name, hand = padded(name, self._name_width), padded(hand, _HAND_WIDTH)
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
        yield from self._hang(start, column, outcome, faded or (GREEN if throw.won else None))
