"""The commands that an earlier revision refused, although it has their events."""

from collections.abc import Sequence

from domain.banquet.decide.admission import is_full
from domain.banquet.events import BanquetEvent, FinalWithdrawn
from domain.banquet.state import Banquet
from domain.log.actors import Actor


def first_allowed_in(banquet: Banquet | None, events: Sequence[BanquetEvent], actor: Actor) -> int:
    # In revision 2, a full log did not take the withdrawal of a final.
    withdraws = any(isinstance(event, FinalWithdrawn) for event in events)
    return 3 if banquet and withdraws and is_full(banquet) else 2
