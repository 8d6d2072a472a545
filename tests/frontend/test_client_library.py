"""bobing-client: its own tests in Node, its package, its one file, and the two examples."""

import gzip
import json
import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.client import RoomClient
from tests.frontend import cheating_server
from tests.frontend.remote_room import RemoteRoom
from tests.manual import ROOT, USUAL_ADDRESS, code_blocks

FRONTEND = ROOT / "frontend"
BIN = FRONTEND / "node_modules/.bin"


def run(*command, cwd=FRONTEND, **variables):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | variables, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "file", sorted(FRONTEND.glob("client/test/*.test.js")), ids=lambda x: x.name
)
def test_in_node(file, start_server, database):
    """Each file must also let Node exit by itself, once it has closed its rooms.

    The server is honest, except in the rooms whose titles ask it to cheat.
    """
    server = start_server(rate_limits="off", heartbeat_interval=1, command=cheating_server.COMMAND)
    variables = {"BOBING_URL": server.url, "DATABASE_URL": database, "PYTHON": sys.executable}

    assert re.search(r"^# pass [1-9]", run("node", "--test-reporter=tap", file, **variables), re.M)


def test_the_packed_package_installs_runs_and_has_types(server, tmp_path):
    run("npm", "pack", "--ignore-scripts", "--workspace=client", f"--pack-destination={tmp_path}")
    [tarball] = tmp_path.glob("*.tgz")
    run(BIN / "publint", "--strict", tarball)
    (tmp_path / "package.json").write_text(json.dumps({"type": "module"}))
    run("npm", "install", "--no-audit", tarball, cwd=tmp_path)
    [example, *_] = code_blocks("frontend/client/README.md", "js")
    (tmp_path / "play.ts").write_text(example.replace(USUAL_ADDRESS, server.url), "utf-8")

    run(
        BIN / "tsc",
        "--strict",
        "--module",
        "nodenext",
        "--target",
        "es2022",
        "play.ts",
        cwd=tmp_path,
    )

    assert re.search(r"^\w+ is the champion", run("node", "play.js", cwd=tmp_path), re.M)


def test_the_one_file_is_small_and_any_site_may_import_it(start_server):
    server = start_server(cors_origins="https://game.example")

    for origin in ("https://game.example", "https://other.example"):
        reply = server.http.get("/client.js", headers={"Origin": origin})
        assert reply.headers.get_list("access-control-allow-origin") == ["*"]
    assert reply.headers["cache-control"] == "no-cache"
    assert len(gzip.compress(reply.content)) <= 21_000


def state_of(page, http):
    return RoomClient(http, page.url.rpartition("#")[2], "", "").state()


def test_the_example_in_one_file_plays_a_whole_game(phone, server, http, tmp_path):
    source = (FRONTEND / "examples/one-file.html").read_text("utf-8")
    (file := tmp_path / "game.html").write_text(source.replace(USUAL_ADDRESS, server.url), "utf-8")
    page = phone.page
    page.goto(file.as_uri())
    expect(page.locator("h1")).to_have_text("Mei to throw")
    second = page.context.new_page()
    second.goto(page.url)

    page.evaluate("setInterval(() => document.getElementById('roll').click(), 5)")

    for tab in (page, second):
        expect(tab.locator("h1")).to_contain_text("champion", timeout=90_000)
    room = state_of(page, http)
    assert room["ended"] == "cleared"
    totals = [f"{x['name']}: {sum(x['holds'].values())}" for x in room["players"]]
    expect(second.locator("#players li")).to_have_text(totals)
    expect(second.locator("#story li")).to_have_count(8)
    assert len(source.splitlines()) < 60


def test_the_react_example_plays_and_shows_a_corrected_throw(phone, server, http, tmp_path):
    example, page = FRONTEND / "examples/react", phone.page
    app = run(BIN / "esbuild", example / "app.tsx", "--bundle", "--format=esm")
    script = f">{app.replace(USUAL_ADDRESS, server.url)}".replace("</script", "<\\/script")
    html = (example / "index.html").read_text("utf-8").replace(' src="app.js">', script)
    (file := tmp_path / "index.html").write_text(html, "utf-8")

    room = RemoteRoom(http, players=[], start=False, rules={"max_rounds": 2})
    page.goto(f"{file.as_uri()}#{room.api.code}")
    page.get_by_label("Your name").fill("Mei")
    page.get_by_role("button", name="Join").click()
    expect(page.get_by_role("listitem")).to_have_text("Mei: 0")
    room.send("POST", "/start")
    room.throw("122335")
    expect(page.get_by_role("status")).to_have_text("1 2 2 3 3 5")

    seq = room.api.state()["last_throw"]["seq"]
    room.send("POST", "/corrections", throw_seq=seq, dice="444411")
    expect(page.get_by_role("status")).to_have_text("4 4 4 4 1 1")

    page.reload()
    page.get_by_role("button", name="Roll").click()
    expect(page.locator("h1")).to_have_text("Champion: Mei")
