"""The API as a test speaks it."""

import json
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

import httpx


def connect(server):
    return httpx.Client(base_url=server.url, timeout=30, trust_env=False)


def ok(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    """Return a problem's code, having checked that it is a proper problem document."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    problem = response.json()
    assert problem["status"] == response.status_code
    assert problem["type"] == f"/problems/{problem['code']}"
    assert problem["title"]
    assert problem["detail"]
    return problem["code"]


def open_room(http, **body):
    """Two players and a started game, unless the body says otherwise."""
    reply = ok(http.post("/v1/rooms", json={"players": ["Mei", "阿明"], "start": True} | body))
    return RoomClient(http, reply["room"]["code"], reply["room"]["id"], reply["token"])


@dataclass(frozen=True)
class RoomClient:
    http: httpx.Client
    code: str
    id: str
    host_token: str

    @property
    def path(self):
        return f"/v1/rooms/{self.code}"

    def through(self, http):
        """The same room, by way of another server."""
        return replace(self, http=http)

    def send(self, method, path="", body=None, *, token=None, key=None):
        headers = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": key}
        headers = {name: value for name, value in headers.items() if value is not None}
        return self.http.request(method, self.path + path, json=body, headers=headers)

    def as_host(self, method, path="", body=None):
        return ok(self.send(method, path, body, token=self.host_token))

    def roll(self, dice=None, **body):
        return ok(self.send("POST", "/rolls", {"dice": dice, **body}))

    def claim(self, player):
        return ok(self.send("POST", f"/players/{player}/claim"))["token"]

    def get(self, path="", **query):
        return self.http.get(self.path + path, params=query)

    def state(self, **query):
        return ok(self.get(**query))

    def log(self):
        entries = []
        while page := ok(self.get("/events", after=len(entries), limit=1000))["entries"]:
            entries += page
        return entries

    @contextmanager
    def stream(self, headers=None, **query):
        """Yield an iterator of frames."""
        url = f"{self.path}/stream"
        with self.http.stream("GET", url, params=query, headers=headers) as response:
            assert response.status_code == 200, response.read()
            yield read_frames(response.iter_lines())


class Frame(NamedTuple):
    event: str | None  # None for an entry
    id: int | None
    data: dict | None
    retry: int | None


def read_frames(lines):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value if name == "event" else json.loads(value)
        else:
            yield Frame(*map(fields.get, Frame._fields))
            fields = {}
    if fields.keys() == {"retry"}:  # A stream ends with this line, and no blank one after it.
        yield Frame(None, None, None, fields["retry"])


def entries_through(frames, version):
    """Read a stream's entries up to a seq."""
    entries = []
    for frame in frames:
        if frame.event is None and frame.data:
            assert frame.id == frame.data["seq"]
            entries.append(frame.data)
            if frame.id >= version:
                return entries
    raise AssertionError(f"the stream closed before seq {version}")
