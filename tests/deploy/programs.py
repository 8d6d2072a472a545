"""Debian's programs, run on the files in deploy/ with only their addresses and paths changed."""

import os
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.chaos.middlemen import find_program
from tests.manual import ROOT
from tests.servers import eventually

DEPLOY = ROOT / "deploy"


def program(name):
    return find_program(name) or pytest.fail(f"These tests need {name}.")


def adapted(name, folder, changes):
    """Return a copy of a file with some text replaced."""
    text = (DEPLOY / name).read_text()
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, str(new))
    (folder / name).write_text(text)
    return folder / name


def run(name, *arguments):
    done = subprocess.run([program(name), *arguments], capture_output=True, text=True, timeout=100)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@contextmanager
def listening(port, folder, name, *arguments):
    """Its output goes to `output` in the folder."""
    environment = {"HOME": str(folder), "PATH": os.environ["PATH"]}
    with (folder / "output").open("w") as output:
        process = subprocess.Popen(
            [program(name), *arguments], env=environment, stdout=output, stderr=output
        )

    def accepts():
        assert process.poll() is None, (folder / "output").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(accepts)
        yield
    finally:
        process.terminate()
        process.wait(60)
