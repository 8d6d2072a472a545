"""Hiding PGPORT, PGSSLMODE and the other PG* variables, which are meant for some other server."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


def environment_without_pg_variables() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith("PG")}


@contextmanager
def pg_variables_unset() -> Iterator[None]:
    """Unset them in this process, and so in any workers that it starts.

    Options in the URL can't override them all: asyncpg parses PGPORT even if the URL has a port.
    """
    names = os.environ.keys() - environment_without_pg_variables().keys()
    saved = {name: os.environ.pop(name) for name in names}
    try:
        yield
    finally:
        os.environ.update(saved)
