"""What `record.py` recorded of each release, on Python 3.11 and 3.13. None is recorded again."""

import json
import lzma
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import asyncpg


@dataclass(frozen=True)
class Release:
    version: str
    revision: int  # the latest revision of the log format that it writes

    def __str__(self):
        return self.version

    @property
    def interface(self):
        """Its `openapi` document, `commands`, `settings`, `metrics` and sheets' headings."""
        return _load(self.revision, "interface")

    @property
    def key(self):
        """The key that sealed its evenings and banquets."""
        return _load(self.revision, "evenings")["key"]

    @property
    def evenings(self):
        """Each room's `requests`, its `export`, and the `room` that was served."""
        return _load(self.revision, "evenings")["evenings"]

    @property
    def banquets(self):
        """Each one's `export`, and the `banquet`, `rooms` and `prizes.csv` that were served."""
        return _load(self.revision, "banquets")

    @property
    def database(self):
        """A dump's `sql` and `key`, and what `record_banquets.leave_in_play` left in it."""
        return _load(self.revision, "database")


V1, V2 = RELEASES = Release("1.0.0", 1), Release("1.1.0", 2)


@cache
def _load(revision, name):
    path = Path(__file__).with_name(f"v{revision}-recorded") / f"{name}.json.xz"
    return json.loads(lzma.decompress(path.read_bytes()))


def assert_still_holds(now, then):
    """Within v1 a reply may gain fields, but not lose or change one."""
    if isinstance(then, dict):
        for name in then.keys() - {"code", "expires_at"}:
            assert_still_holds(now[name], then[name])
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_still_holds(*pair)
    else:
        assert now == then


async def restore(database, sql=None):
    """By default, version 1's dump."""
    sql = sql or (Path(__file__).with_name("v1") / "database.sql").read_text("utf-8")
    connection = await asyncpg.connect(database)
    try:
        await connection.execute(sql)
    finally:
        await connection.close()
