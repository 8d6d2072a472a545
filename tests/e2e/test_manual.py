"""The commands and clients that the README and the docs show do what those pages say."""

import csv
import json
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial

import pytest

from api.http.problems import KINDS
from tests.client import open_room
from tests.gateway import gateway_to
from tests.manual import ROOT, code_blocks, run_curl_blocks
from tests.postgres import fresh_database
from tests.servers import Server, eventually


@pytest.fixture(scope="module")
def brisk_server(postgres):
    """Its heartbeats come quickly, as a stream is cut off at the first."""
    with fresh_database(postgres) as url, closing(Server(url, heartbeat_interval=0.2)) as brisk:
        yield brisk.start()


def test_the_readme_plays_a_whole_game(brisk_server, tmp_path):
    printed = run_curl_blocks("README.md", brisk_server, tmp_path)

    assert '"type":"GameStarted"' in printed
    scores = list(csv.DictReader(printed.partition("\ufeff")[2].splitlines()))
    assert [row["name"] for row in scores] == ["Mei", "阿明"]
    assert sum(int(row["won_one_red"]) for row in scores) == 32


def test_the_api_guide_gets_the_replies_that_it_shows(brisk_server, tmp_path):
    printed = run_curl_blocks("docs/api.md", brisk_server, tmp_path)

    assert printed.count("idempotent-replayed: true") == 1
    shown = code_blocks("docs/api.md", "json")
    assert shown
    for reply in shown:
        compact = json.dumps(json.loads(reply), separators=(",", ":"), ensure_ascii=False)
        assert compact.removesuffix("}") in printed  # An example may leave out the last fields.


def test_the_banquet_guide_reaches_a_final(brisk_server, tmp_path):
    printed = run_curl_blocks("docs/banquet-api.md", brisk_server, tmp_path)

    assert '"finalists":[{"player":"p1","table":"t2"}]' in printed


def test_the_chat_bot_rolls_once_for_a_message_however_often_it_comes(http, server, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "*")
    _, source = code_blocks("docs/api.md", "python")
    bot = {}
    exec(source, bot)
    players = [{"name": "陈伟", "ref": ref, "group": ref} for ref in ("u1", "u2")]
    room = open_room(http, players=players, who_rolls="scorers")
    token = room.as_host("POST", "/helpers", {"role": "scorer", "label": "Bot"})["token"]
    roll = partial(bot["roll"], server.url + room.path, token, lang="en")

    first = roll("u1", "message 1")
    too_soon = roll("u1", "message 2")
    second = roll("u2", "message 3")

    assert first.startswith("陈伟 (u1) throws")
    assert second.startswith("陈伟 (u2) throws")
    assert "It is 陈伟 (u2)'s turn" in too_soon
    assert roll("u1", "message 1") == first
    assert roll("stranger", "message 4") is None
    assert [player["throws"] for player in room.state()["players"]] == [1, 1]
    room.as_host("POST", "/undo", {"throw_seq": room.state()["last_throw"]["seq"]})
    assert roll("u2", "message 3") is None


def test_an_app_seats_its_own_users_and_nobody_else_gets_in(http, server, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "*")
    source, _ = code_blocks("docs/api.md", "python")
    app = {}
    exec(source, app)
    room = open_room(http, players=[], start=False, locked=True, who_rolls="own_seat")
    seat = partial(app["seat_token"], server.url + room.path, room.host_token)

    first, namesake = seat("u1", "陈伟"), seat("u2", "陈伟")
    again = seat("u1", "陈伟")

    room.as_host("POST", "/start")
    assert [player["ref"] for player in room.state()["players"]] == ["u1", "u2"]
    statuses = [
        room.send("POST", "/rolls", token=x).status_code for x in (None, first, namesake, again)
    ]
    assert statuses == [401, 401, 409, 200]
    for path, body in (("/players", {"name": "Eve"}), ("/players/p2/claim", None)):
        assert room.send("POST", path, body).status_code == 401


def test_the_api_guide_lists_every_route_and_problem(http):
    guide = (ROOT / "docs/api.md").read_text("utf-8")
    banquets = (ROOT / "docs/banquet-api.md").read_text("utf-8")
    both = guide.replace("…", "/v1/rooms/{code}") + banquets.replace("…", "/v1/banquets/{code}")
    listed = re.findall(r"^\| `([A-Z]+) (\S+)` \|", both, re.M)
    paths = http.get("/openapi.json").json()["paths"]

    assert sorted(listed) == sorted(
        (method.upper(), path) for path in paths if path.startswith("/v1") for method in paths[path]
    )
    for code, kind in KINDS.items():
        assert re.search(rf"^\| [^|]*{kind.status}[^|]*\|.*`{code}`", guide, re.M), code


def test_curl_follows_from_each_kind_of_cursor(brisk_server, tmp_path):
    printed = run_curl_blocks("docs/streaming.md", brisk_server, tmp_path)

    streams = printed.split("retry: ")[1:]
    assert ["".join(re.findall(r"^id: (\d+)", s, re.M)) for s in streams] == ["012345", "345", "5"]
    assert "event: state" in streams[2]
    assert '"next":5,"version":5' in printed


@contextmanager
def python_client(*arguments, patience=40):
    """Yield the client, and a function that reads the next so many things that it prints."""
    (source,) = code_blocks("docs/streaming.md", "python")
    assert "timeout=40" in source
    command = [sys.executable, "-c", source.replace("timeout=40", f"timeout={patience}")]
    with subprocess.Popen([*command, *arguments], stdout=subprocess.PIPE, env={}) as client:

        def read(count):
            lines = [client.stdout.readline().decode().split(" ", 1) for _ in range(count)]
            return [json.loads(data) if kind == "entry" else kind for kind, data in lines]

        try:
            yield client, read
        finally:
            client.kill()


def test_the_python_client_outlasts_a_silent_line_and_a_502(server, http):
    room = open_room(http)
    with gateway_to(server) as gateway, python_client(gateway.url + room.path, patience=1) as pair:
        client, read = pair
        assert read(5) == room.log()

        gateway.stall()
        gateway.failing = True
        missed = room.roll()["entries"]
        eventually(lambda: gateway.streams_refused)
        gateway.failing = False
        assert read(len(missed)) == missed

        room.send("DELETE", token=room.host_token)
        assert client.wait(30) == 0
        assert client.stdout.read() == b""


def test_the_python_client_starts_over_on_a_reset(server, http):
    room = open_room(http)
    with python_client(server.url + room.path, "99") as (_, read):
        assert read(6) == ["reset", *room.log()]


def test_the_python_client_stops_if_there_is_no_such_room(server):
    with python_client(f"{server.url}/v1/rooms/0000000000") as (client, _):
        assert client.wait(30) == 0
