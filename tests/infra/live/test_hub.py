import asyncio
import time
from types import SimpleNamespace

import pytest

from domain.room import commands as c
from infra.live.feed import BUFFER
from infra.live.hub import Full
from infra.store.kinds import ROOM
from tests.infra.process import lines_of


@pytest.fixture
async def live(here):
    code, _ = await here.open()
    return await here.cache.confirmed(ROOM, code)


async def until(feed, check):
    async with asyncio.timeout(30):
        while not check():
            await feed.wait()


async def test_a_command_here_reaches_the_feed_at_once(here, live):
    with here.hub.watch(live) as feed:
        lines = lines_of(await here.roll(live.code))

        assert feed.last(len(lines)) == lines


@pytest.mark.parametrize("notified", [True, False], ids=["notified", "polled"])
async def test_a_command_elsewhere_reaches_the_feed(here, elsewhere, live, notified):
    with here.hub.watch(live) as feed:
        lines = lines_of(await elsewhere.roll(live.code))

        if notified:
            here.hub.refresh([live.state.id, "a room that nobody here watches"])
        else:
            await here.hub.poll()

        await until(feed, lambda: live.state.version > 5)
        assert feed.last(len(lines)) == lines


async def test_watchers_get_a_rooms_last_entries_before_it_is_gone(here, elsewhere):
    code, token = await here.open()
    live = await here.cache.confirmed(ROOM, code)
    with here.hub.watch(live) as feed:
        lines = lines_of(await elsewhere.roll(code))
        await elsewhere.submit(code, c.DeleteRoom(), token=token)

        await here.hub.poll()

        await until(feed, lambda: live.gone)
        assert feed.last(len(lines)) == lines


async def test_a_cursor_behind_the_buffer_reads_from_the_log(here, elsewhere, live):
    with here.hub.watch(live) as feed:
        while live.state.version < BUFFER + 20:
            await here.roll(live.code)

        assert feed.last(live.state.version - 7) is None
        assert await here.hub.read(live, after=7, limit=9) == (await elsewhere.log(live.code))[7:16]


async def test_subscribers_share_a_feed_that_ends_with_the_last_of_them(here, live):
    with here.hub.watch(live) as feed:
        with here.hub.watch(live) as second:
            assert second is feed
        assert live.feed is feed
    assert live.feed is None


async def test_a_full_hub_has_room_again_when_a_subscriber_leaves(new_process, live):
    small = new_process(max_streams=1)
    room = await small.cache.confirmed(ROOM, live.code)

    with small.hub.watch(room), pytest.raises(Full), small.hub.watch(room):
        pass
    with small.hub.watch(room) as feed:
        assert feed.subscribers == 1


async def test_entries_bring_a_heartbeat_forward_once_it_is_half_due(here, live, monkeypatch):
    with here.hub.watch(live) as feed:
        await here.roll(live.code)
        assert feed.heartbeats == 0

        later = time.monotonic() + 8
        monkeypatch.setattr("infra.live.feed.time", SimpleNamespace(monotonic=lambda: later))
        await here.roll(live.code)
        await here.roll(live.code)

        assert feed.heartbeats == 1


async def test_draining_wakes_every_subscriber(here, live):
    with here.hub.watch(live) as feed:
        waiting = asyncio.create_task(until(feed, lambda: here.hub.draining))
        await asyncio.sleep(0)

        here.hub.drain()

        await waiting
        assert feed.heartbeats == 0
