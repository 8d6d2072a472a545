"""Which lines each event gets."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import assert_never

from msgspec.structs import replace

from domain.log.holders import HelperAdded, HelperRemoved, HelperRenamed, HostTokenReplaced
from domain.messages import listed, say
from domain.room import events as e
from domain.room.entries import Entry
from domain.room.orders import OrderTaken
from domain.room.state import Room
from domain.rules.prizes import Prize
from domain.story import course, orders, people, throws
from domain.story.lines import Line
from domain.story.scene import Scene
from domain.story.settings import changes


class Narrator:
    """Give it consecutive commands. It can begin anywhere in a log.

    With `cites_log` it gives seqs and ids, for someone who has the log at hand. Without it, it
    speaks to players, and throws go by their number in the game. `labels` has helpers' names by
    id, for what they did before they were given one.
    """

    def __init__(self, *, cites_log: bool, labels: Mapping[str, str | None] | None = None) -> None:
        self._cites_log = cites_log
        self._labels = labels or {}
        # A cache, as finding one of these means searching back through the game's throws.
        self._last_taken: dict[Prize, int | None] = {}

    def tell(self, command: Sequence[Entry], before: Room | None, after: Room) -> list[Line]:
        if before is None:
            return _opening(command, after)
        for entry in command:
            if isinstance(entry.event, e.PrizeAwarded | e.PrizeRevoked):
                self._last_taken.pop(entry.event.prize, None)
            elif isinstance(entry.event, e.ThrowCorrected | e.RematchOpened):
                self._last_taken.clear()
        scene = Scene(command, before, after, self._cites_log, self._labels)
        number = _throw_number(scene)
        return [
            replace(line, player=_player_in(scene, entry.event), throw_number=number)
            for entry in command
            for line in self._lines(scene, entry)
        ]

    def _lines(self, scene: Scene, entry: Entry) -> Iterator[Line]:
        match event := entry.event:
            case e.RollRecorded():
                yield from throws.roll(scene, event, partial(self._seq_of_last_win, scene.after))
            case e.ThrowVoided():
                yield throws.void(scene, event)
            case e.TurnSkipped():
                yield throws.skip(scene, event)
            case e.ThrowUndone():
                yield from throws.undo(scene, event)
            case e.ThrowCorrected():
                yield from throws.correction(scene, event)
            case e.TurnForfeited():
                passed = say("The bowl passes {name} by, for a void throw.")
                yield Line("turn", passed.of(name=scene.name(event.player)))
            case e.TimerRestarted(reason="outage"):
                afresh = say("The service was unavailable, so the time to throw starts afresh.")
                yield Line("turn", afresh)
            case e.TimerRestarted(reason="still_playing"):
                waiting = say("{actor} says that the table is still playing.", actor=scene.subject)
                yield Line("turn", waiting)
            case e.TimerWoken() | e.TimerRestarted():
                yield Line("turn", say("The turn timer wakes, and this turn's time starts afresh."))
            case e.RoundStarted(round=1):
                pass  # It is part of the start.
            case e.RoundStarted():
                yield Line("turn", say("Round {round} begins.", round=event.round))
            case e.RoundEnded():
                yield Line("turn", say("Time is up for round {round}.", round=event.round))
            case e.GameStarted():
                yield course.start(scene)
            case e.ClosingChanged() if scene.after.ending:
                pass  # After a sweep it matters only if the host overrules that.
            case e.ClosingChanged():
                yield course.closing(scene, event.closing)
            case e.LastRoundCalled():
                calls = say("{actor} calls round {round} as the last.")
                yield Line("game", calls.of(actor=scene.subject, round=event.round))
            case e.LastRoundCancelled():
                cancels = say("{actor} takes back the call of the last round.")
                yield Line("game", cancels.of(actor=scene.subject))
            case e.GameEnded():
                yield course.ending(scene, event)
            case e.GameResumed():
                yield from course.resumption(scene, event)
            case e.GameReopened():
                yield Line("game", say("So the game was not over, and it goes on."))
            case e.RematchOpened():
                yield Line("game", say("{actor} opens a rematch.", actor=scene.subject))
            case e.PrizeAwarded() if throws.has_its_own_line(event):
                yield course.award(scene, event)
            case e.PrizeGiven():
                yield course.gift(scene, event)
            case e.SeatClaimed() if entry is not scene.command[0]:
                pass  # It is part of joining.
            case (
                e.PlayerJoined()
                | e.PlayerChanged()
                | e.PlayerLeft()
                | e.PlayerReturned()
                | e.SeatClaimed()
                | e.SeatReleased()
                | e.ArrivalChanged()
                | e.PlayerLeftOut()
            ):
                yield people.seat(scene, event)
            case e.PlayersReordered():
                yield people.reordering(scene, event)
            case HelperAdded() | HelperRemoved():
                yield people.helper(scene, event)
            case HelperRenamed():
                yield people.renaming(scene, event)
            case e.SettingsChanged():
                changed = changes(scene.before.settings, event.settings)
                text = say("{actor} changes {settings}.", actor=scene.subject, settings=changed)
                yield Line("room", text)
            case HostTokenReplaced():
                yield Line(
                    "room", say("The host's link is replaced by {actor}.", actor=scene.actor)
                )
            case OrderTaken():
                yield orders.order(scene, event)
            case (
                e.RoomOpened()
                | e.TurnChanged()
                | e.PrizeAwarded()
                | e.PrizeRevoked()
                | e.ChampionChanged()
                | e.ClaimChanged()
            ):
                pass  # These are told with the event that caused them.
            case _:
                assert_never(event)

    def _seq_of_last_win(self, room: Room, prize: Prize) -> int | None:
        if prize not in self._last_taken:
            rolls = map(room.scored, room.throws or ())
            winners = (roll.roll_seq for roll in rolls if roll and prize in roll.won)
            self._last_taken[prize] = next(winners, None)
        return self._last_taken[prize]


def _player_in(scene: Scene, event: e.Event) -> e.PlayerId | None:
    if isinstance(event, e.ThrowUndone) and scene.before.last_throw:
        return scene.before.last_throw.player
    return event.giver if isinstance(event, e.PrizeGiven) else getattr(event, "player", None)


def _throw_number(scene: Scene) -> int | None:
    """A game's standing rolls and voids are counted from 1. A skip has no number."""
    match (first := scene.command[0]).event:
        case e.RollRecorded() | e.ThrowVoided():
            return scene.throw(first.seq).number
        case e.ThrowUndone(throw_seq=seq) | e.ThrowCorrected(throw_seq=seq):
            throw = scene.throw(seq)
            return None if throw.kind == "skip" else throw.number
    return None


def _opening(command: Sequence[Entry], room: Room) -> list[Line]:
    text = say("The host opens the room.")
    if names := [room.name_of(player.id) for player in room.players]:
        text = say("The host opens the room for {names}.", names=listed(names))
    started = [course.start(Scene(command, room, room))] if room.status != "lobby" else []
    return [Line("room", text), *started]
