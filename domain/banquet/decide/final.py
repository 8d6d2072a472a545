"""The final, in which the tables' champions meet."""

from collections.abc import Sequence
from typing import Final

from domain.banquet import commands as c
from domain.banquet import events as e
from domain.banquet.decide.admission import named_table
from domain.banquet.decide.tables import allot_room, is_same_person
from domain.banquet.draft import Draft
from domain.messages import listed, say
from domain.refusals import Refusal, invalid, within
from domain.room.commands import Newcomer
from domain.room.decide.seats import MAX_PLAYERS
from domain.room.decide.turns import named_player
from domain.room.orders import FINAL, HomeTable
from domain.room.settings import Settings, SettingsPatch, check_settings, merge
from domain.rules.prizes import PRIZES

# With these rules, every finalist has as many throws. `until_unbeaten` would favour early seats: of
# 30, the first five would win 18% of finals and the last five 15%.
_DEFAULTS: Final = SettingsPatch(
    rules={
        "until_champion": True,
        "repeat_top": "best",
        "closing": "one_more_round",
        "max_rounds": None,
    },
    prizes={prize: {"count": int(prize == "top"), "label": None} for prize in PRIZES},
)


def open_final(draft: Draft, command: c.OpenFinal) -> None:
    banquet = draft.banquet
    heads = draft.heads(banquet.tables)
    _require_none_playing(draft)
    settings = _settings(banquet.settings, command.settings)
    seats = _champions(draft, heads) if command.players is None else _chosen(draft, command.players)
    if not seats:
        raise Refusal(
            "no_players", say("No table has a champion. Choose the players for the final.")
        )
    if len(seats) > MAX_PLAYERS:
        raise Refusal(
            "room_full",
            say(
                "A final seats {limit} players, and there are {count}. Choose who is to play.",
                limit=MAX_PLAYERS,
                count=len(seats),
            ),
        )
    new = allot_room(draft)
    draft.record(e.FinalOpened(new.id, seats, command.players is not None, heads))
    draft.open_room(FINAL, new, settings, _finalists(draft, seats))
    draft.deliver_orders(banquet.tables)


def withdraw(draft: Draft) -> None:
    if draft.banquet.final is None:
        raise Refusal("wrong_status", say("There is no final to withdraw."))
    rooms = list(draft.banquet.tables_and_final)
    draft.record(e.FinalWithdrawn(draft.heads(rooms)))
    draft.deliver_orders(rooms)


def _require_none_playing(draft: Draft) -> None:
    tables = draft.banquet.tables.values()
    playing = [table.name for table in tables if draft.rooms[table.id].status == "playing"]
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
    settings = merge(merge(base, _DEFAULTS), given)
    with within("/settings"):
        check_settings(settings)
    return settings


def _champions(draft: Draft, heads: Sequence[e.TableHead]) -> tuple[e.Seat, ...]:
    """A guest who was moved can be the champion of two tables, and is seated once."""
    seats: list[e.Seat] = []
    for seat in (e.Seat(head.table, head.champion) for head in heads if head.champion):
        if not any(is_same_person(draft, seat, earlier) for earlier in seats):
            seats.append(seat)
    return tuple(seats)


def _chosen(draft: Draft, seats: Sequence[e.Seat]) -> tuple[e.Seat, ...]:
    if not seats:
        raise invalid("/players", say("A final needs at least one player."))
    for index, seat in enumerate(seats):
        with within(f"/players/{index}"):
            named_table(draft.banquet, seat.table, "/table")
            player = named_player(draft.rooms[seat.table], seat.player, "/player")
            if any(is_same_person(draft, seat, earlier) for earlier in seats[:index]):
                raise invalid("", say("{name} is on the list twice.", name=player.name))
    return tuple(seats)


def _finalists(draft: Draft, seats: Sequence[e.Seat]) -> list[Newcomer]:
    """If two were given one ref at their tables, the second goes without it."""
    finalists: list[Newcomer] = []
    for seat in seats:
        room = draft.rooms[seat.table]
        player, home = room.player(seat.player), HomeTable(seat.table, room.settings.title)
        ref = None if any(x.ref == player.ref for x in finalists) else player.ref
        finalists.append(Newcomer(player.name, ref, player.group, home))
    return finalists
