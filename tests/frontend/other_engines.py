"""Drives Debian's Firefox and WebKitGTK, which Playwright can't: it needs builds of its own.

Both take WebDriver's commands. Firefox takes them over its own Marionette socket, since Debian has
no geckodriver.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import httpx
import pytest

PATIENCE = 60
WIDTH, HEIGHT = 500, 900


class Refused(Exception):
    """The browser's answer to a command was an error."""


def eventually(attempt, what):
    """Return the first result that is true, trying again after a refusal."""
    deadline, failure = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (Refused, OSError, httpx.TransportError) as error:
            failure = error
        time.sleep(0.1)
    raise AssertionError(f"Waited in vain for {what}") from failure


def program(name):
    return shutil.which(name) or pytest.fail(f"These tests need {name} on PATH.")


@contextmanager
def running(command, home, **environment):
    """With all that it starts, and a home folder of its own."""
    inherited = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    with (home / "browser.log").open("wb") as log:
        process = subprocess.Popen(
            command,
            env=inherited | {"HOME": str(home), "LANG": "C.UTF-8"} | environment,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Firefox(ExitStack):
    def start(self, home):
        # With port 0, Firefox takes a free one and writes it down.
        (home / "user.js").write_text('user_pref("marionette.port", 0);')
        command = [program("firefox-esr"), "--headless", "--marionette", "--profile", home]
        self.enter_context(running(command, home))
        port = eventually((home / "MarionetteActivePort").read_text, "Firefox to start")
        connection = socket.create_connection(("127.0.0.1", int(port)), PATIENCE)
        self._stream = self.enter_context(self.enter_context(connection).makefile("rwb"))
        self._receive()
        self._send("NewSession")
        self._send("SetWindowRect", width=WIDTH, height=HEIGHT)

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def _send(self, name, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            raise Refused(error["message"])
        return result and result.get("value")

    def visit(self, url):
        self._send("Navigate", url=url)

    def run(self, script):
        return self._send("ExecuteScript", script=script, args=[], sandbox=None)

    def find(self, xpath):
        [element] = self._send("FindElement", using="xpath", value=xpath).values()
        return element

    def click(self, element):
        self._send("ElementClick", id=element)

    def type(self, element, text):
        self._send("ElementSendKeys", id=element, text=text)


class WebKit(ExitStack):
    def start(self, home):
        with socket.create_server(("127.0.0.1", 0)) as unused:
            port = unused.getsockname()[1]
        command = [
            program("xvfb-run"),
            "--auto-servernum",
            program("WebKitWebDriver"),
            f"--port={port}",
        ]
        self.enter_context(running(command, home, TMPDIR=str(home)))
        client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False
        )
        self._http = self.enter_context(client)
        eventually(lambda: client.get("/status"), "WebKit's driver to start")
        self._session = "/session"
        self._session += "/" + self._send("", capabilities={})["sessionId"]
        self.callback(client.delete, self._session)
        self._send("/window/rect", width=WIDTH, height=HEIGHT)

    def _send(self, path, **parameters):
        reply = self._http.post(self._session + path, json=parameters)
        if reply.is_error:
            raise Refused(reply.text)
        return reply.json()["value"]

    def visit(self, url):
        self._send("/url", url=url)

    def run(self, script):
        return self._send("/execute/sync", script=script, args=[])

    def find(self, xpath):
        [element] = self._send("/element", using="xpath", value=xpath).values()
        return element

    def click(self, element):
        self._send(f"/element/{element}/click")

    def type(self, element, text):
        self._send(f"/element/{element}/value", text=text)
