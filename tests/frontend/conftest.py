import shutil
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.frontend.phone import NO_REACTION_TIME, Phone
from tests.frontend.remote_room import RemoteRoom

# Browsers trust localhost as they do https. Under another name the page gets no more than it
# does on a family's Wi-Fi.
SITE = "bobing.test"

FLAGS = [
    f"--host-resolver-rules=MAP {SITE} 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

# The browser logs refusals and broken connections, which tests cause on purpose.
EXPECTED_ERRORS = ("Failed to load resource", "EventSource")

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def chromium():
    program = shutil.which("chromium") or pytest.fail("These tests need chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def new_phone(chromium, server):
    """Makes browsers that share nothing. A script error or a breach of policy fails the test."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and not message.text.startswith(EXPECTED_ERRORS):
            faults.append(message.text)

    def make(url=server.url, human=False, **options):
        defaults = {
            "base_url": url.replace("127.0.0.1", SITE),
            "viewport": {"width": 390, "height": 750},
            "locale": "en-GB",
            "reduced_motion": "reduce",
        }
        contexts.append(chromium.new_context(**defaults | options))
        if not human:
            contexts[-1].add_init_script(NO_REACTION_TIME)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", note)
        return Phone(page)

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def new_room(http):
    return partial(RemoteRoom, http)
