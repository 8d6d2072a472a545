"""What forecasts cost, whom they hold up, and the pace of a table."""

import asyncio
from types import SimpleNamespace

import pytest

from domain.forecast.outlook import outlook
from domain.log.actors import HOST
from domain.room import commands as c
from domain.room.decider import step
from infra import rate_limits
from infra.application.rooms import forecasts
from infra.application.rooms.forecasts import Forecasts, seconds_per_throw
from infra.rate_limits import READS, RateLimited, RateLimits
from tests.domain.table import NOTHING, Table, only
from tests.infra.process import ADDRESS


@pytest.fixture
def service(monkeypatch):
    """Forecasts on a stopped clock, where each calculation takes 30 ms of CPU."""
    calculated, limits = [], RateLimits(enabled=True)
    clock = SimpleNamespace(monotonic=lambda: 0.0, thread_time=lambda: 0.03 * len(calculated))
    monkeypatch.setattr(rate_limits, "time", clock)
    monkeypatch.setattr(forecasts, "outlook", lambda x: calculated.append(x) or outlook(x))
    return SimpleNamespace(
        forecasts=Forecasts(limits),
        limits=limits,
        calculated=calculated,
        spent=lambda rate: limits._full_at.get((rate, ADDRESS), 0) * rate.per_second,
    )


def different_rooms(count):
    return [Table("Mei", stock=only(one_red=n + 1)).room for n in range(count)]


async def test_a_position_is_calculated_and_paid_for_once(service):
    table = Table("Mei", "Ming")
    await asyncio.gather(*(service.forecasts.of_room(table.room, ADDRESS) for _ in range(3)))
    table.roll(NOTHING)
    await service.forecasts.of_room(table.room, ADDRESS)

    assert len(service.calculated) == 1
    assert service.spent(READS) == pytest.approx(4 + 1 + 30)


async def test_waiting_forecasts_are_refused_once_their_address_has_run_out(service):
    service.limits.charge_address(READS, ADDRESS, READS.burst - 20)

    asked = (service.forecasts.of_room(room, ADDRESS) for room in different_rooms(3))
    results = await asyncio.gather(*asked, return_exceptions=True)

    assert [isinstance(result, RateLimited) for result in results] == [False, True, True]


async def test_other_work_runs_between_any_two_calculations(service):
    asked = asyncio.gather(*(service.forecasts.of_room(x, ADDRESS) for x in different_rooms(4)))
    seen = set()
    while not asked.done():
        seen.add(len(service.calculated))
        await asyncio.sleep(0)

    assert seen == {0, 1, 2, 3, 4}


def after_gaps(*gaps):
    room, seconds = Table("Mei").room, 0
    for gap in (0, *gaps):
        seconds += gap
        at = f"2026-09-25T12:{seconds // 60:02.0f}:{seconds % 60:06.3f}Z"
        room = step(room, c.Skip(), HOST, at).state
    return room


def test_the_pace_is_the_median_of_the_last_twenty_gaps_between_standing_throws():
    assert seconds_per_throw(after_gaps(1, 2, 3)) is None
    assert seconds_per_throw(after_gaps(1, 2.5, 3, 600)) == 2.75

    room = after_gaps(*[60] * 30, *[2] * 10)
    assert seconds_per_throw(room) == 31
    undone = step(room, c.Undo(room.last_throw.seq), HOST, room.changed_at).state
    assert seconds_per_throw(undone) == 60
