"""Refusals: the errors that clients are told about, each with a stable code."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from domain.messages import Message, say

Code = Literal[
    "malformed_request",
    "token_required",
    "token_invalid",
    "opening_key_required",
    "forbidden",
    "room_not_found",
    "banquet_not_found",
    "table_not_found",
    "player_not_found",
    "guest_not_found",
    "helper_not_found",
    "key_not_found",
    "not_found",
    "method_not_allowed",
    "wrong_status",
    "in_a_banquet",
    "wrong_dice_mode",
    "no_players",
    "stale_turn",
    "not_your_turn",
    "no_throws_left",
    "name_taken",
    "ref_taken",
    "guest_listed",
    "uncertain_match",
    "not_owed",
    "seat_claimed",
    "room_full",
    "log_full",
    "nothing_to_undo",
    "nothing_to_resume",
    "cannot_correct",
    "prize_not_held",
    "stock_conflict",
    "cursor_ahead",
    "precondition_failed",
    "body_too_large",
    "invalid_request",
    "idempotency_key_reused",
    "rate_limited",
    "unavailable",
    "internal",
]
"""What went wrong. `/problems/{code}` explains each."""


class Refusal(Exception):
    """A request was rejected, and changed nothing. `detail` can be shown to a player."""

    def __init__(
        self,
        code: Code,
        detail: Message,
        *,
        pointer: str | None = None,
        player: str | None = None,
        banquet: str | None = None,
        columns: list[Any] | None = None,
    ) -> None:
        super().__init__(detail)
        self.code: Code = code
        self.detail = detail
        self.pointer = pointer
        self.player = player
        self.banquet = banquet
        self.columns = columns


@contextmanager
def within(pointer: str, subject: Message | None = None) -> Iterator[None]:
    """Reword refusals for a part of a larger request, at a JSON Pointer and with a name."""
    try:
        yield
    except Refusal as refusal:
        if refusal.pointer is not None:
            refusal.pointer = pointer + refusal.pointer
        if subject:
            refusal.detail = say("{subject}: {detail}", subject=subject, detail=refusal.detail)
        raise


def invalid(pointer: str, detail: Message) -> Refusal:
    """Refuse the field at a JSON Pointer."""
    return Refusal("invalid_request", detail, pointer=pointer)
