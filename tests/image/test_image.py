"""Builds the image and plays a game in it: with Docker if an engine answers, or else with buildah.

buildah needs root and mmdebstrap, which makes a Debian base unless PYTHON_IMAGE names another.
"""

import json
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx
import psutil
import pytest

from tests.chaos.proxy import free_port
from tests.client import open_room
from tests.manual import ROOT
from tests.servers import eventually

IMAGE = "localhost/bobing-test"
DEBIAN_PACKAGES = "python3,python-is-python3,ca-certificates,passwd"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


class Docker:
    """The container shares the host's network, where the tests' Postgres is on loopback."""

    def __init__(self, folder, cleanup):
        base = os.environ.get("PYTHON_IMAGE")
        run(
            "docker",
            "build",
            "-t",
            IMAGE,
            *([f"--build-arg=PYTHON_IMAGE={base}"] if base else []),
            ROOT,
        )
        self.config = json.loads(run("docker", "inspect", IMAGE))[0]["Config"]
        self._name = f"bobing-test-{os.getpid()}"
        cleanup.callback(subprocess.run, ["docker", "rm", "-f", self._name], capture_output=True)

    def command(self, settings, *command, as_service=False):
        options = [f"--name={self._name}"] * as_service + [f"--env={x}" for x in settings]
        entrypoint, *arguments = command
        return [
            "docker",
            "run",
            "--rm",
            "--network=host",
            *options,
            f"--entrypoint={entrypoint}",
            IMAGE,
            *arguments,
        ]

    def terminate(self, process):
        run("docker", "kill", "--signal=TERM", self._name)


class Buildah:
    def __init__(self, folder, cleanup):
        self._buildah = [
            "buildah",
            "--storage-driver=vfs",
            f"--root={folder}/storage",
            f"--runroot={folder}/run",
        ]
        base = os.environ.get("PYTHON_IMAGE") or self._debian(folder)
        options = ["--isolation=chroot", "--format=docker", f"--build-arg=PYTHON_IMAGE={base}"]
        run(*self._buildah, "bud", *options, "-t", IMAGE, ROOT)
        self.config = json.loads(run(*self._buildah, "inspect", IMAGE))["Docker"]["config"]
        self._container = run(*self._buildah, "from", IMAGE)
        cleanup.callback(shutil.rmtree, folder / "storage")

    def command(self, settings, *command, as_service=False):
        options = ["--isolation=chroot", *(f"--env={x}" for x in settings)]
        return [*self._buildah, "run", *options, self._container, "--", *command]

    def terminate(self, process):
        family = psutil.Process(process.pid).children(recursive=True)
        # buildah's own helpers answer a SIGTERM by killing what they run.
        next(x for x in family if "python" in Path(x.exe()).name).send_signal(signal.SIGTERM)

    def _debian(self, folder):
        """It trusts the certificates that this machine does, in case packages come by a proxy."""
        archive, trusted = folder / "debian.tar", "/etc/ssl/certs/ca-certificates.crt"
        options = [f"--include={DEBIAN_PACKAGES}", f"--customize-hook=upload {trusted} {trusted}"]
        run("mmdebstrap", "--variant=minbase", *options, "bookworm", archive)
        container = run(*self._buildah, "from", "scratch")
        run(*self._buildah, "add", container, archive, "/")
        variables = (f"SSL_CERT_FILE={trusted}", f"PIP_CERT={trusted}", "PATH=/usr/sbin:/usr/bin")
        run(*self._buildah, "config", *(f"--env={x}" for x in variables), container)
        run(*self._buildah, "commit", container, "localhost/debian")
        return "localhost/debian"


def has_docker():
    return (
        shutil.which("docker")
        and not subprocess.run(["docker", "info"], capture_output=True).returncode
    )


@pytest.mark.timeout(1800)
def test_the_image_plays_a_game_unprivileged_and_stops_on_sigterm(database, tmp_path):
    port = free_port()
    settings = [f"BOBING_DATABASE_URL={database}", f"PORT={port}"]
    with ExitStack() as cleanup:
        engine = (Docker if has_docker() else Buildah)(tmp_path, cleanup)
        _, *probe = engine.config["Healthcheck"]["Test"]

        def is_healthy():
            return not subprocess.run(
                engine.command(settings, *probe), capture_output=True
            ).returncode

        assert run(*engine.command([], "id", "-u")) == "10001"
        assert not is_healthy()
        # The last --host counts. On the host's network, 0.0.0.0 would let other machines in.
        serve = [*engine.config["Entrypoint"], *engine.config["Cmd"], "--host", "127.0.0.1"]
        service = subprocess.Popen(engine.command(settings, *serve, as_service=True))
        cleanup.callback(service.kill)
        eventually(is_healthy, 90)
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as http:
            room = open_room(http)
            while room.roll()["room"]["turn"]:
                pass
            verdict = http.post(
                "/v1/verifications", content=room.get("/export").content + b"\n" * 2**20, timeout=60
            )
            assert verdict.json()["verdict"] == "sound"
            assert "<script" in http.get(f"/r/{room.code}").text

        engine.terminate(service)

        assert service.wait(10) == 0
