"""Clients that behave as the docs ask: they retry with the same key, and resume from a cursor."""

import json
import random
import socket
import threading
import time
import uuid
from contextlib import suppress

import httpx

from domain.log.chain import canonical
from domain.room.audit import Auditor
from domain.room.entries import read_record
from domain.rules.prizes import LOWER_PRIZES
from tests.client import ok, read_frames
from tests.servers import eventually

# Enough that no game ends during a run.
_STOCK = {prize: {"count": 500} for prize in LOWER_PRIZES}


def new_key():
    return str(uuid.uuid4())


def insist(attempt):
    """Repeat a request until it gets a lasting answer."""

    def answered():
        with suppress(httpx.TransportError):
            response = attempt()
            return response.status_code not in (502, 503) and response

    return eventually(answered, 90)


class Table:
    """A room, reached through any server, and the record of what was acknowledged in it."""

    def __init__(self, stage, server, **settings):
        self.http = stage.http
        body = {"players": ["Mei", "阿明", "Lola"], "start": True, "prizes": _STOCK} | settings
        url, headers = f"{server.url}/v1/rooms", {"Idempotency-Key": new_key()}
        reply = ok(insist(lambda: self.http.post(url, json=body, headers=headers)))
        self.code, self.id = reply["room"]["code"], reply["room"]["id"]
        self.host_token = reply["token"]
        self.acknowledged = reply["entries"]

    def url(self, server, path=""):
        return f"{server.url}/v1/rooms/{self.code}{path}"

    def send(self, server, method, path="", body=None, *, token=None, key=None):
        """One try."""
        headers = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": key}
        headers = {name: value for name, value in headers.items() if value}
        return self.http.request(method, self.url(server, path), json=body, headers=headers)

    def answer(self, server, method, path="", body=None, *, token=None):
        key = new_key()
        return insist(lambda: self.send(server, method, path, body, token=token, key=key))

    def command(self, server, method, path="", body=None, *, token=None):
        return self.note(self.answer(server, method, path, body, token=token))

    def try_roll(self, server, entropy, *, keyed=True):
        """The entropy is the key too, and it shows in the log which request made which roll."""
        key = entropy if keyed else None
        return self.send(server, "POST", "/rolls", {"entropy": entropy}, key=key)

    def roll(self, *servers, entropy=None):
        """Each try goes to any of the servers."""
        entropy = entropy or new_key()
        reply = self.note(insist(lambda: self.try_roll(random.choice(servers), entropy)))
        assert reply["entries"][0]["event"]["proof"]["entropy"] == entropy, "another's roll"
        return reply

    def note(self, response):
        reply = ok(response)
        self.acknowledged += reply["entries"]
        return reply

    @property
    def version(self):
        return max(entry["seq"] for entry in self.acknowledged)

    def log(self, server):
        entries = []
        while page := ok(self.answer(server, "GET", f"/events?after={len(entries)}"))["entries"]:
            entries += page
        return entries

    def check(self, server, watchers=()):
        """Return the log, which must be sound, and just what was acknowledged and delivered."""
        log = self.log(server)
        acknowledged = sorted(self.acknowledged, key=lambda entry: entry["seq"])
        _require_same(acknowledged, log, "acknowledged")
        auditor = Auditor()
        for entry in log:
            auditor.check(read_record(canonical(entry)))
        auditor.finish()
        assert ok(self.answer(server, "GET"))["hash"] == log[-1]["hash"], "a stale room"
        for watcher in watchers:
            watcher.wait_for(log[-1])
            _require_same(watcher.entries, log, "delivered")
        return log


class Watcher:
    """A subscriber in a thread. When its stream ends it resumes, at any of its servers."""

    def __init__(self, table, *servers):
        self.entries = []
        self.connections = self.resets = self.proper_endings = 0
        self.gone = None
        self._table, self._servers = table, servers
        self._leaving = False
        self._socket = self._failure = None
        self._thread = threading.Thread(target=self._follow, daemon=True)

    def __enter__(self):
        latest = self._table.acknowledged[-1]
        self._thread.start()
        self.wait_for(latest)
        return self

    def __exit__(self, *_):
        self._leaving = True
        while self._thread.is_alive():
            with suppress(OSError, AttributeError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._thread.join(0.02)
        if self._failure:
            raise self._failure

    def wait_for(self, entry):
        self.wait_until(lambda: entry in self.entries[entry["seq"] - 1 :])

    def wait_until(self, check):
        eventually(lambda: self._failure or check(), 60)
        if self._failure:
            raise self._failure

    def _follow(self):
        try:
            while not (self._leaving or self.gone):
                with suppress(httpx.TransportError):
                    self._read_stream(random.choice(self._servers))
                time.sleep(0 if self._leaving else 0.05)
        except Exception as failure:
            self._failure = failure

    def _read_stream(self, server):
        url = self._table.url(server, "/stream?state=true")
        cursor = {"Last-Event-ID": str(len(self.entries))}
        with self._table.http.stream("GET", url, headers=cursor) as response:
            if response.status_code == 502:  # from a proxy whose server is away
                return
            assert response.status_code == 200, response.read()
            self._socket = response.extensions["network_stream"].get_extra_info("socket")
            frame = None
            for frame in read_frames(response.iter_lines()):
                self._take(frame)
            self._socket = None
        assert self.gone or frame.retry, "the stream ended without a word"
        self.proper_endings += 1

    def _take(self, frame):
        match frame.event:
            case None if frame.data:
                expected = len(self.entries) + 1
                assert frame.id == frame.data["seq"] == expected, f"{frame.id} for {expected}"
                self.entries.append(frame.data)
            case "state":
                assert frame.data["version"] == len(self.entries), "a state out of step"
            case "ping" if frame.retry:
                self.connections += 1
            case "reset":
                self.entries = []
                self.resets += 1
            case "gone":
                self.gone = frame.data["reason"]


def _require_same(entries, log, how):
    for entry, logged in zip(entries, log, strict=False):
        assert entry == logged, f"{how} {json.dumps(entry)}, but logged {json.dumps(logged)}"
    assert len(entries) == len(log), f"{len(entries)} entries {how}, but {len(log)} logged"
