"""Players and helpers coming and going."""

from domain.log.actors import CLOCK, GUEST
from domain.log.holders import HelperAdded, HelperRemoved, HelperRenamed
from domain.messages import Message, comma_separated, joined, say, with_aside
from domain.room import events as e
from domain.story.lines import Line
from domain.story.scene import Scene, helper_names
from domain.story.wording import sentence

SeatEvent = (
    e.PlayerJoined
    | e.PlayerChanged
    | e.PlayerLeft
    | e.PlayerReturned
    | e.SeatClaimed
    | e.SeatReleased
    | e.ArrivalChanged
    | e.PlayerLeftOut
)


def seat(scene: Scene, event: SeatEvent) -> Line:
    name, actor = scene.name(event.player), scene.actor
    match event:
        case e.PlayerJoined():
            clause = say("{name} joins", name=name)
        case e.PlayerChanged():
            clause = _change(scene, event)
        case e.PlayerLeft():
            clause = say("{name} leaves", name=name)
        case e.PlayerReturned():
            clause = say("{name} returns to the table", name=name)
        case e.ArrivalChanged():
            clause = (
                say("{name} has arrived")
                if event.ticked
                else say("{name} hasn't arrived after all")
            ).of(name=name)
        case e.PlayerLeftOut():
            return Line("seat", say("{name} is left out until they arrive.", name=name))
        case e.SeatClaimed():
            return Line("seat", say("{name}'s seat is claimed by {actor}.", name=name, actor=actor))
        case e.SeatReleased() if scene.command[0].actor == event.player:
            clause = say("{name} releases their seat", name=name)
        case e.SeatReleased():
            return Line(
                "seat", say("{name}'s seat is released by {actor}.", name=name, actor=actor)
            )
    if scene.command[0].actor == CLOCK:
        clause = with_aside(clause, say("marked by the clock, as time ran out"))
    elif scene.command[0].actor not in (event.player, GUEST):
        clause = with_aside(clause, say("entered by {actor}", actor=actor))
    return Line("seat", sentence(clause))


def reordering(scene: Scene, event: e.PlayersReordered) -> Line:
    names = comma_separated(map(scene.name, event.players))
    return Line(
        "seat", say("{actor} reorders the seats: {names}.", actor=scene.subject, names=names)
    )


def helper(scene: Scene, event: HelperAdded | HelperRemoved) -> Line:
    added = isinstance(event, HelperAdded)
    wording = say("{actor} adds {helper}.") if added else say("{actor} removes {helper}.")
    return Line("room", wording.of(actor=scene.subject, helper=scene.helper(event.helper)))


def renaming(scene: Scene, event: HelperRenamed) -> Line:
    was = scene.before.helper(event.helper)
    assert was
    wording = say("{actor} gives {helper} the name {label}.")
    if event.label is None:
        wording = say("{actor} takes away the name of {helper}.")
    helper = helper_names(was.role, was.label)[1]
    return Line("room", wording.of(actor=scene.subject, helper=helper, label=event.label))


def _change(scene: Scene, event: e.PlayerChanged) -> Message:
    was, changes = scene.before.player(event.player), []
    if event.name != was.name:
        changes.append(say("is now called {name}", name=event.name))
    if event.status != was.status:
        changes.append(say("is back") if event.status == "active" else say("is away"))
    if event.group != was.group:
        in_group = say('is now in the group "{group}"', group=event.group)
        changes.append(in_group if event.group else say("is no longer in a group"))
    if event.ref != was.ref:
        changes.append(say("has a new number") if event.ref else say("no longer has a number"))
    if event.metadata != was.metadata:
        changes.append(say("has new details in the app"))
    name = scene.before.name_of(event.player)
    # Translators: such as "Mei is now called Lola, and is away".
    return say("{name} {changes}", name=name, changes=joined("{first}, and {second}", changes))
