import re
import socket
import subprocess

import pytest

from tests.client import RoomClient, ok
from tests.gateway import gateway_to
from tests.servers import BOBING, environment, run_bobing


def the_room_in(printed, http):
    code, token = re.search(r"/r/(\w+).*Host token +(\S+)", printed, re.DOTALL).groups()
    return RoomClient(http, code, "", token)


def only_complaint(result):
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    return line


def test_the_demo_plays_to_a_champion_and_says_where_to_watch(server, http):
    result = run_bobing("demo", "--url", f"127.0.0.1:{server.port}/", "--pace", 0)

    assert (result.returncode, result.stderr) == (0, "")
    room = the_room_in(result.stdout, http)
    assert f"{server.url}/r/{room.code}\n" in result.stdout
    assert f"curl -N '{server.url}{room.path}/stream?state=true'" in result.stdout
    rolls = [entry["event"] for entry in room.log() if entry["event"]["type"] == "RollRecorded"]
    told = re.findall(r"^([1-6 ]{11})  ", result.stdout, re.MULTILINE)
    assert told == [" ".join(map(str, roll["dice"])) for roll in rolls]
    state = room.state()
    (champion,) = (player["name"] for player in state["players"] if player["won"]["top"])
    assert result.stdout.endswith(f"{champion} is the champion.\n")


@pytest.mark.parametrize(
    ("method", "path", "status", "last_words"),
    [
        ("POST", "/end", 0, "The game is over."),
        ("DELETE", "", 2, "There is no room with this code"),
    ],
)
def test_a_watcher_may_join_in_and_stop_the_demo(server, http, method, path, status, last_words):
    with subprocess.Popen(
        [BOBING, "demo", "--url", server.url, "--pace", "0.2"],
        env=environment(None),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as demo:
        room = the_room_in("".join(demo.stdout.readline() for _ in range(3)), http)
        ok(room.send("POST", "/players", {"name": "Watcher"}))
        for _ in range(10):
            room.roll()
        assert room.send(method, path, token=room.host_token).is_success

        assert last_words in demo.stdout.read().splitlines()[-1]
        assert demo.wait() == status


def test_a_banquet_plays_itself_to_the_end_of_its_final(server, http):
    result = run_bobing("demo", "--url", server.url, "--pace", 0, "--tables", 3)

    assert (result.returncode, result.stderr) == (0, "")
    code = re.match(rf"Hall screen +{server.url}/b/(\w+)\n", result.stdout)[1]
    hall = ok(http.get(f"/v1/banquets/{code}"))
    assert [(table["status"], table["players"]) for table in hall["tables"]] == [
        ("finished", 10)
    ] * 3
    assert result.stdout.endswith(f"{hall['winners'][0]['name']} is the champion of champions.\n")


def test_with_no_server_the_demo_says_how_to_start_one():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        complaint = only_complaint(run_bobing("demo", "--url", url))

    assert complaint.startswith(f"bobing: No server answers at {url}")
    assert "`bobing serve`" in complaint


def test_the_demo_says_when_something_else_answers(server):
    with gateway_to(server) as gateway:
        gateway.failing = True
        assert "answered 502" in only_complaint(run_bobing("demo", "--url", gateway.url))


def test_the_demo_says_when_the_url_is_no_address():
    complaint = only_complaint(run_bobing("demo", "--url", "http://127.0.0.1:port"))

    assert "isn't an address" in complaint
