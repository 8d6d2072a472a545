"""A server with BOBING_BASE_PATH, behind a proxy that passes the path on or strips it."""

import json
import re
from contextlib import closing
from urllib.parse import urljoin

import httpx
import pytest

from api.app import create_app
from infra.errors import SetupError
from infra.settings.config import Config
from tests.client import connect, entries_through, ok, open_room
from tests.gateway import gateway_to
from tests.manual import ROOT
from tests.postgres import fresh_database
from tests.servers import Server, run_bobing

BASE = "/games/bobing"


@pytest.fixture(scope="module")
def prefixed(postgres):
    with fresh_database(postgres) as url, closing(Server(url, base_path=BASE)) as server:
        yield server.start()


@pytest.fixture(scope="module", params=["passed on", "stripped"])
def site(request, prefixed):
    """A client of the whole site, where nothing outside the base path reaches Bobing."""
    with (
        gateway_to(prefixed, BASE, strip=request.param == "stripped") as gateway,
        connect(gateway) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def api(site):
    with httpx.Client(base_url=site.base_url.join(BASE), timeout=30, trust_env=False) as client:
        yield client


def read_setting(text):
    return Config.from_environment({"BOBING_BASE_PATH": text}).base_path


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("/bobing", "/bobing"),
        ("bobing", "/bobing"),
        (" /Bobing/ ", "/Bobing"),
        ("games//mid-autumn_2.0//", "/games/mid-autumn_2.0"),
        ("/", ""),
        ("", ""),
    ],
)
def test_the_setting_forgives_slashes(given, used):
    assert read_setting(given) == used


@pytest.mark.parametrize(
    "given",
    ["https://example.com/bobing", "/a b", "/a?b", '/a"b', "/a%20b", "/博饼", "/a/../b", "a" * 100],
)
def test_a_setting_that_is_no_plain_path_is_refused(given):
    with pytest.raises(SetupError, match=r"^BOBING_BASE_PATH must be a path such as /bobing"):
        read_setting(given)


def test_the_setting_may_not_contain_the_start_of_any_route():
    app = create_app(Config(database_url="postgresql://127.0.0.1/never-opened"))._app
    names = {route.path.split("/")[1] for route in app.routes} - {""}

    assert "v1" in names
    for name in names:
        for given in (f"/{name}", f"/games/{name}/2"):
            with pytest.raises(SetupError, match=f"can't contain /{name},"):
                read_setting(given)


@pytest.mark.parametrize(
    ("path", "reaches"),
    [
        ("", "/assets/icon.svg"),
        ("/", "/assets/icon.svg"),
        ("/r/7K3QM9XB2D/", "/assets/icon.svg"),
        ("/docs", "/docs/swagger-ui-bundle.js"),
        ("/docs/", "/openapi.json"),
        ("/problems/stale_turn", "/docs"),
    ],
)
def test_everything_that_a_page_names_is_found_under_the_base_path(site, path, reaches):
    waiting, seen = {BASE + path}, set()
    while waiting:
        seen.add(url := waiting.pop())
        file = site.get(url, headers={"Accept": "text/html"})
        assert file.status_code == 200, url
        if "swagger" not in url:
            named = re.findall(r'(?:href=|src=|from |url\()"([./][^"]*)"', file.text)
            waiting |= {urljoin(url, name) for name in named} - seen

    assert BASE + reaches in seen


def test_a_new_room_is_at_its_location(site):
    opened = site.post(f"{BASE}/v1/rooms")
    code = ok(opened)["room"]["code"]

    assert opened.headers["Location"] == f"{BASE}/v1/rooms/{code}"
    assert ok(site.get(opened.headers["Location"]))["code"] == code


def test_a_room_is_played_followed_and_downloaded(api):
    room = open_room(api)
    with room.stream(after=0) as frames:
        version = room.roll()["room"]["version"]
        assert entries_through(frames, version) == room.log()

    assert "Mei" in room.get("/scores.csv").text


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/v1/rooms/7K3QM9XB2D", "room_not_found"),
        ("/nothing", "not_found"),
        ("/v1/rooms", "method_not_allowed"),
    ],
)
def test_the_type_of_a_problem_leads_to_its_explanation(site, path, code):
    problem = site.get(BASE + path).json()

    assert problem["type"] == f"{BASE}/problems/{code}"
    assert ok(site.get(problem["type"]))["code"] == code


def test_the_document_differs_from_the_shipped_one_only_by_the_base_path(api):
    served = api.get("/openapi.json")
    document = served.json()
    shipped = json.loads((ROOT / "openapi/v1.json").read_bytes())

    assert [server["url"] for server in document["servers"]] == [BASE]
    assert document["paths"].keys() == shipped["paths"].keys()
    links = re.findall(r"\]\((/[^)]*)\)", served.text)
    types = [example["value"]["type"] for example in document["components"]["examples"].values()]
    assert {link.rpartition("/")[0] for link in links} == {f"{BASE}/problems"}
    assert {link.rpartition("/")[0] for link in types} == {f"{BASE}/problems"}
    assert f'EventSource("{BASE}/v1/' in document["info"]["description"]
    assert json.loads(served.text.replace(BASE, "")) | {"servers": shipped["servers"]} == shipped


@pytest.mark.parametrize("path", ["/", "/openapi.json"])
def test_a_copy_cached_before_the_base_path_was_set_is_replaced(api, http, path):
    before, after = (client.get(path).headers["ETag"] for client in (http, api))

    assert api.get(path, headers={"If-None-Match": before}).status_code == 200
    assert api.get(path, headers={"If-None-Match": after}).status_code == 304


def test_the_demo_plays_and_its_link_verifies(site):
    url = site.base_url.join(BASE)

    played = run_bobing("demo", "--url", f"{url}/", "--pace", 0)
    assert played.returncode == 0, played.stderr
    link = played.stdout.split()[1]
    verified = run_bobing("verify", link)

    assert link.startswith(f"{url}/r/")
    assert verified.returncode == 0, verified.stdout + verified.stderr


@pytest.mark.parametrize("path", ["/healthz", "/readyz", "/metrics", f"{BASE}/healthz"])
def test_monitoring_needs_no_base_path(prefixed, path):
    with connect(prefixed) as direct:
        assert direct.get(path).status_code == 200


@pytest.mark.parametrize("path", [f"{BASE}healthz", f"/other{BASE}/healthz"])
def test_the_base_path_counts_only_as_whole_segments_at_the_start(prefixed, path):
    with connect(prefixed) as direct:
        problem = direct.get(path).json()

    assert problem["code"] == "not_found"
    assert f" {BASE}/docs " in problem["detail"]


def test_the_link_with_a_new_host_token_holds_the_base_path(prefixed):
    with connect(prefixed) as direct:
        code = open_room(direct).code

    issued = run_bobing(
        "rooms", "host-token", code, database_url=prefixed.database_url, base_path=BASE
    )

    assert f"open {BASE}/r/{code}#host=" in issued.stderr


def test_the_banner_gives_addresses_under_the_base_path(prefixed):
    for path in ("\n", "/docs\n", "/v1/rooms "):
        assert f"{prefixed.url}{BASE}{path}" in prefixed.banner
