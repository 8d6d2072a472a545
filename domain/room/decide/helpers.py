"""Who runs the room: the host's token, and the scorers and cohosts who help."""

from collections.abc import Iterable, Sequence

from domain.log.actors import HOST, Actor
from domain.log.holders import (
    MAX_HELPERS,
    Helper,
    HelperAdded,
    HelperRemoved,
    HelperRenamed,
    HostTokenReplaced,
)
from domain.messages import say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide.registry import handles, recovers
from domain.room.state import Room
from domain.text import recorded_text


@handles(by="operator", helpers=None, in_reserve=True, refused_in_a_banquet=True)
def replace_host_token(room: Room, command: c.ReplaceHostToken, actor: Actor) -> list[e.Event]:
    """Whoever had the old token could have added helpers, so they go too unless they are kept."""
    return [HostTokenReplaced(), *removals(() if command.keep_helpers else room.helpers)]


@recovers
def _recover_replacement(first: HostTokenReplaced, events: Sequence[e.Event]) -> c.ReplaceHostToken:
    return c.ReplaceHostToken(keep_helpers=not any(isinstance(x, HelperRemoved) for x in events))


@handles(by="host")
def add_helper(room: Room, command: c.AddHelper, actor: Actor) -> list[e.Event]:
    if command.role == "cohost" and actor != HOST:
        raise Refusal("forbidden", say("Only the host can add a cohost."))
    if len(room.helpers) >= MAX_HELPERS:
        raise Refusal(
            "room_full",
            say("A room can have {limit} helpers. Remove one first.", limit=MAX_HELPERS),
        )
    return [HelperAdded(f"h{room.helpers_ever_added + 1}", command.role, command.label)]


@recovers
def _recover_addition(first: HelperAdded, events: Sequence[e.Event]) -> c.AddHelper:
    return c.AddHelper(first.role, recorded_text(first.label))


@handles(by="host")
def rename_helper(room: Room, command: c.RenameHelper, actor: Actor) -> list[e.Event]:
    """A scorer can't rename themselves, as a review holds them to account by that name."""
    helper = _named_helper(room, command.helper)
    if helper.role == "cohost" and actor not in (HOST, helper.id):
        raise Refusal("forbidden", say("Only the host can rename another cohost."))
    return [] if helper.label == command.label else [HelperRenamed(helper.id, command.label)]


@recovers
def _recover_renaming(first: HelperRenamed, events: Sequence[e.Event]) -> c.RenameHelper:
    return c.RenameHelper(first.helper, recorded_text(first.label))


@handles(by="host", helpers="scorer", in_reserve=True)
def remove_helper(room: Room, command: c.RemoveHelper, actor: Actor) -> list[e.Event]:
    helper, caller_role = room.helper(command.helper), room.role_of(actor)
    if caller_role and actor != (helper and helper.id):
        if caller_role == "scorer":
            raise Refusal("forbidden", say("A scorer can only remove themselves."))
        if helper and helper.role == "cohost":
            raise Refusal("forbidden", say("Only the host can remove a cohost."))
    helper = _named_helper(room, command.helper)
    return removals([helper, *(x for x in room.helpers if x.added_by == helper.id)])


@recovers
def _recover_removal(first: HelperRemoved, events: Sequence[e.Event]) -> c.RemoveHelper:
    return c.RemoveHelper(first.helper)


def removals(helpers: Iterable[Helper]) -> list[e.Event]:
    return [HelperRemoved(helper.id) for helper in helpers]


def _named_helper(room: Room, helper_id: str) -> Helper:
    if helper := room.helper(helper_id):
        return helper
    raise Refusal("helper_not_found", say("There is no such helper in this room."))
