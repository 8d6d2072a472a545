"""The tests' own choice of a Postgres, with a mock in place of the Docker engine."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

USE_POSTGRES = """
from tests.postgres import postgres_for_tests, query

with postgres_for_tests() as url:
    print(query(url, "SELECT current_user"))
"""


class EngineWithoutARegistry(BaseHTTPRequestHandler):
    def do_GET(self):
        if "/images/" in self.path:
            self.reply(404, {"message": "No such image"})
        else:
            self.reply(200, {"ApiVersion": "1.45"})

    def do_POST(self):
        self.reply(500, {"message": "the registry can't be reached"})

    def reply(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


def use_postgres(**settings):
    with ThreadingHTTPServer(("127.0.0.1", 0), EngineWithoutARegistry) as engine:
        threading.Thread(target=engine.serve_forever, daemon=True).start()
        mocked = {
            "BOBING_TEST_DATABASE_URL": "",
            "BOBING_TEST_POSTGRES": "",
            "DOCKER_HOST": f"tcp://127.0.0.1:{engine.server_port}",
            "DOCKER_TLS_VERIFY": "",
            "DOCKER_CERT_PATH": "",
            "no_proxy": "127.0.0.1",
        }
        result = subprocess.run(
            [sys.executable, "-c", USE_POSTGRES],
            cwd=Path(__file__).parents[3],
            env=os.environ | mocked | settings,
            capture_output=True,
            text=True,
        )
        engine.shutdown()
    return result


def test_the_tests_use_a_private_postgres_if_docker_cannot_pull():
    result = use_postgres()

    assert result.stdout == "bobing\n", result.stderr
    assert "the registry can't be reached" in result.stderr


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"BOBING_TEST_POSTGRES": "testcontainers"}, "the registry can't be reached"),
        ({"BOBING_TEST_POSTGRES": "docker"}, "can only be testcontainers"),
        ({"BOBING_TEST_POSTGRES": "testcontainers", "BOBING_TEST_DATABASE_URL": "x"}, "not both"),
    ],
)
def test_nothing_stands_in_for_testcontainers_if_a_setting_asks_for_it(settings, cause):
    result = use_postgres(**settings)

    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr
