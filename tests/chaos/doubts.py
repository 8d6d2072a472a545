"""Commits of which the server never hears the outcome."""

from functools import partial

from tests.chaos.clients import Table, Watcher, insist, new_key
from tests.client import ok, refusal


def acknowledgements_cut(stage):
    """Commits cut off before, or after, Postgres has them"""
    fates = [_acknowledgement_lost, _statement_lost, _statement_late, _overtaken, _built_upon]
    cases = [(fate, keyed) for fate in fates for keyed in (True, False)] * stage.size
    stage.random.shuffle(cases)
    table = Table(stage, stage.pair[0])
    with Watcher(table, stage.pair[0]) as one, Watcher(table, stage.pair[1]) as other:
        for fate, keyed in cases:
            server, rival = stage.random.sample(stage.pair, 2)
            table.roll(server)  # so that the statement to be caught is one that would win
            entropy = new_key()
            caught = server.proxy.catch(entropy)
            reply = stage.background.submit(table.try_roll, server, entropy, keyed=keyed)
            link = caught.result(60)
            fate(link, reply, partial(table.roll, rival))
            link.cut()
            first = table.note(reply.result(60))
            if keyed:
                again = insist(partial(table.try_roll, rival, entropy))
                assert ok(again) == first, "a retry got another reply"
        table.check(server, [one, other])
    return f"{len(cases)} rolls in doubt, half without a key, each answered 200 and logged once"


def _acknowledgement_lost(link, reply, rivals_roll):
    link.commit_unacknowledged()


def _statement_lost(link, reply, rivals_roll):
    pass


def _statement_late(link, reply, rivals_roll):
    link.hang_up_on_the_server()
    reply.result(60)
    link.commit_unacknowledged()


def _overtaken(link, reply, rivals_roll):
    rivals_roll()
    link.commit_unacknowledged()


def _built_upon(link, reply, rivals_roll):
    link.commit_unacknowledged()
    rivals_roll()


def connection_silent(stage):
    """A commit on a connection that goes silent, as in a failover"""
    server = stage.pair[0]
    table, entropy = Table(stage, server), new_key()
    caught = server.proxy.catch(entropy)
    reply = stage.background.submit(table.try_roll, server, entropy)
    link = caught.result(60)
    link.commit_unacknowledged()
    server.proxy.stall()
    server.proxy.mend()
    response = reply.result(60)
    link.cut()
    # A server that is slow to connect again may have answered 503.
    table.roll(server, entropy=entropy)
    table.check(server)
    return f"answered {response.status_code} in {response.elapsed.total_seconds():.1f} s"


def no_telling(stage):
    """A commit, then an outage before it can be looked for"""
    server, other = stage.pair
    table = Table(stage, server)
    with Watcher(table, server) as watcher:
        for _ in range(stage.size):
            entropy = new_key()
            caught = server.proxy.catch(entropy)
            reply = stage.background.submit(table.try_roll, server, entropy)
            caught.result(60).commit_unacknowledged()
            server.proxy.refuse()
            try:
                assert refusal(reply.result(60)) == "unavailable"
            finally:
                server.proxy.mend()
            committed = table.log(other)[table.version :]
            assert table.roll(server, entropy=entropy)["entries"] == committed
        table.check(other, [watcher])
    return f"{stage.size} answered 503, and their retries got the roll that was made"


def openings_and_deletions_cut(stage):
    """Lost acknowledgements of an opening and a deletion"""
    server = stage.pair[0]
    for _ in range(stage.size):
        title = new_key()
        opening = _unacknowledged(stage, server, title, Table, stage, server, title=title)
        head = opening.check(server)[-1]["hash"]
        token = opening.host_token
        deletion = _unacknowledged(stage, server, head, opening.send, server, "DELETE", token=token)
        assert deletion.status_code == 204, deletion.text
        assert refusal(opening.answer(server, "GET")) == "room_not_found"
    return f"{stage.size} of each, answered 201 and 204"


def _unacknowledged(stage, server, marker, request, *arguments, **options):
    caught = server.proxy.catch(marker)
    reply = stage.background.submit(request, *arguments, **options)
    link = caught.result(60)
    link.commit_unacknowledged()
    link.cut()
    return reply.result(60)
