"""Three database machines on loopback, each with etcd, Patroni and Postgres."""

import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

import httpx
import psutil

from infra.private_postgres import find_programs
from infra.private_postgres.account import Account
from tests.chaos.middlemen import find_program
from tests.chaos.proxy import free_port
from tests.manual import code_blocks
from tests.postgres import query, reachable_folder
from tests.servers import eventually

_MACHINES = 3


def what_is_missing():
    """Say what to install before a cluster can start, if anything."""
    if not find_program("etcd"):
        return "First install etcd: apt install etcd-server, or brew install etcd"
    if not _python():
        return (
            f"Patroni can't be run as {Account.for_new_data().name}. Use `make chaos`, which "
            "installs it. That user must be able to read the project, and a Python of its version."
        )
    return None


@contextmanager
def patroni_cluster(http):
    with reachable_folder() as folder, ExitStack() as stack:
        password = secrets.token_hex(16)
        machines = [Machine(folder / f"db{n}", password, http) for n in range(1, _MACHINES + 1)]
        for machine in machines:
            stack.callback(machine.kill)
            machine.start(machines)
        cluster = Cluster(machines, password)
        try:
            cluster.wait_until_whole()
            leader = cluster.with_role("primary")
            query(leader.url, f"CREATE ROLE bobing LOGIN PASSWORD '{password}'")
            query(leader.url, "CREATE DATABASE bobing OWNER bobing")
            yield cluster
        except Exception as failure:
            for machine in machines:
                failure.add_note(f"Patroni on {machine.name}:\n{machine.log[-3000:]}")
            raise


class Cluster:
    def __init__(self, machines, password):
        self.machines = machines
        hosts = ",".join(machine.postgres for machine in machines)
        self.url = f"postgres://bobing:{password}@{hosts}/bobing"

    def wait_until_whole(self):
        """Wait for a leader that both others follow, one of them synchronously."""
        standbys = (
            "SELECT array_agg(sync_state ORDER BY sync_state) FROM pg_stat_replication "
            "WHERE state = 'streaming'"
        )

        def is_whole():
            time.sleep(0.5)  # Each check costs Patroni and Postgres some work.
            leader = self.with_role("primary")
            return (
                leader
                and query(leader.url, standbys) == ["async", "sync"]
                and self.with_role("synchronous")
            )

        eventually(is_whole, 180)

    def with_role(self, role):
        """Return the machine that passes Patroni's health check of this name, if any."""
        return next((machine for machine in self.machines if machine.has_role(role)), None)


