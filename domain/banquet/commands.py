"""What can be asked of a banquet."""

from collections.abc import Collection

from msgspec import UNSET, Struct, UnsetType

from domain.banquet.events import Seat
from domain.room.commands import Newcomer
from domain.room.orders import EndWhen, TableId
from domain.room.settings import SettingsPatch


class AddTable(Struct, frozen=True):
    title: str | None = None
    players: tuple[Newcomer, ...] = ()


class OpenBanquet(Struct, frozen=True):
    title: str | None = None
    settings: SettingsPatch = SettingsPatch()
    tables: tuple[AddTable, ...] = ()
    ends_at: str | None = None
    end_when: EndWhen = "after_round"
    day: str | None = None
    search_gives_codes: bool = False


class ChangeBanquet(Struct, frozen=True):
    title: str | UnsetType | None = UNSET
    settings: SettingsPatch = SettingsPatch()
    ends_at: str | UnsetType | None = UNSET
    end_when: EndWhen | None = None
    day: str | UnsetType | None = UNSET
    search_gives_codes: bool | None = None


class RemoveTable(Struct, frozen=True):
    table: TableId


class MoveGuest(Struct, frozen=True):
    guest: Seat
    to: TableId


class IssueScorers(Struct, frozen=True):
    tables: tuple[TableId, ...] | None = None  # None: all, and the final
    replace: bool = False


class StartTables(Struct, frozen=True):
    pass


class Stop(Struct, frozen=True):
    when: EndWhen = "now"


class StopOnTime(Struct, frozen=True):
    """The clock's command, at `ends_at`."""


class OpenFinal(Struct, frozen=True):
    settings: SettingsPatch = SettingsPatch()
    players: tuple[Seat, ...] | None = None  # None: the tables' champions
    without_refs: bool = True  # False only when auditing a final from before revision 3


class WithdrawFinal(Struct, frozen=True):
    pass


class Report(Struct, frozen=True):
    """The service's command, given as the clock, after some rooms have changed."""

    rooms: Collection[str]  # their ids


class AddCohost(Struct, frozen=True):
    label: str | None = None


class RemoveCohost(Struct, frozen=True):
    helper: str


class ReplaceOrganiserToken(Struct, frozen=True):
    keep_helpers: bool = False


class DeleteBanquet(Struct, frozen=True):
    """Writes no event. The logs are kept unchanged, and only the operator can still read them."""


# Every command to a banquet that is open.
Command = (
    ChangeBanquet
    | AddTable
    | RemoveTable
    | MoveGuest
    | IssueScorers
    | StartTables
    | Stop
    | StopOnTime
    | OpenFinal
    | WithdrawFinal
    | Report
    | AddCohost
    | RemoveCohost
    | ReplaceOrganiserToken
    | DeleteBanquet
)
