"""The final, in which the tables' champions meet."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from domain.banquet import commands as c
from domain.banquet import events as e
from domain.banquet.decide.admission import named_table
from domain.banquet.decide.registry import Recorded, every_room, handles, recovers
from domain.banquet.decide.setup import default_timer
from domain.banquet.decide.tables import allot_room
from domain.banquet.draft import Draft
from domain.banquet.state import Table
from domain.messages import listed, say
from domain.refusals import Refusal, invalid, within
from domain.room.commands import Newcomer
from domain.room.decide.seats import MAX_PLAYERS
from domain.room.orders import FINAL, HomeTable
from domain.room.settings import Settings, SettingsPatch, check_settings, merge
from domain.rules.prizes import PRIZES

# With these rules, every finalist has as many throws. `until_unbeaten` would favour early seats: of
# 30, the first five would win 18% of finals and the last five 15%.
_DEFAULTS: Final = SettingsPatch(
    general={"locked": True},
    rules={
        "until_champion": True,
        "repeat_top": "best",
        "closing": "one_more_round",
        "max_rounds": None,
        "free_turns": None,
    },
    prizes={prize: {"count": int(prize == "top"), "label": None} for prize in PRIZES},
)


@handles(reads=every_room, refused_during_a_final=True, in_reserve=True)
def open_final(draft: Draft, command: c.OpenFinal) -> None:
    banquet = draft.banquet
    read, unread = draft.split_by_readable(banquet.tables)
    heads = draft.heads(read)
    _require_none_playing(draft)
    settings = _settings(banquet.settings, command.settings)
    seats = _champions(draft, heads) if command.players is None else command.players
    if len(seats) > MAX_PLAYERS:
        raise Refusal(
            "room_full",
            say(
                "A final seats {limit} players, and there are {count}. Choose who is to play.",
                limit=MAX_PLAYERS,
                count=len(seats),
            ),
        )
    if chosen := command.players is not None:
        _check_chosen(draft, seats)
    elif not seats:
        raise Refusal(
            "no_players", say("No table has a champion. Choose the players for the final.")
        )
    new = allot_room(draft)
    finalists = _finalists(draft, seats)
    if command.without_refs:
        finalists = _without_refs(finalists, seats)
    draft.record(e.FinalOpened(new.id, seats, chosen, heads, command.without_refs, unread))
    draft.open_room(FINAL, new, settings, finalists)
    draft.deliver_orders(read)


@recovers
def _recover_open_final(first: e.FinalOpened, recorded: Recorded) -> c.OpenFinal:
    settings = SettingsPatch.of(recorded.opened[0].settings)
    return c.OpenFinal(settings, first.finalists if first.chosen else None, first.without_refs)


@handles(reads=every_room, in_reserve=True)
def withdraw(draft: Draft, command: c.WithdrawFinal) -> None:
    if draft.banquet.final is None:
        raise Refusal("wrong_status", say("There is no final to withdraw."))
    read, unread = draft.split_by_readable(draft.banquet.tables_and_final)
    draft.record(e.FinalWithdrawn(draft.heads(read), unread))
    draft.deliver_orders(read)


@recovers
def _recover_withdraw(first: e.FinalWithdrawn, recorded: Recorded) -> c.WithdrawFinal:
    return c.WithdrawFinal()


def _require_none_playing(draft: Draft) -> None:
    def is_playing(table: Table) -> bool:
        if room := draft.rooms.get(table.id):
            return room.status == "playing"
        # If it can ever be read again, it takes the stop first.
        return table.summary.status == "playing" and not draft.banquet.stopped

    playing = [table.name for table in draft.banquet.tables.values() if is_playing(table)]
    if playing:
        raise Refusal(
            "wrong_status",
            say(
                "The final can't open while tables are playing: {tables}. Wait, or stop play.",
                tables=listed(playing),
            ),
        )


def _settings(of_the_tables: Settings, given: SettingsPatch) -> Settings:
    # Another ruleset resets the house rules, so it is applied before the final's defaults.
    base = merge(of_the_tables, SettingsPatch(given.general))
    if base.who_rolls == "anyone":
        base = replace(base, who_rolls="own_seat")
    settings = merge(merge(base, _DEFAULTS), given)
    has_free_turns = of_the_tables.rules.free_turns or settings.rules.free_turns
    if has_free_turns and "turn_timer" not in given.general:
        settings = replace(settings, turn_timer=default_timer(settings))
    with within("/settings"):
        check_settings(settings)
    return settings


def _champions(draft: Draft, heads: Sequence[e.TableHead]) -> tuple[e.Seat, ...]:
    """A guest who was moved can be the champion of two tables, and is seated once."""
    reported = {table.id: table.champion_id for table in draft.banquet.tables.values()}
    champions = reported | {head.table: head.champion for head in heads}
    seats: list[e.Seat] = []
    for seat in (e.Seat(table, player) for table, player in champions.items() if player):
        if not any(_is_same_person(draft, seat, earlier) for earlier in seats):
            seats.append(seat)
    return tuple(seats)


def _check_chosen(draft: Draft, seats: Sequence[e.Seat]) -> None:
    if not seats:
        raise invalid("/players", say("A final needs at least one player."))
    for index, seat in enumerate(seats):
        with within(f"/players/{index}"):
            named_table(draft.banquet, seat.table, "/table")
            player = draft.guest(seat)
            if any(_is_same_person(draft, seat, earlier) for earlier in seats[:index]):
                raise invalid("", say("{name} is on the list twice.", name=player.name))


def _is_same_person(draft: Draft, one: e.Seat, other: e.Seat) -> bool:
    """A ref alone doesn't prove it, as each table's own routes check only that table's refs."""
    if draft.banquet.first_seat(one) == draft.banquet.first_seat(other):
        return True
    a, b = draft.guest(one), draft.guest(other)
    return bool(a.ref) and (a.ref, a.name) == (b.ref, b.name) and "left" in (a.status, b.status)


def _finalists(draft: Draft, seats: Sequence[e.Seat]) -> list[Newcomer]:
    """If two were given one ref at their tables, the second goes without it."""
    finalists: list[Newcomer] = []
    for seat in seats:
        player, room = draft.guest(seat), draft.rooms.get(seat.table)
        title = room.settings.title if room else draft.banquet.tables[seat.table].summary.title
        ref = None if any(x.ref == player.ref for x in finalists) else player.ref
        home = HomeTable(seat.table, title)
        finalists.append(Newcomer(player.name, ref, player.group, home, player.metadata))
    return finalists


def _without_refs(finalists: Sequence[Newcomer], seats: Sequence[e.Seat]) -> list[Newcomer]:
    """Two finalists from one table may be namesakes, and so get their seats' ids as refs."""
    from_table = Counter(seat.table for seat in seats)
    return [
        replace(
            x, ref=x.ref and f"{seat.table}-{seat.player}" if from_table[seat.table] > 1 else None
        )
        for x, seat in zip(finalists, seats, strict=True)
    ]
