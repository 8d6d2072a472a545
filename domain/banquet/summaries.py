"""What a table reports to its banquet. The docstrings are published in the OpenAPI document."""

from typing import Annotated

from domain.log.chain import Instant
from domain.revisions import Since, Stored
from domain.room.claims import Claim, as_claim
from domain.room.events import PlayerId
from domain.room.free_turns import last_round_deadline
from domain.room.orders import FINAL, TableId
from domain.room.state import Room, Status
from domain.rules.dice import Dice
from domain.rules.switches import Hand


class ReportedChampion(Stored, frozen=True):
    """A table's leading contender or, after a sweep, the sweeper."""

    player: PlayerId
    name: str
    group: str | None
    dice: Dice
    hand: Hand
    rank: int
    """A better hand has a higher rank, at any table of the banquet."""


class Winner(Stored, frozen=True):
    """A winner of a top prize in the final."""

    player: PlayerId
    """Their id in the final's room."""
    table: TableId | None
    """The table that they came from. `null` for someone who was added to the final later."""
    name: str
    group: str | None
    dice: Dice | None
    """`null` if the prize was handed out, and not won by a hand."""
    hand: Hand | None
    """`null` if the prize was handed out, and not won by a hand."""


class TableSummary(Stored, frozen=True, omit_defaults=True):
    """As much of a table as the hall is shown."""

    title: str | None
    status: Status
    """The stage of its game."""
    players: int
    """How many are seated, less those who have left."""
    prizes_left: int
    """How many prizes are still on the table, of all kinds."""
    champion: ReportedChampion | None
    """`null` until someone has a top hand."""
    winners: tuple[Winner, ...]
    """Empty except in the final, once it has ended."""
    plays_until: Annotated[Instant, Since(3)] | None = None
    """When the last of its timed rounds ends. Absent unless it is playing those."""


def summary_of(room: Room) -> TableSummary:
    is_final = room.banquet and room.banquet.table == FINAL
    return TableSummary(
        title=room.settings.title,
        status=room.status,
        players=len(room.seated),
        prizes_left=sum(room.left.values()),
        champion=champion_of(room),
        winners=tuple(_winner(room, player) for player in room.winners) if is_final else (),
        plays_until=last_round_deadline(room),
    )


def champion_of(room: Room) -> ReportedChampion | None:
    claim = next(iter(_deciding_claims(room)), None)
    if claim is None:
        return None
    player = room.player(claim.player)
    return ReportedChampion(
        player.id, player.name, player.group, claim.dice, claim.hand, claim.rank
    )


def _deciding_claims(room: Room) -> tuple[Claim, ...]:
    if room.ending and room.ending.reason == "sweep" and (throw := room.last_throw):
        sweep = as_claim(throw.player, room.scored(throw))
        assert sweep
        return (sweep,)
    return room.claims


def _winner(room: Room, player_id: PlayerId) -> Winner:
    player = room.player(player_id)
    claim = next((x for x in _deciding_claims(room) if x.player == player_id), None)
    dice, hand = (claim.dice, claim.hand) if claim else (None, None)
    table = player.table.id if player.table else None
    return Winner(player.id, table, player.name, player.group, dice, hand)
