"""What `record.py` recorded of version 1, on Python 3.11 and 3.13. It is never recorded again."""

import json
import lzma
from pathlib import Path

import asyncpg


def _load(name):
    return json.loads(
        lzma.decompress((Path(__file__).with_name("v1-recorded") / name).read_bytes())
    )


INTERFACE = _load("interface.json.xz")
KEY, EVENINGS = _load("evenings.json.xz").values()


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


async def restore(database):
    connection = await asyncpg.connect(database)
    try:
        await connection.execute(
            (Path(__file__).with_name("v1") / "database.sql").read_text("utf-8")
        )
    finally:
        await connection.close()
