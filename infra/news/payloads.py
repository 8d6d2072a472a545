"""The payload of a NOTIFY, or of a message on the bus: its sender, and the logs that changed.

    SENDER ID ID ID <tab>SIGNATURE<tab>ENTRY<tab>ENTRY<newline> ID

An id may be followed by the new entries, which saves the receiver from reading them. The ids stand
between spaces, so a server that knows nothing of entries still finds them all.
"""

import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

CHANNEL: Final = "bobing"
PRESENCE_CHANNEL: Final = "bobing_presence"
# A payload must stay under 8,000 bytes, and an id takes 37.
_MAX_BYTES: Final = 7_900
MAX_IDS_PER_PAYLOAD: Final = 200

THIS_PROCESS: Final = secrets.token_hex(8)
ANY_PROCESS: Final = "-"  # as the sender, so that the process that sent it acts on it too


class News(NamedTuple):
    """A log has changed. `signature` covers `lines`, and the hash of the entry that they follow."""

    log_id: str
    signature: str = ""
    lines: Sequence[bytes] = ()

    def encode(self) -> str:
        # Only ASCII is sure to be valid in whatever encoding the database has.
        entries = b"\t".join(self.lines)
        if not entries or not entries.isascii():
            return f" {self.log_id}"
        return f" {self.log_id} \t{self.signature}\t{entries.decode()}\n"


# Publishes on the bus. It takes one of the channels above as the topic, and one of the senders.
Publish = Callable[[str, str, Iterable[News]], None]


def encode_within_limit(batch: Sequence[News]) -> list[str]:
    """Return each one's part of a payload. If their entries don't all fit, none is carried."""
    if sum(len(line) for news in batch for line in news.lines) < _MAX_BYTES:
        parts = [news.encode() for news in batch]
        if sum(map(len, parts)) < _MAX_BYTES:
            return parts
    return [f" {news.log_id}" for news in batch]


def payload_for(log_ids: Iterable[str], *, skip_this_process: bool = False) -> str:
    return " ".join((THIS_PROCESS if skip_this_process else ANY_PROCESS, *log_ids))


def read_payload(payload: str) -> list[News]:
    if payload.startswith(THIS_PROCESS):
        return []
    found = []
    for part in payload.partition(" ")[2].split("\n"):
        ids, _, signed = part.partition("\t")
        found += [News(log_id) for log_id in ids.split()]
        if signed and found:
            signature, _, entries = signed.partition("\t")
            found[-1] = News(found[-1].log_id, signature, entries.encode().split(b"\t"))
    return found
