"""The bodies of a banquet's replies."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import UNSET, Meta, Raw, Struct, UnsetType
from msgspec.structs import asdict

from api.v1.logs.views import CodeText, HelperView
from api.v1.rooms.views import FullRules, view_rules
from domain.banquet.events import Seat
from domain.banquet.guests.changes import NamedChange
from domain.banquet.orders import TableResult
from domain.banquet.state import Banquet, BanquetStatus, Table
from domain.banquet.summaries import ReportedChampion, Winner
from domain.log.chain import Day, Instant
from domain.log.metadata import Metadata
from domain.room.events import PlayerId
from domain.room.orders import EndWhen, TableId
from domain.room.settings import DiceMode, Settings, Stock, TurnTimer, WhoRolls
from domain.room.state import Status
from domain.rules.dice import Dice
from domain.rules.fair_dice import Hex32
from domain.rules.prizes import PRIZES, Prize
from domain.rules.switches import Hand, Ruleset
from infra import clock
from infra.application.banquets.queries import TableCard
from infra.live.live_log import StateWithMetadata

RawEntry = Annotated[Raw, Meta(extra_json_schema={"$ref": "BanquetEntry"})]


class TableSettingsView(Struct):
    """What a new table starts with. One table's prizes and other settings may differ."""

    ruleset: Ruleset
    rules: FullRules
    prizes: Mapping[Prize, Stock]
    """Each prize's count and label, at each table."""
    dice_mode: DiceMode
    who_rolls: WhoRolls
    locked: bool
    turn_timer: TurnTimer | None
    """The turn timer, if there is one."""
    numbered_prizes: bool
    """Whether the prizes go by the rulebook's `numbered_names`."""


class ChampionView(Struct):
    """A table's leading contender or, after a sweep, the sweeper. Gifts don't move it."""

    table: TableId
    player: PlayerId
    name: str
    group: str | None
    dice: Dice
    hand: Hand
    guest: str
    """Their id as a guest. Someone who was moved can be the champion of two tables."""


class StandingView(ChampionView):
    """A table's champion, ranked in the hall."""

    place: int
    """From 1. Equal hands share a place: 1, 1, 3."""


class TableView(Struct):
    """A table, as of its last report."""

    id: TableId
    """`t1`, `t2` and so on, or `final`. Never reused, but for `final`."""
    title: str | None
    status: Status
    """The stage of its game."""
    players: int
    """How many are seated, less those who have left."""
    prizes_left: int
    """How many prizes are still on the table, of all kinds."""
    champion: ChampionView | None
    """`null` until someone has a top hand."""


class FinalView(TableView):
    """The final. Its `champion` only leads, until the banquet has `winners`."""

    code: CodeText
    """The code of the final's room."""
    outdated: bool
    """Whether a correction has given any table another champion since the final was opened."""


class BanquetView(Struct):
    """All that a frontend needs to draw the hall."""

    id: Annotated[str, Meta(extra_json_schema={"format": "uuid"})]
    """Names the banquet in logs and exports. It opens nothing."""
    code: CodeText
    """Lets anyone watch the hall, and find a guest's table by their whole name."""
    title: str | None
    version: int
    hash: Hex32
    created_at: Instant
    """When the banquet was opened."""
    expires_at: Instant
    """When it will be gone, with its rooms. Each new entry puts this off."""
    ends_at: Instant | None
    end_when: EndWhen
    day: Day | None
    search_gives_codes: bool
    stopped: bool
    """Whether play has been stopped, and no new `ends_at` has lifted that."""
    settings: TableSettingsView
    helpers: Sequence[HelperView]
    """The cohosts whose tokens are valid."""
    status: BanquetStatus
    """The stage of the evening."""
    tables: Sequence[TableView]
    """In the order that they were added."""
    standings: Sequence[StandingView]
    """The tables' champions, best hand first."""
    final: FinalView | None
    """`null` unless a final stands."""
    winners: Sequence[Winner]
    """The final's, best first. Empty until it has ended: crown nobody before."""
    metadata: Metadata


