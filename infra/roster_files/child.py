"""Reads one roster in a child process, within limits of time and memory."""

from functools import partial
from typing import Final

from domain.messages import Message, say
from domain.refusals import Refusal
from domain.roster.model import Choices, Roster, RosterColumn, unreadable
from infra.child_process import TooCostly, call_in_child
from infra.roster_files.formats import read_roster

MAX_SECONDS: Final = 10


def read_in_child(content: bytes, choices: Choices, seconds: int = MAX_SECONDS) -> Roster:
    try:
        result = call_in_child(partial(_read, content, choices), seconds)
    except TooCostly:
        raise unreadable(
            say(
                "This file takes too long or too much memory to read. Copy the roster's columns "
                "into a new file, and send that."
            )
        ) from None
    if isinstance(result, tuple):
        raise Refusal("invalid_request", result[0], pointer="", columns=result[1])
    return result


def _read(content: bytes, choices: Choices) -> Roster | tuple[Message, list[RosterColumn]]:
    try:
        return read_roster(content, choices)
    except Refusal as refusal:
        return refusal.detail, list(refusal.columns or ())
