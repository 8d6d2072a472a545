"""`bobing serve` as a newcomer meets it."""

import hashlib
import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from domain.rules.fair_dice import derive_dice
from tests.client import connect, entries_through, open_room
from tests.postgres import query, reachable_folder
from tests.servers import Server, run_bobing


def test_a_whole_game_is_watched_live_and_survives_a_restart_with_nothing_set_up():
    with (
        reachable_folder() as folder,
        closing(Server(None, data_dir=folder / "my games")) as server,
    ):
        with connect(server.start()) as http:
            assert f"curl {server.url}/v1/rooms" in server.banner
            room = open_room(http)
            with room.stream() as frames:
                state = play_to_the_end(room)
                watched = entries_through(frames, state["version"])
        assert server.stop(signal.SIGINT) == 0

        with connect(server.start()) as http:
            assert room.through(http).state() == state
            assert room.through(http).log() == watched
            room.through(http).as_host("POST", "/rematch")
        assert server.stop() == 0
        assert "Traceback" not in server.log
    assert state["ended"] == "cleared"
    assert [prize["left"] for prize in state["prizes"].values()][:5] == [0] * 5


def play_to_the_end(room):
    """Check each roll as a careful player would."""
    state, seeds = room.state(), set()
    while state["turn"]:
        entropy = f"mine {state['version']}"
        reply = room.roll(turn=state["turn"]["id"], entropy=entropy)
        roll = reply["entries"][0]["event"]
        seed = bytes.fromhex(roll["proof"]["seed"])
        assert hashlib.sha256(seed).hexdigest() == state["commitment"]
        assert tuple(roll["dice"]) == derive_dice(seed, entropy)
        assert seed not in seeds
        seeds.add(seed)
        state = reply["room"]
    return state


def test_an_undone_roll_is_not_dealt_again(http):
    room = open_room(http)
    undone = room.roll()["entries"][0]
    room.as_host("POST", "/undo", {"throw_seq": undone["seq"]})

    again = room.roll()["entries"][0]

    assert again["event"]["proof"]["seed"] != undone["event"]["proof"]["seed"]


def one_clear_line(result):
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    return line


def test_a_port_in_use_gets_one_clear_line(database):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run_bobing("serve", "--port", port, database_url=database)

    assert f"Port {port} is already in use" in one_clear_line(result)


@pytest.mark.parametrize("written", ["{}", '"{}"'])
def test_the_default_port_comes_from_the_environment(monkeypatch, tmp_path, written):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setenv("PORT", written.format(port))
        result = run_bobing("serve", data_dir=tmp_path)

    assert f"Port {port} is already in use" in one_clear_line(result)


@pytest.mark.parametrize("bad", ["http", "65536", "-1"])
def test_a_bad_port_in_the_environment_gets_one_clear_line(monkeypatch, tmp_path, bad):
    monkeypatch.setenv("PORT", bad)

    result = run_bobing("serve", data_dir=tmp_path)

    assert one_clear_line(result) == f"bobing: PORT must be a number from 0 to 65535, not '{bad}'."


def test_the_port_option_overrides_the_environment(monkeypatch, start_server):
    monkeypatch.setenv("PORT", "http")

    assert start_server().http.get("/healthz").is_success


@pytest.mark.parametrize("written", ["{}", '"{}"'])
def test_the_images_health_check_follows_the_port(server, written):
    dockerfile = (Path(__file__).parents[2] / "Dockerfile").read_text()
    _, *arguments = json.loads(re.search(r"HEALTHCHECK .*\n +CMD (.*)", dockerfile)[1])

    probe = subprocess.run([sys.executable, *arguments], env={"PORT": written.format(server.port)})

    assert probe.returncode == 0


def test_an_unreachable_database_gets_one_clear_line_without_its_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}/games"
        result = run_bobing("serve", "--port", 0, database_url=f"postgres://me:hunter2@{place}")

    assert (
        one_clear_line(result) == f"bobing: Can't use the database at {place}: Connection refused"
    )


def test_a_bad_setting_gets_one_clear_line():
    result = run_bobing("serve", "--port", 0, room_ttl="7d")

    assert "BOBING_ROOM_TTL must be a number of seconds" in one_clear_line(result)


@pytest.mark.parametrize("command", [["serve", "--port", 0], ["expire"]], ids=lambda c: c[0])
def test_a_program_older_than_its_database_says_so_and_stops(database, command):
    query(database, "CREATE TABLE bobing_version AS SELECT '9999' AS version_num")

    assert "newer than this bobing" in one_clear_line(run_bobing(*command, database_url=database))


def test_migrate_reports_what_it_did(database):
    assert "bobing migrate" in one_clear_line(run_bobing("expire", database_url=database))

    result = run_bobing("migrate", "--json", database_url=database)

    assert json.loads(result.stdout) == {"from": None, "to": "0002"}


def test_help_lists_the_settings():
    page = run_bobing("--help").stdout

    assert "BOBING_DATABASE_URL" in page
    assert "BOBING_TRUSTED_PROXIES" in page
