import asyncio
from types import SimpleNamespace

import pytest

from infra import rate_limits
from infra.application import rosters
from infra.errors import Unavailable
from infra.rate_limits import RateLimited, RateLimits

LONG = b"Mei".ljust(2000)


async def test_an_address_pays_for_the_time_that_its_files_take(monkeypatch):
    now = [0.0]

    def read_slowly(content, choices):
        now[0] += 10

    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(rosters, "read_in_child", read_slowly)
    reader = rosters.Rosters(RateLimits(enabled=True))

    for _ in range(4):
        await reader.read(LONG, None, "192.0.2.1")

    with pytest.raises(RateLimited):
        await reader.read(LONG, None, "192.0.2.1")
    await reader.read(LONG, None, "192.0.2.2")


@pytest.mark.parametrize(
    ("addresses", "last"),
    [(["192.0.2.1"] * 5, RateLimited), ([f"192.0.2.{n}" for n in range(17)], Unavailable)],
)
async def test_only_so_many_files_wait_their_turn(monkeypatch, addresses, last):
    monkeypatch.setattr(rosters, "read_in_child", lambda content, choices: "read")
    reader = rosters.Rosters(RateLimits(enabled=True))

    *served, refused = await asyncio.gather(
        *(reader.read(LONG, None, address) for address in addresses), return_exceptions=True
    )

    assert set(served) == {"read"}
    assert isinstance(refused, last)
    assert await reader.read(LONG, None, addresses[-1]) == "read"
