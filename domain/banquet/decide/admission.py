"""The checks before every command to a banquet, in order: permission, the final, the log."""

from typing import Final

from domain.banquet import commands as c
from domain.banquet.state import Banquet, Table
from domain.messages import say
from domain.refusals import Refusal, invalid
from domain.room.commands import CLOCK, GUEST, HOST, OPERATOR, Actor
from domain.room.orders import TableId

ORGANISER_ONLY: Final = (c.AddCohost, c.ReplaceOrganiserToken, c.DeleteBanquet)
NOT_DURING_A_FINAL: Final = (c.AddTable, c.RemoveTable, c.StartTables, c.OpenFinal)
_BY_THE_CLOCK: Final = (c.Report, c.StopOnTime)

# Reports have no limit. Orders have a lower one than other commands, as each is also written in
# every table's log.
MAX_COMMANDS: Final = 5_000
MAX_ORDERS: Final = 300
# Past those limits, a banquet can still be finished and secured. The organiser's reserve outlasts a
# cohost's, and the operator's outlasts a stolen token's.
_IN_THE_RESERVE: Final = (
    c.Stop,
    c.OpenFinal,
    c.WithdrawFinal,
    c.RemoveCohost,
    c.ReplaceOrganiserToken,
)
_COHOST_RESERVE: Final = 25
_RESERVES: Final = {HOST: 50, OPERATOR: 100}


def admit(banquet: Banquet, command: c.Command, actor: Actor) -> None:
    _check_permission(banquet, command, actor)
    if banquet.final and isinstance(command, NOT_DURING_A_FINAL):
        raise Refusal(
            "wrong_status", say("That can't be done while a final stands. Withdraw it first.")
        )
    if actor != CLOCK and not isinstance(command, c.DeleteBanquet):
        _check_length(banquet, command, actor)


def require_organiser_or_cohost(banquet: Banquet, actor: Actor) -> None:
    if actor == GUEST:
        raise Refusal("token_required", say("Only the organiser or a cohost can do that."))
    if actor != HOST and not banquet.helper(actor):
        raise Refusal("forbidden", say("Only the organiser or a cohost can do that."))


def is_full(banquet: Banquet, reserve: int = 0) -> bool:
    return banquet.commands >= MAX_COMMANDS + reserve or len(banquet.orders) >= MAX_ORDERS + reserve


def named_table(banquet: Banquet, table: TableId, pointer: str | None = None) -> Table:
    """Return a table that the request's path names or, given a `pointer`, its body."""
    if found := banquet.tables.get(table):
        return found
    raise no_such_table(pointer)


def no_such_table(pointer: str | None) -> Refusal:
    detail = say("There is no such table in this banquet. Name one by id, such as t1.")
    return Refusal("table_not_found", detail) if pointer is None else invalid(pointer, detail)


def _check_permission(banquet: Banquet, command: c.Command, actor: Actor) -> None:
    if isinstance(command, _BY_THE_CLOCK):
        if actor != CLOCK:
            raise Refusal("forbidden", say("Only the service itself can do that."))
    elif not (actor == OPERATOR and isinstance(command, c.ReplaceOrganiserToken)):
        require_organiser_or_cohost(banquet, actor)
        if actor != HOST and isinstance(command, ORGANISER_ONLY):
            raise Refusal("forbidden", say("Only the organiser can do that."))


def _check_length(banquet: Banquet, command: c.Command, actor: Actor) -> None:
    reserve = _RESERVES.get(actor, _COHOST_RESERVE) if isinstance(command, _IN_THE_RESERVE) else 0
    if is_full(banquet, reserve):
        raise Refusal(
            "log_full",
            say("This banquet's record is full. Its tables can still be played, and stopped."),
        )
