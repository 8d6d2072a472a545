"""The real `bobing` command, in processes of its own."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

BOBING = str(Path(sys.executable).with_name("bobing"))


def environment(database_url, **settings):
    """`room_ttl=2` sets BOBING_ROOM_TTL. The developer's own settings are left out."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("BOBING_", "DATABASE_URL"))}
    settings = {"database_url": database_url, **settings}
    return kept | {f"BOBING_{k.upper()}": str(v) for k, v in settings.items() if v is not None}


def run_bobing(*arguments, database_url=None, stdin=None, **settings):
    return subprocess.run(
        [BOBING, *map(str, arguments)],
        env=environment(database_url, **settings),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=100,
    )


def eventually(check, seconds=30):
    """Return `check()` once it is true. The limit is generous: it only stops a hung test."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"never came true: {check}"
        time.sleep(0.03)
    return result


class Server:
    """`bobing serve` on a free port, which it keeps if it is started again."""

    def __init__(self, database_url, *, workers=1, command=(BOBING,), **settings):
        self.database_url = database_url
        self.port = 0
        self._workers = workers
        self._command = command
        self._environment = environment(database_url, **settings)
        self._folder = tempfile.TemporaryDirectory(prefix="bobing-server-")
        self._output = Path(self._folder.name, "stdout")
        self._log = Path(self._folder.name, "stderr")
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def banner(self):
        return self._output.read_text()

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        self.launch()
        return self.wait_until_serving()

    def launch(self):
        with self._output.open("w") as output, self._log.open("a") as log:
            self.process = subprocess.Popen(
                [
                    *self._command,
                    "serve",
                    "--port",
                    str(self.port),
                    "--workers",
                    str(self._workers),
                ],
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=log,
            )

    def wait_until_serving(self):
        eventually(lambda: "Ctrl-C" in self.banner or self.process.poll() is not None, 90)
        assert self.process.poll() is None, self.log
        self.port = int(self.banner.splitlines()[0].rpartition(":")[2])
        httpx.get(f"{self.url}/healthz", timeout=90, trust_env=False).raise_for_status()
        return self

    def stop(self, how=signal.SIGTERM):
        """Return the exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    def close(self):
        if self.process:
            self.stop()
        self._folder.cleanup()

    def metric(self, sample):
        """Read one sample, such as `bobing_open_streams`. One that is absent is 0."""
        page = httpx.get(f"{self.url}/metrics", timeout=30, trust_env=False).text
        values = dict(line.rsplit(" ", 1) for line in page.splitlines() if line[0] != "#")
        return float(values.get(sample, 0))
