"""Two processes acting on one banquet at the worst moment."""

import pytest

from domain.banquet import commands as b
from domain.banquet import step
from domain.banquet.decide import admission
from domain.refusals import Refusal
from domain.room import commands as c
from infra.application.submissions import Submission
from infra.store.kinds import BANQUET, ROOM
from tests.domain.table import patch
from tests.infra.process import ADDRESS


async def open_banquet(process):
    """Return its code, the organiser's token and a cohost's."""
    opening = b.OpenBanquet(None, patch(), (b.AddTable(None, (c.Newcomer("Mei"),)),))
    opened = await process.services.banquet_commands.open(lambda: opening, None, ADDRESS)
    code, token = opened.snapshot.code, opened.token
    return code, token, (await submit(process, code, b.AddCohost(), token)).token


async def submit(process, code, command, token):
    live = await process.cache.unconfirmed(BANQUET, code)
    outcome, _ = await process.services.relay.submit(live, Submission(lambda: command, token))
    return outcome


async def test_a_cohost_who_is_removed_in_mid_command_adds_no_scorer(here, elsewhere, monkeypatch):
    code, organiser, cohost = await open_banquet(here)
    banquet = await here.cache.confirmed(BANQUET, code)
    table = await here.cache.confirmed(ROOM, banquet.code_of(banquet.state.tables["t1"].room))
    store = here.queries.store

    async def append_after_the_removal(append):
        monkeypatch.undo()
        await submit(elsewhere, code, b.RemoveCohost("c1"), organiser)
        return await store.append(append)

    monkeypatch.setattr(store, "append", append_after_the_removal)
    with pytest.raises(Refusal) as refused:
        await here.submit(table.code, c.AddHelper("scorer"), token=cohost)

    assert refused.value.code == "token_invalid"
    assert table.state.helpers == ()


async def test_a_cohost_cannot_use_up_the_organisers_reserve(here, monkeypatch):
    code, organiser, cohost = await open_banquet(here)
    monkeypatch.setattr(admission, "MAX_ORDERS", 0)
    monkeypatch.setattr(step, "_REPEATABLE", ())  # as if a table were resumed before each stop
    for _ in range(25):
        await submit(here, code, b.Stop("now"), cohost)

    with pytest.raises(Refusal) as refused:
        await submit(here, code, b.Stop("now"), cohost)

    assert refused.value.code == "log_full"
    assert (await submit(here, code, b.RemoveCohost("c1"), organiser)).records
