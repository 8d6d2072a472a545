"""What each command in a log did, in words. Every fact comes from the entries, none from rules."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from msgspec.structs import asdict

from api.cli.terminal import BOLD, DIM, GREEN, RED, YELLOW, Style, moment
from api.cli.wording import (
    faces,
    hand_name,
    house_rules,
    listed,
    prize_name,
    prizes,
    setting,
    title_after_correction,
    title_after_roll,
    title_after_undo,
)
from domain.room import events as e
from domain.room.commands import GUEST, HOST, OPERATOR
from domain.room.decide.gifts import prize_changes
from domain.room.entries import Entry
from domain.room.settings import Settings
from domain.room.state import Room
from domain.rules.dice import Dice
from domain.rules.prizes import PRIZES, Prize, has_lower_prize

_ACTORS: Final = {
    HOST: "the host",
    GUEST: "a guest",
    OPERATOR: "the operator",
    "clock": "the clock",
}
_DICE_MODES: Final = {"online": "online dice", "real": "real dice", "either": "online or real dice"}
_ENDINGS: Final[dict[e.EndReason, str]] = {
    "cleared": "The game ends: the lower prizes are all gone.",
    "sweep": "The game ends: that hand sweeps the table.",
    "host": "The host ends the game.",
    "rounds": "The game ends: it has reached its limit of rounds.",
}


class ThrowTold(NamedTuple):
    player: e.PlayerId
    name: str
    round: int
    dice: Dice
    hand: str
    outcome: str
    won: bool
    undone: bool


class Note(NamedTuple):
    text: str
    style: Style | None = DIM


class Narrator:
    """Give it every command of a sound log, in order."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._undoings = {
            entry.event.throw_seq: entry
            for entry in entries
            if isinstance(entry.event, e.ThrowUndone)
        }
        self._corrections: dict[int, list[Entry]] = {}
        for entry in entries:
            if isinstance(entry.event, e.ThrowCorrected):
                self._corrections.setdefault(entry.event.throw_seq, []).append(entry)
        # The room's state drops players who leave without a throw, so their names are kept here.
        self._names: dict[e.PlayerId, str] = {}
        self._last_taken: dict[Prize, list[int]] = {prize: [] for prize in PRIZES}

    def tell(
        self, command: Sequence[Entry], before: Room | None, after: Room
    ) -> list[ThrowTold | Note]:
        self._names |= {player.id: player.name for player in after.players}
        self._names |= {x.id: f"the {x.role} {x.label or x.id}" for x in after.helpers}
        first = command[0]
        told: list[ThrowTold | Note] = []
        if before is None:
            names = [player.name for player in after.players]
            told.append(Note(f"The host opens the room{f' for {listed(names)}' if names else ''}."))
        elif isinstance(first.event, e.RollRecorded | e.ThrowVoided | e.TurnSkipped):
            told += self._throw(first, first.event, before, after)
        elif isinstance(first.event, e.ThrowUndone | e.GameResumed):
            told += self._taking_back(first.event, command, after)
        elif isinstance(first.event, e.ThrowCorrected):
            told += self._correction(first.event, command, before, after)
        elif sentence := self._seats_and_settings(first, before, after):
            told.append(Note(sentence))
        for entry in command:
            told += self._consequence(entry.event, after)
        return told

    def _throw(
        self,
        entry: Entry,
        throw: e.RollRecorded | e.ThrowVoided | e.TurnSkipped,
        before: Room,
        after: Room,
    ) -> Iterator[ThrowTold | Note]:
        dice: Dice = ()
        match throw:
            case e.RollRecorded():
                dice, hand, outcome = throw.dice, hand_name(throw.hand), self._outcome(throw, after)
            case e.ThrowVoided():
                hand, outcome = "Void throw", f"called by {self._who(entry)}{_noted(throw.note)}"
            case e.TurnSkipped():
                hand, outcome = "Turn skipped", f"by {self._who(entry)}"
        undoing = self._undoings.get(entry.seq)
        won = isinstance(throw, e.RollRecorded) and bool(throw.won or throw.rank)
        name = self._names[throw.player]
        yield ThrowTold(throw.player, name, throw.round, dice, hand, outcome, won, bool(undoing))
        if isinstance(throw, e.RollRecorded) and throw.rank is not None:
            sentences = title_after_roll(before, after, throw.player, entry.seq)
            yield Note(f"★ {' '.join(sentences)}", DIM if undoing else YELLOW)
        for correction in self._corrections.get(entry.seq, ()):
            assert isinstance(correction.event, e.ThrowCorrected)
            by = f"by {self._who(correction)} at {moment(correction.at)} (seq {correction.seq})"
            yield Note(f"CORRECTED to {faces(correction.event.dice)} {by}.", RED)
        if undoing:
            when = moment(undoing.at)
            yield Note(f"UNDONE by {self._who(undoing)} at {when} (seq {undoing.seq}).", RED)

    def _outcome(self, roll: e.RollRecorded, after: Room) -> str:
        parts = [f"wins {prizes(after, prize)}, {after.left[prize]} left" for prize in roll.won]
        for prize in roll.missed:
            name = prize_name(after, prize)
            if taken := self._last_taken[prize]:
                parts.append(f"no {name}: the last went at seq {taken[-1]}")
            else:
                parts.append(f"no {name}: the table has none")
        if roll.rank is not None:
            parts.insert(0, "a top hand")
        outcome = "; ".join(parts) or "no four, so no prize"
        mixed = after.settings.dice_mode == "either" and roll.source == "real"
        return f"{outcome} (real dice)" if mixed else outcome

    def _taking_back(
        self, event: e.ThrowUndone | e.GameResumed, command: Sequence[Entry], after: Room
    ) -> Iterator[Note]:
        if isinstance(event, e.GameResumed):
            until = ", until someone has a top hand" if event.until_champion else ""
            yield Note(f"The host resumes the game{until}.", None)
        else:
            what = self._name_throw(event.throw_seq, after)
            yield Note(f"The host undoes {what} (seq {event.throw_seq}){_noted(event.note)}.", None)
        for entry in command:
            if isinstance(revoked := entry.event, e.PrizeRevoked):
                returned = prizes(after, revoked.prize, revoked.count)
                yield Note(f"{self._names[revoked.player]} puts back {returned}.", None)
            elif isinstance(entry.event, e.ChampionChanged):
                yield Note(f"★ {title_after_undo(after)}", YELLOW)
            elif isinstance(turn := entry.event, e.TurnChanged) and turn.player:
                yield Note(f"It is {self._names[turn.player]}'s turn.", None)

    def _correction(
        self, event: e.ThrowCorrected, command: Sequence[Entry], before: Room, after: Room
    ) -> Iterator[Note]:
        what = f"{self._name_throw(event.throw_seq, before)} (seq {event.throw_seq})"
        now = f"{faces(event.dice)}, {hand_name(event.rescored[0].hand)}"
        yield Note(f"The host corrects {what} to {now}{_noted(event.note)}.", None)
        events = [entry.event for entry in command]
        for (player, prize), count in prize_changes(events).items():
            if count:
                verb = "gains" if count > 0 else "puts back"
                yield Note(
                    f"{self._names[player]} {verb} {prizes(after, prize, abs(count))}.", None
                )
        if any(isinstance(each, e.ChampionChanged) for each in events):
            yield Note(f"★ {title_after_correction(after)}", YELLOW)

    def _closing(self, terms: e.ClosingTerms | None) -> str:
        if terms is None:
            return "The table is no longer done, so the closing is off."
        if terms.last_round:
            return f"The table is done, and round {terms.last_round} is the last."
        owed = listed(self._names[player] for player in terms.owed) if terms.owed else "nobody"
        to_beat = f" to beat {self._names[terms.champion]}" if terms.champion else ""
        return f"Still owed a turn{to_beat}: {owed}."

    def _name_throw(self, seq: int, room: Room) -> str:
        match throw := self._entries[seq - 1].event:
            case e.RollRecorded():
                return f"{self._names[throw.player]}'s {faces(room.rescored.get(seq, throw).dice)}"
            case e.ThrowVoided():
                return f"{self._names[throw.player]}'s void throw"
            case _:
                assert isinstance(throw, e.TurnSkipped)
                return f"{self._names[throw.player]}'s skip"

    def _consequence(self, event: e.Event, after: Room) -> Iterator[Note]:
        match event:
            case e.GameStarted():
                rules = house_rules(after.settings.ruleset, after.settings.rules)
                yield Note(
                    f"The game starts: {rules}, {_DICE_MODES[after.settings.dice_mode]}.", None
                )
            case e.GameEnded():
                yield Note(_ending(event, after), BOLD)
            case e.ClosingChanged():
                yield Note(self._closing(event.closing), None)
            case e.TurnForfeited():
                yield Note(f"The bowl passes {self._names[event.player]} by, for a void throw.")
            case e.GameReopened():
                yield Note("So the game was not over, and it goes on.", BOLD)
            case e.ThrowCorrected():
                for roll in event.rescored:
                    for prize, seqs in self._last_taken.items():
                        seqs[:] = sorted(
                            {*seqs} - {roll.roll_seq}
                            | ({roll.roll_seq} if prize in roll.won else set())
                        )
            case e.RematchOpened():
                self._last_taken = {prize: [] for prize in PRIZES}
            case e.PrizeAwarded(reason="roll"):
                self._last_taken[event.prize].append(event.roll_seq)
            case e.PrizeRevoked(reason="roll"):
                self._last_taken[event.prize].pop()
            case e.PrizeAwarded(reason="host"):
                gift = f"{prizes(after, event.prize, event.count)} to {self._names[event.player]}"
                yield Note(f"The host hands out {gift}{_noted(event.note)}.", GREEN)
            case e.PrizeAwarded(reason="ranking" | "sweep"):
                won = prizes(after, event.prize, event.count)
                yield Note(
                    f"{self._names[event.player]} wins {won} for seq {event.roll_seq}.", GREEN
                )

    def _seats_and_settings(self, entry: Entry, before: Room, after: Room) -> str | None:
        names = self._names
        match event := entry.event:
            case e.PlayerJoined():
                return f"{event.name} joins{self._by(entry, event.player)}."
            case e.PlayerChanged():
                was = before.player(event.player)
                changes = [f"is now called {event.name}"] * (event.name != was.name)
                if event.status != was.status:
                    changes.append("is back" if event.status == "active" else "is away")
                if (event.ref, event.group) != (was.ref, was.group):
                    changes.append("has a new ref or group")
                return f"{was.name} {listed(changes)}{self._by(entry, event.player)}."
            case e.PlayerLeft():
                return f"{names[event.player]} leaves{self._by(entry, event.player)}."
            case e.SeatClaimed():
                return f"{names[event.player]}'s seat is claimed by {self._who(entry)}."
            case e.SeatReleased():
                return f"{names[event.player]}'s seat is released by {self._who(entry)}."
            case e.PlayersReordered():
                return f"The host reorders the seats: {', '.join(names[p] for p in event.players)}."
            case e.SettingsChanged():
                return f"The host changes {_changes(before.settings, after.settings)}."
            case e.PrizeGiven():
                gift = f"{prizes(after, event.prize, event.count)} to {names[event.receiver]}"
                return (
                    f"The host records that {names[event.giver]} gives {gift}{_noted(event.note)}."
                )
            case e.LastRoundCalled():
                return f"The host calls round {event.round} as the last."
            case e.LastRoundCancelled():
                return "The host takes back the call of the last round."
            case e.RematchOpened():
                return "The host opens a rematch."
            case e.HostTokenReplaced():
                return f"The host token is replaced by {self._who(entry)}."
            case _:
                return None

    def _who(self, entry: Entry) -> str:
        return _ACTORS.get(entry.actor) or self._names[entry.actor]

    def _by(self, entry: Entry, player: e.PlayerId) -> str:
        return "" if entry.actor in (player, GUEST) else f" (entered by {self._who(entry)})"


def _ending(event: e.GameEnded, after: Room) -> str:
    if event.reason == "host" and event.after_round:
        return "The game ends: the last round that the host called is over."
    if event.reason == "cleared" and after.settings.rules.closing != "none":
        return "The game ends: its closing has been played."
    if event.reason == "cleared" and (
        after.round_limit_lifted or not has_lower_prize(after.settings.counts)
    ):
        return "The game ends: there is a champion."
    return _ENDINGS[event.reason]


def _noted(note: str | None) -> str:
    return f': "{note}"' if note else ""


def _changes(before: Settings, after: Settings) -> str:
    old = _flattened(before)
    return listed(
        f"{name} from {setting(old[name])} to {setting(value)}"
        for name, value in _flattened(after).items()
        if value != old[name]
    )


def _flattened(settings: Settings) -> dict[str, object]:
    fields = asdict(settings) | asdict(settings.rules)
    del fields["rules"], fields["prizes"]
    for prize, stock in settings.prizes.items():
        fields |= {f"the {prize} count": stock.count, f"the {prize} label": stock.label}
    return fields
