"""What can be asked of a banquet. Each command's handler in `decide/` says by whom, and when."""

from collections.abc import Collection

from msgspec import UNSET, UnsetType

from domain.banquet.events import Seat
from domain.log.decider import Command
from domain.log.metadata import Metadata
from domain.room.commands import Newcomer
from domain.room.orders import EndWhen, TableId
from domain.room.settings import SettingsPatch


class AddTable(Command, frozen=True):
    title: str | None = None
    players: tuple[Newcomer, ...] = ()


class OpenBanquet(Command, frozen=True):
    title: str | None = None
    settings: SettingsPatch = SettingsPatch()
    tables: tuple[AddTable, ...] = ()
    ends_at: str | None = None
    end_when: EndWhen = "after_round"
    day: str | None = None
    search_gives_codes: bool = False
    metadata: Metadata | None = None


class ChangeBanquet(Command, frozen=True):
    title: str | UnsetType | None = UNSET
    settings: SettingsPatch = SettingsPatch()
    ends_at: str | UnsetType | None = UNSET
    end_when: EndWhen | None = None
    day: str | UnsetType | None = UNSET
    search_gives_codes: bool | None = None
    metadata: Metadata | UnsetType | None = UNSET


class RemoveTable(Command, frozen=True):
    table: TableId


class MoveGuest(Command, frozen=True):
    guest: Seat
    to: TableId


class IssueScorers(Command, frozen=True):
    tables: tuple[TableId, ...] | None = None  # None: all, and the final
    replace: bool = False


class StartTables(Command, frozen=True):
    pass


class Stop(Command, frozen=True):
    when: EndWhen = "now"


class StopOnTime(Command, frozen=True):
    """The clock's command, at `ends_at`."""


class OpenFinal(Command, frozen=True):
    settings: SettingsPatch = SettingsPatch()
    players: tuple[Seat, ...] | None = None  # None: the tables' champions
    without_refs: bool = True  # False only when auditing a final from before revision 3


class WithdrawFinal(Command, frozen=True):
    pass


class Report(Command, frozen=True):
    """The service's command, given as the clock, after some rooms have changed."""

    rooms: Collection[str]  # their ids


class AddCohost(Command, frozen=True):
    label: str | None = None


class RemoveCohost(Command, frozen=True):
    helper: str


class ReplaceOrganiserToken(Command, frozen=True):
    keep_helpers: bool = False


class DeleteBanquet(Command, frozen=True):
    """Writes no event. The logs are kept unchanged, and only the operator can still read them."""
