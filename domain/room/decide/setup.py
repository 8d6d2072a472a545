"""Opening and deleting a room, its settings, and starting its games."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.log.actors import Actor
from domain.log.metadata import checked_metadata
from domain.messages import Message, say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide.gifts import prize_name
from domain.room.decide.registry import handles, recovers
from domain.room.decide.seats import recorded_details, seat_newcomer
from domain.room.settings import DEFAULT_SETTINGS, Settings, SettingsPatch, check_settings, merge
from domain.room.state import Player, Room
from domain.rules.prizes import PRIZES, Tally, has_lower_prize
from domain.text import recorded_text


def open_room(command: c.OpenRoom) -> list[e.Event]:
    settings = merge(DEFAULT_SETTINGS, command.settings)
    check_settings(settings)
    events: list[e.Event] = [
        e.RoomOpened(command.id, settings, command.commitment, command.banquet)
    ]
    players: list[Player] = []
    for number, listed in enumerate(command.players, 1):
        newcomer = c.Newcomer(listed) if isinstance(listed, str) else listed
        joined = seat_newcomer(players, number, newcomer, opening=True)
        events.append(joined)
        players.append(Player.of(joined))
    return [*events, *_start_game(1, settings, players)] if command.start else events


def recover_opening(first: e.RoomOpened, events: Sequence[e.Event]) -> c.OpenRoom:
    return c.OpenRoom(
        id=first.id,
        commitment=first.commitment,
        settings=SettingsPatch.of(recorded_settings(first.settings)),
        players=tuple(recorded_details(x) for x in events if isinstance(x, e.PlayerJoined)),
        start=any(isinstance(x, e.GameStarted) for x in events),
        banquet=first.banquet,
    )


@handles(by="host", helpers=None, in_full_log=True, refused_in_a_banquet=True)
def delete_room(room: Room, command: c.DeleteRoom, actor: Actor) -> list[e.Event]:
    return []


@handles(by="host", helpers="scorer", during=("lobby",), puts_into_play=True)
def start(room: Room, command: c.Start, actor: Actor) -> list[e.Event]:
    return _start_game(room.game, room.settings, room.players)


@recovers
def _recover_start(first: e.GameStarted, events: Sequence[e.Event]) -> c.Start:
    return c.Start()


def _start_game(game: int, settings: Settings, players: Sequence[Player]) -> list[e.Event]:
    first = next((player for player in players if player.status == "active"), None)
    if first is None:
        raise Refusal(
            "no_players",
            say("A game needs at least one player to start. Take a seat, or add a player."),
        )
    rules = settings.rules
    if rules.free_turns:
        return [e.GameStarted(game), e.RoundStarted(1)]
    if not (has_lower_prize(settings.counts) or rules.needs_champion or rules.max_rounds):
        raise Refusal(
            "stock_conflict",
            say(
                "A game needs at least one prize besides the top prize, unless it is played "
                "until there is a champion or for a number of rounds."
            ),
        )
    return [e.GameStarted(game), e.TurnChanged(first.id, 1)]


@handles(by="host", during=("finished",), refused_in_a_banquet=True)
def rematch(room: Room, command: c.Rematch, actor: Actor) -> list[e.Event]:
    return [e.RematchOpened(room.game + 1)]


@recovers
def _recover_rematch(first: e.RematchOpened, events: Sequence[e.Event]) -> c.Rematch:
    return c.Rematch()


def _too_late_to_change(room: Room, command: c.ChangeSettings) -> Message | None:
    old, new = room.settings, merge(room.settings, command.patch)
    if room.status != "lobby" and not new.plays_like(old):
        return say("The rules can only change before a game starts.")
    if room.status == "finished" and new.counts != old.counts:
        return say("The game is over. Open a rematch to change the prizes.")
    return None


def _only_locks(room: Room, command: c.ChangeSettings) -> bool:
    return merge(room.settings, command.patch) == replace(room.settings, locked=True)


def _changes_the_rules(room: Room, command: c.ChangeSettings) -> bool:
    return not merge(room.settings, command.patch).plays_like(room.settings)


@handles(
    by="host",
    unless=_too_late_to_change,
    in_reserve=_only_locks,
    refused_in_a_banquet=_changes_the_rules,
)
def change_settings(room: Room, command: c.ChangeSettings, actor: Actor) -> list[e.Event]:
    old = room.settings
    new = merge(old, command.patch)
    check_settings(new)
    if room.status == "playing" and new.counts != old.counts:
        _check_restock(room, new.counts)
    return [] if new == old else [e.SettingsChanged(new)]


@recovers
def _recover_change_settings(
    first: e.SettingsChanged, events: Sequence[e.Event]
) -> c.ChangeSettings:
    return c.ChangeSettings(SettingsPatch.of(recorded_settings(first.settings)))


def recorded_settings(settings: Settings) -> Settings:
    """Clean the text in a log's settings again. Raises ValueError."""
    prizes = {p: replace(x, label=recorded_text(x.label)) for p, x in settings.prizes.items()}
    title, metadata = recorded_text(settings.title), checked_metadata(settings.metadata)
    return replace(settings, title=title, prizes=prizes, metadata=metadata)


def _check_restock(room: Room, counts: Tally) -> None:
    left = {prize: counts[prize] - room.taken[prize] for prize in PRIZES}
    for prize in PRIZES:
        if left[prize] < 0:
            raise Refusal(
                "stock_conflict",
                say(
                    "Players have already won {taken} of {prize}, so there can't be fewer.",
                    taken=room.taken[prize],
                    prize=prize_name(room, prize),
                ),
            )
    if not has_lower_prize(room.left):
        raise Refusal(
            "stock_conflict", say("The table is already cleared, so the counts can't change.")
        )
    if not has_lower_prize(left):
        raise Refusal(
            "stock_conflict",
            say("That would leave only the top prize on the table. To stop here, end the game."),
        )
