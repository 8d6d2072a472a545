"""The wheel, installed where the checkout can't be imported."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest

from tests.postgres import reachable_folder

CHECKOUT = Path(__file__).parents[2]
CONSOLE_SCRIPT = """
import importlib.metadata, importlib.util

assert importlib.util.find_spec("tests") is None, "the checkout is importable"
importlib.metadata.distribution("bobing").entry_points["bobing"].load()()
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=CHECKOUT, check=True)
    with ZipFile(next(folder.glob("*.whl"))) as archive:
        yield archive


@pytest.fixture
def installed_python(wheel, tmp_path):
    home = tmp_path / "an environment"
    venv.create(home, symlinks=True)
    site_packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    wheel.extractall(site_packages)
    # This lends our dependencies, but not the .pth file among them that leads to the checkout.
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return home / "bin" / "python"


def test_the_wheel_adds_only_our_three_packages(wheel):
    top_level = {name.partition("/")[0] for name in wheel.namelist() if ".dist-info/" not in name}
    assert top_level == {"api", "domain", "infra"}


def test_the_wheel_carries_the_migrations_and_the_contract(wheel):
    migrations = list(CHECKOUT.glob("alembic/**/*.py"))
    assert migrations
    for path in (*migrations, *CHECKOUT.glob("openapi/*.json")):
        assert wheel.read(f"infra/shipped/{path.relative_to(CHECKOUT)}") == path.read_bytes()


def test_the_wheel_migrates_and_serves_from_any_folder(installed_python):
    ours = ("BOBING_", "DATABASE_URL", "PYTHONPATH")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    with (
        reachable_folder() as folder,
        subprocess.Popen(
            [installed_python, "-c", CONSOLE_SCRIPT, "serve", "--port=0"],
            cwd=folder,
            env=environment | {"BOBING_DATA_DIR": "games"},
            stdout=subprocess.PIPE,
            text=True,
        ) as server,
    ):
        try:
            banner = server.stdout.readline()
            assert "listening on" in banner
            with httpx.Client(base_url=banner.split()[-1], trust_env=False, timeout=60) as client:
                opened = client.post("/v1/rooms", json={"players": ["阿明"], "start": True})
                assert opened.status_code == 201
                room = client.get(f"/v1/rooms/{opened.json()['room']['code']}").json()
                assert room["players"][0]["name"] == "阿明"
                assert "<title>" in client.get("/").text
                assert client.get("/none?lang=zh-TW").headers["content-language"] == "zh-Hant"
        finally:
            server.terminate()
            server.communicate()
        assert server.returncode == 0
