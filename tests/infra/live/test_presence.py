from itertools import pairwise
from types import SimpleNamespace

import pytest

from infra.live import presence
from infra.live.presence import PresenceCursor
from infra.store.kinds import ROOM
from tests.postgres import query


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(presence, "time", clock)
    return clock


@pytest.fixture
async def live(here):
    code, _ = await here.open()
    return await here.cache.confirmed(ROOM, code)


async def test_a_stream_gets_at_most_one_frame_a_second_and_always_the_latest(here, live, clock):
    tracker, sent = here.logs.presence, []
    cursor = PresenceCursor(tracker.arrive(live, None, listening=True))

    for _ in range(13):
        if frame := cursor.take():
            sent.append((clock.now, frame.screens))
        clock.now += 0.25
        if clock.now < 102:
            tracker.arrive(live, "p1", listening=False)
        await tracker.sync()

    times = [time for time, _ in sent]
    assert min(later - earlier for earlier, later in pairwise(times)) >= 1
    assert (sent[0][1], sent[-1][1]) == (1, 8)


async def test_a_reloaded_page_learns_that_its_old_stream_has_closed(here, live, clock):
    tracker = here.logs.presence
    audience = tracker.arrive(live, "p1", listening=True)
    await tracker.sync()
    reloaded = PresenceCursor(tracker.arrive(live, "p1", listening=True))
    assert reloaded.take().screens == 2

    tracker.leave(audience, "p1", True)
    clock.now += 2
    await tracker.sync()

    assert reloaded.take().screens == 1


async def test_a_refresh_restores_what_the_database_has_lost(here, elsewhere, live, migrated):
    here.logs.presence.arrive(live, "p1", listening=False)
    await here.logs.presence.sync()
    query(migrated, "TRUNCATE presence")
    there = await elsewhere.cache.confirmed(ROOM, live.code)

    await here.logs.presence.refresh()

    assert (await elsewhere.logs.presence.read(there)).players == ("p1",)
