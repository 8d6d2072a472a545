"""SIGTERM at awkward moments."""

import os
import time
from contextlib import ExitStack, suppress

import psutil

from tests.chaos.clients import Watcher, new_key
from tests.chaos.subscribers import ballroom, open_stream
from tests.client import ok, refusal
from tests.servers import eventually


def seconds_to_stop(stage, *, workers, troubled):
    """Stop a server with streams open. `troubled` adds a stuck one, and stalls the database."""
    with stage.servers(1, workers=workers, client_timeout=600) as [server], ExitStack() as stack:
        table = ballroom(stage, server)
        watchers = [stack.enter_context(Watcher(table, server)) for _ in range(4 * stage.size)]
        if troubled:
            stack.enter_context(open_stream(table, server, "state=true"))
            for _ in range(30):
                table.roll(server)
        table.check(server, watchers)
        wait = f"/events?after={table.version}&wait=30"
        poll = stage.background.submit(table.send, server, "GET", wait)
        eventually(lambda: server.metric("bobing_open_streams") > len(watchers) + troubled)
        if troubled:
            entropy = new_key()
            caught = server.proxy.catch(entropy)
            roll = stage.background.submit(table.try_roll, server, entropy)
            stack.callback(caught.result(60).cut)
            server.proxy.stall()
            latecomer = stack.enter_context(open_stream(table, server))
            stage.http.get(f"{server.url}/healthz")  # gives the server time to take it in

        children = psutil.Process(server.process.pid).children()
        started = time.monotonic()
        status = server.stop()
        seconds = time.monotonic() - started

        assert status == 0, f"exit status {status}"
        eventually(lambda: not any(map(_is_running, children)))
        for watcher in watchers:
            watcher.wait_until(lambda watcher=watcher: watcher.proper_endings)
        # A poll that was still being confirmed when the database went silent gets a 503.
        if not troubled or poll.result(60).is_success:
            assert ok(poll.result(60))["entries"] == []
        if troubled:
            assert refusal(roll.result(60)) == "unavailable"
            with suppress(ConnectionResetError):  # A browser retries after anything but a status.
                assert latecomer.recv(12) in (b"HTTP/1.1 200", b"")
    return seconds


def sigterm(stage):
    """SIGTERM with streams open"""
    report = []
    for workers in (1, 3):
        calm, troubled = (
            seconds_to_stop(stage, workers=workers, troubled=troubled) for troubled in (False, True)
        )
        report.append(f"--workers {workers} in {calm:.1f} s, or {troubled:.1f} s")
        if max(calm, troubled) > 3:
            assert os.getloadavg()[0] > os.cpu_count(), f"over the 3 s allowed: {report[-1]}"
            report[-1] += " (over 3 s, on an overloaded machine)"
    return f"{'; '.join(report)} with a stuck subscriber and a stalled database"


def _is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
