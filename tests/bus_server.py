"""A real Valkey or Redis server on a loopback port."""

import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

import redis

from tests.chaos.proxy import free_port
from tests.servers import eventually

PASSWORD = "hunter2"
ADVICE = "First install a bus: apt install redis-server, or brew install valkey"


def find_program():
    return shutil.which("valkey-server") or shutil.which("redis-server")


class BusServer:
    """It keeps its port if it is started again."""

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, decode_responses=True, protocol=2)
        self._process = None

    def start(self):
        assert find_program(), ADVICE
        options = f"--bind 127.0.0.1 --port {self.port} --requirepass {PASSWORD}".split()
        self._process = subprocess.Popen(
            [find_program(), *options, "--save", ""], stdout=subprocess.DEVNULL
        )
        eventually(self._answers)
        return self

    def kill(self):
        self._process.kill()
        self._process.wait()

    @contextmanager
    def frozen(self):
        """Connections stay open, and nothing comes back."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def subscribers_to(self, log_id):
        return dict(self.client.pubsub_numsub(f"bobing:0:{log_id}")).popitem()[1]

    def close(self):
        self.client.close()
        self.kill()

    def _answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()
