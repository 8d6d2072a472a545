"""Finding Postgres's programs, on machines imitated by folders of scripts."""

import subprocess
import sys

import pytest

from infra.errors import SetupError
from infra.private_postgres import download, find_programs, programs
from infra.private_postgres.cluster import Cluster
from tests.postgres import reachable_folder


@pytest.fixture
def machine(monkeypatch):
    with reachable_folder() as root:
        monkeypatch.setenv("PATH", str(root / "path"))
        monkeypatch.setattr(programs, "INSTALL_PATTERNS", [f"{root.relative_to('/')}/usual-*"])
        monkeypatch.setattr(download, "downloads_dir", lambda: root / "downloads")
        monkeypatch.setitem(sys.modules, "rattler", None)
        yield root


def script(path, output):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\necho '{output}'\n")
    for made in (path.parent, path):
        made.chmod(0o755)


def install(folder, version, names=("postgres", "initdb")):
    for name in names:
        script(folder / name, f"{name} (PostgreSQL) {version}")
    return folder


def test_programs_on_the_path_come_first(machine):
    install(machine / "usual-17", "17.2")
    on_path = install(machine / "path", "15.1 (Debian 15.1-1)")
    assert find_programs() == on_path


def test_pg_config_may_point_the_way(machine):
    elsewhere = install(machine / "some where", "18beta1")
    script(machine / "path" / "pg_config", elsewhere)
    assert find_programs() == elsewhere


def test_the_newest_whole_installation_is_chosen(machine):
    install(machine / "path", "12.9")
    install(machine / "usual-15", "15.0")
    install(machine / "usual-16", "16.0")
    install(machine / "usual-17", "17.0", names=("psql", "initdb"))
    assert find_programs() == machine / "usual-16"


def test_data_stays_on_the_major_version_that_wrote_it(machine):
    install(machine / "path", "17.2")
    older = install(machine / "usual-15", "15.8")
    cluster = Cluster(machine)
    cluster.folder.mkdir()
    (cluster.folder / "PG_VERSION").write_text("15\n")
    assert cluster.programs() == older


def test_without_the_extra_one_line_says_what_to_install(machine):
    install(machine / "path", "17.2")
    with pytest.raises(
        SetupError, match=r"^Postgres 15 was not found.*\[postgres\] extra.*$"
    ) as error:
        find_programs(15)
    # The games are in that version's files, and another database would not have them.
    assert "BOBING_DATABASE_URL" not in str(error.value)


def test_a_broken_download_is_reported_then_done_again_and_then_kept(machine, monkeypatch):
    outcomes = ["echo 'connection reset'; echo '  by peer'; exit 1", "true"]

    def start_download(name, major, prefix, **options):
        prefix.mkdir(0o700)
        install(prefix / "bin", major)
        return subprocess.Popen(outcomes.pop(0), shell=True, **options)

    monkeypatch.setattr(download, "find_spec", lambda name: True)
    monkeypatch.setattr(download, "start_module", start_download)
    with pytest.raises(SetupError, match=r"could not be downloaded \(connection reset by peer\)"):
        find_programs()
    folder = find_programs()
    assert find_programs() == folder == machine / "downloads" / "postgres-17" / "bin"
    assert outcomes == []
    assert folder.parent.stat().st_mode & 0o777 == 0o755