class BanquetReply(Struct):
    """The banquet just after a command, and what its tables made of it."""

    banquet: BanquetView
    """The banquet as the command was recorded. The tables' reports follow on the stream."""
    entries: Sequence[RawEntry]
    """What the command appended: nothing, if it changed nothing."""
    token: str | None
    """The token that the command issued. No read shows it again."""
    results: Sequence[TableResult]
    """One for each table that the command gave an order to."""
    changes: Sequence[NamedChange]
    """For a command about guests, one for each whom it changed or, in a dry run, would."""


class BanquetEntryPage(Struct):
    """A page of a banquet's log."""

    entries: Sequence[RawEntry]
    """In order, with no gaps."""
    next: int
    """The `after` for the following page."""
    version: int
    banquet: BanquetView | UnsetType = UNSET
    """With `state=true`, the banquet at `version`. Otherwise absent."""


class TableCardView(Struct):
    """What to print on a table's cards, and how its game is going."""

    id: TableId
    """`t1`, `t2` and so on, or `final`."""
    title: str | None
    code: CodeText
    """The code of the table's room."""
    scorer_token: str | None
    """`null` until one is issued, and then the same on every read."""
    scorer: HelperView | None
    """Whose token that is. Name them with `PATCH /v1/rooms/{code}/helpers/{helper}`."""
    round: int
    changed_at: Instant
    """The time of the table's last entry. If it is playing and this is old, it is stuck."""
    unreadable: bool
    """True if its log can't be read. It then has no token, round 0 and the banquet's own time."""


class TableCardList(Struct):
    """Every table's card."""

    tables: Sequence[TableCardView]
    """The final, if one stands, comes last."""


def view_banquet(shown: StateWithMetadata[Banquet]) -> BanquetView:
    banquet, code, expires_at, code_of = shown
    final = None
    if banquet.final:
        final = FinalView(
            **asdict(_view_table(banquet, banquet.final)),
            code=code_of(banquet.final.room),
            outdated=banquet.final_is_outdated,
        )
    return BanquetView(
        id=banquet.id,
        code=code,
        title=banquet.title,
        version=banquet.version,
        hash=banquet.hash,
        created_at=banquet.created_at,
        expires_at=clock.to_instant(expires_at),
        ends_at=banquet.ends_at,
        end_when=banquet.end_when,
        day=banquet.day,
        search_gives_codes=banquet.search_gives_codes,
        stopped=banquet.stopped,
        settings=_view_settings(banquet.settings),
        helpers=[HelperView(x.id, x.role, x.label) for x in banquet.helpers],
        status=banquet.status,
        tables=[_view_table(banquet, table) for table in banquet.tables.values()],
        standings=[
            StandingView(
                table, x.player, x.name, x.group, x.dice, x.hand, _guest(banquet, table, x), place
            )
            for place, table, x in banquet.standings()
        ],
        final=final,
        winners=banquet.winners,
        metadata=banquet.metadata or {},
    )


def view_card(card: TableCard, banquet: Banquet) -> TableCardView:
    table, room, code, token = card
    if room is None:
        at = banquet.changed_at
        return TableCardView(table.id, table.summary.title, code, None, None, 0, at, True)
    scorer = HelperView(x.id, x.role, x.label) if (x := room.banquet_scorer) else None
    title, at = room.settings.title, room.changed_at
    return TableCardView(table.id, title, code, token, scorer, room.round, at, False)


def _guest(banquet: Banquet, table: TableId, champion: ReportedChampion) -> str:
    return str(banquet.first_seat(Seat(table, champion.player)))


def _view_table(banquet: Banquet, table: Table) -> TableView:
    summary, champion = table.summary, None
    if x := summary.champion:
        champion = ChampionView(
            table.id, x.player, x.name, x.group, x.dice, x.hand, _guest(banquet, table.id, x)
        )
    return TableView(
        table.id, summary.title, summary.status, summary.players, summary.prizes_left, champion
    )


def _view_settings(settings: Settings) -> TableSettingsView:
    return TableSettingsView(
        ruleset=settings.ruleset,
        rules=view_rules(settings.rules),
        prizes={prize: settings.prizes[prize] for prize in PRIZES},
        dice_mode=settings.dice_mode,
        who_rolls=settings.who_rolls,
        locked=settings.locked,
        turn_timer=settings.turn_timer,
        numbered_prizes=settings.numbered_prizes,
    )
