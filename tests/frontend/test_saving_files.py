"""Downloads over plain http. Playwright's own handling of them skips Chromium's checks."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.frontend.banquet.remote_banquet import RemoteBanquet
from tests.frontend.conftest import FLAGS, SITE
from tests.frontend.phone import NO_REACTION_TIME, Phone
from tests.frontend.remote_room import TOP_HAND


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "downloads").mkdir()
    return tmp_path / "downloads"


@pytest.fixture
def chrome(chromium, server, tmp_path, folder):
    """A browser that saves downloads as it would for a person, in `folder`."""
    preferences = tmp_path / "profile/Default/Preferences"
    preferences.parent.mkdir(parents=True)
    preferences.write_text(json.dumps({"download": {"default_directory": str(folder)}}))
    with chromium.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=shutil.which("chromium"),
        args=FLAGS,
        base_url=server.url.replace("127.0.0.1", SITE),
        locale="en-GB",
    ) as context:
        context.add_init_script(NO_REACTION_TIME)
        page = context.new_page()
        context.new_cdp_session(page).send("Browser.setDownloadBehavior", {"behavior": "default"})
        yield Phone(page)


def save(phone, folder, label):
    before = set(folder.iterdir())
    phone.front.locator(".button", has_text=label).click()
    for _ in range(300):
        # A download in progress, or one that is blocked, is hidden or named "*.crdownload".
        for file in set(folder.glob("[!.]*")) - before:
            if file.suffix != ".crdownload":
                return file
        phone.page.wait_for_timeout(100)
    pytest.fail(f"{label} never arrived: {list(folder.iterdir())}")


def assert_verifies(file, state):
    command = [Path(sys.executable).with_name("bobing"), "verify", file, "--hash", state["hash"]]
    verdict = subprocess.run(command, capture_output=True, text=True, check=False)
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr


def test_each_of_a_rooms_files_arrives_and_its_record_verifies(chrome, folder, new_room):
    room = new_room()
    room.throw(TOP_HAND)
    room.send("POST", "/end")
    chrome.visit(room.link).unfold("For checking")

    for label in ("Prizes to hand out", "The whole game in words", "Scores", "Every throw"):
        assert "Mei" in save(chrome, folder, label).read_text(encoding="utf-8")
    assert_verifies(save(chrome, folder, "The sealed record"), room.api.state())


def test_each_of_a_banquets_files_arrives_and_its_record_verifies(chrome, folder, http):
    banquet = RemoteBanquet(http)
    banquet.send("POST", "/start")
    banquet.organise_from(chrome)
    state = banquet.state()

    assert save(chrome, folder, "Prizes to hand out").suffix == ".csv"
    assert_verifies(save(chrome, folder, "The sealed record"), state)
