"""Notifications that carry entries, and those that are late, too large or forged."""

import asyncio
from contextlib import asynccontextmanager

import asyncpg
import pytest

from domain.room import commands as c
from infra.news.payloads import CHANNEL, THIS_PROCESS, read_payload
from infra.store.kinds import ROOM
from tests.infra.process import lines_of


@pytest.fixture
async def next_news(migrated):
    """A function that returns the next notification, as another process would read it."""
    payloads = asyncio.Queue()
    connection = await asyncpg.connect(migrated)
    await connection.add_listener(CHANNEL, lambda *args: payloads.put_nowait(args[-1]))

    async def read():
        return read_payload((await payloads.get()).replace(THIS_PROCESS, "another"))

    yield read
    await connection.close()


@asynccontextmanager
async def watching(process, code):
    live = await process.cache.confirmed(ROOM, code)
    with process.hub.watch(live):
        yield live


async def reach(live, outcome):
    async with asyncio.timeout(30):
        while live.state.hash != outcome.after.state.hash:
            await live.feed.wait()


async def test_entries_in_a_notification_are_applied_with_no_query(here, elsewhere, next_news):
    code, _ = await elsewhere.open()
    async with watching(here, code) as live:
        rolled = await elsewhere.roll(code)

        here.hub.receive(await next_news())

        assert live.state == rolled.after.state
        assert live.feed.last(len(rolled.records)) == lines_of(rolled)


async def test_after_a_lost_notification_the_next_brings_both_and_a_late_one_nothing(
    here, elsewhere, next_news
):
    code, _ = await elsewhere.open()
    async with watching(here, code) as live:
        first, second = await elsewhere.roll(code), await elsewhere.roll(code)
        late, early = await next_news(), await next_news()
        lines = lines_of(first) + lines_of(second)

        here.hub.receive(early)
        await reach(live, second)
        here.hub.receive(late)
        await here.cache.confirm(live)

        assert live.feed.last(len(lines)) == lines
        assert live.feed.last(len(lines) + 1) is None


async def test_entries_that_dont_fit_in_a_notification_are_read_from_the_log(
    here, elsewhere, next_news
):
    codes = [(await elsewhere.open())[0] for _ in range(30)]
    async with watching(here, codes[-1]) as live:
        *_, last = await asyncio.gather(*map(elsewhere.roll, codes))
        while (batch := await next_news())[-1].log_id != live.state.id:
            pass
        assert not any(news.lines for news in batch)

        here.hub.receive(batch)

        await reach(live, last)


async def test_entries_that_are_not_ascii_are_read_from_the_log(here, elsewhere, next_news):
    code, token = await elsewhere.open()
    async with watching(here, code) as live:
        change = c.ChangeSettings(c.SettingsPatch({"title": "中秋"}))
        changed = await elsewhere.submit(code, change, token=token)
        [news] = await next_news()
        assert not news.lines

        here.hub.receive([news])

        await reach(live, changed)


async def test_entries_that_were_tampered_with_are_not_believed(here, elsewhere, next_news):
    code, _ = await elsewhere.open()
    async with watching(here, code) as live:
        rolled = await elsewhere.roll(code)
        [news] = await next_news()
        forged = [line.replace(b'"player":"p1"', b'"player":"p2"') for line in news.lines]
        assert forged != news.lines

        here.hub.receive([news._replace(lines=forged)])

        await reach(live, rolled)
        assert live.feed.last(len(forged)) == lines_of(rolled)