class Machine:
    def __init__(self, folder, password, http):
        self.name = folder.name
        self.postgres, self.api, self.etcd, self.etcd_peer = (
            f"127.0.0.1:{free_port()}" for _ in range(4)
        )
        self.url = f"postgres://postgres:{password}@{self.postgres}/postgres"
        self._folder, self._password, self._http = folder, password, http
        self._account = Account.for_new_data()
        self._started = []
        self._frozen = []
        (folder / "settings").mkdir(parents=True)
        self._account.chown(folder)

    @property
    def log(self):
        lines = (self._folder / "patroni.log").read_text().splitlines()
        return "\n".join(line for line in lines if "INFO: no action" not in line)

    def has_role(self, role):
        for process in self._started:
            assert process.poll() is None, f"{process.args} ended by itself"
        with suppress(httpx.TransportError):
            return self._http.get(f"http://{self.api}/{role}", timeout=2).is_success
        return False

    def hand_over_to(self, other):
        """As `patronictl switchover` does."""
        body = {"leader": self.name, "candidate": other.name}
        reply = self._http.post(f"http://{self.api}/switchover", json=body)
        assert reply.is_success, reply.text

    def start(self, machines):
        self._run(
            "etcd",
            find_program("etcd"),
            f"--name={self.name}",
            f"--listen-client-urls=http://{self.etcd}",
            f"--advertise-client-urls=http://{self.etcd}",
            f"--listen-peer-urls=http://{self.etcd_peer}",
            f"--initial-advertise-peer-urls=http://{self.etcd_peer}",
            "--initial-cluster=" + ",".join(f"{m.name}=http://{m.etcd_peer}" for m in machines),
        )
        # Patroni merges a folder's files. The first is the manual's, so that is what is tested.
        settings = self._folder / "settings"
        [documented] = [x for x in code_blocks("docs/operations.md", "yaml") if "bootstrap:" in x]
        (settings / "1.yml").write_text(documented)
        (settings / "2.yml").write_text(json.dumps(self._own_settings(machines)))
        # -S leaves out the packages of a Python that isn't the project's.
        self._run("patroni", _python(), "-S", "-m", "patroni", settings)

    def freeze(self):
        """Stop every process where it is. Connections stay open, and nothing answers on them."""
        for process in self._roots():
            # The parent first, so that it starts no more children.
            with suppress(psutil.NoSuchProcess):
                process.suspend()
                self._frozen += [process, *process.children(recursive=True)]
        self._signal_frozen(signal.SIGSTOP)

    def stop_replicating(self):
        """Stop the processes that send commits to the standbys, until this machine is killed."""
        for pid in query(self.url, "SELECT array_agg(pid) FROM pg_stat_replication"):
            psutil.Process(pid).suspend()

    def thaw(self):
        self._signal_frozen(signal.SIGCONT)
        self._frozen = []

    def kill(self):
        self.freeze()  # so that no process sees another die, and reacts
        self._signal_frozen(signal.SIGKILL)
        for process in self._started:
            process.wait(30)
        self._started, self._frozen = [], []
        # Unlike a restarted machine, this one may still list the dead postmaster's id.
        (self._folder / "data/postmaster.pid").unlink(missing_ok=True)

    def _signal_frozen(self, number):
        for process in self._frozen:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    def _roots(self):
        """Yield etcd, Patroni, and the postmaster, which Patroni detaches from itself."""
        for started in self._started:
            if started.poll() is None:
                yield psutil.Process(started.pid)
        data = self._folder / "data"
        with suppress(OSError, IndexError, psutil.Error):
            postmaster = psutil.Process(int((data / "postmaster.pid").read_text().split()[0]))
            if str(data) in postmaster.cmdline():
                yield postmaster

    def _run(self, name, *command):
        with (self._folder / f"{name}.log").open("a") as log:
            options = _process_options() | {"cwd": self._folder}
            self._started.append(subprocess.Popen(command, stdout=log, stderr=log, **options))

    def _own_settings(self, machines):
        return {
            "scope": "bobing",
            "name": self.name,
            "restapi": {"listen": self.api, "connect_address": self.api},
            "etcd3": {"hosts": [machine.etcd for machine in machines]},
            "watchdog": {"mode": "off"},  # It would restart the real machine.
            "bootstrap": {"initdb": [{"encoding": "UTF8"}, "no-sync"]},
            "postgresql": {
                "listen": self.postgres,
                "connect_address": self.postgres,
                "data_dir": str(self._folder / "data"),
                "bin_dir": str(find_programs()),
                "pgpass": str(self._folder / "pgpass"),
                "authentication": {
                    "superuser": {"username": "postgres", "password": self._password},
                    "replication": {"username": "replicator", "password": self._password},
                },
                "pg_hba": [
                    f"host {database} all 127.0.0.1/32 scram-sha-256"
                    for database in ("all", "replication")
                ],
                "basebackup": {"checkpoint": "fast"},
                "parameters": {"unix_socket_directories": "", "shared_buffers": "32MB"},
            },
        }


def _process_options():
    options = Account.for_new_data().process_options()
    # The developer's own settings could point these at a real cluster.
    kept = {k: v for k, v in options["env"].items() if not k.startswith(("PATRONI", "ETCD"))}
    return options | {"env": kept | {"PYTHONPATH": sysconfig.get_path("purelib")}}


@cache
def _python():
    """Return a Python that can run Patroni. Root's own may be out of Postgres's user's reach."""
    name = f"python{sysconfig.get_python_version()}"
    for python in filter(None, [sys.executable, shutil.which(name, path=os.defpath)]):
        with suppress(OSError):
            command = [python, "-S", "-c", "import patroni, psycopg"]
            if subprocess.run(command, capture_output=True, **_process_options()).returncode == 0:
                return python
    return None
