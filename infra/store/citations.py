"""Making a write depend on entries in other logs.

A restore, or a failover to a standby that lags, can remove entries that a process has already read.
A write that was decided on them cites them, and Postgres applies it only if they are still there.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from sqlalchemy import ColumnElement, Integer, LargeBinary, Uuid, exists, func

from domain.log.state import LogState
from infra.postgres.parameters import row_parameters
from infra.postgres.tables import entries

_ID = Uuid(as_uuid=False)
_cited = row_parameters("cited", by=_ID, room_id=_ID, seq=Integer(), line_end=LargeBinary())


class Citation(NamedTuple):
    log_id: str
    seq: int
    hash: str

    @classmethod
    def of(cls, state: LogState) -> Self:
        return cls(state.id, state.version, state.hash)


def citations_hold(by: ColumnElement[str]) -> ColumnElement[bool]:
    """The condition that every entry cited by a log's write exists."""
    line, line_end = entries.c.line, _cited.c.line_end
    stored = exists().where(
        entries.c.room_id == _cited.c.room_id,
        entries.c.seq == _cited.c.seq,
        func.substring(line, func.length(line) - func.length(line_end) + 1) == line_end,
    )
    return ~exists().select_from(_cited).where(_cited.c.by == by, ~stored.correlate(_cited))


def citation_rows(cited_by: Iterable[tuple[str, Iterable[Citation]]]) -> dict[str, Any]:
    """The parameters of `citations_hold`, given each writing log's id with its citations."""
    rows = [(by, citation) for by, citations in cited_by for citation in citations]
    return {
        "cited_by": [by for by, _ in rows],
        "cited_room_id": [x.log_id for _, x in rows],
        "cited_seq": [x.seq for _, x in rows],
        # A stored entry's last field is its hash.
        "cited_line_end": [f'{x.hash}"}}'.encode() for _, x in rows],
    }
