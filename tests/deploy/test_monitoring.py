import json
import re

import httpx
import pytest
import yaml

from tests.chaos.proxy import free_port
from tests.client import ok, open_room
from tests.deploy.programs import DEPLOY, adapted, listening, run
from tests.servers import BOBING, eventually

RULES = {
    x["alert"]: x for x in yaml.safe_load((DEPLOY / "alerts.yml").read_text())["groups"][0]["rules"]
}
ROLLS = 'bobing_request_seconds_bucket{route="/v1/rooms/{code}/rolls",le="%s"}'
# For each alert: each series, with a value a minute when all is well and when it isn't. Then the
# labels that the alert keeps.
CASES = {
    "BobingDown": ({'up{job="bobing"}': ("1x20", "0x20")}, {"job": "bobing"}),
    "BobingNotReady": ({"bobing_ready": ("1x14 0 1x5", "0x20")}, {}),
    "BobingErrors": (
        {
            'bobing_requests_total{status="409"}': ("0+100x20", "0+100x20"),
            'bobing_requests_total{status="503"}': ("0+1x20", "0+10x20"),
        },
        {},
    ),
    "BobingSlowRolls": (
        {
            ROLLS % "1.0": ("0+100x20", "0+90x20"),
            ROLLS % "2.5": ("0+100x20", "0+100x20"),
            ROLLS % "+Inf": ("0+100x20", "0+100x20"),
        },
        {},
    ),
    "BobingOverdueWork": ({"bobing_overdue_work": ("0x14 3 0x5", "3x20")}, {}),
    "BobingStreamsTurnedAway": (
        {'bobing_dropped_streams_total{reason="full"}': ("7x20", "0+1x20")},
        {"reason": "full"},
    ),
    "BobingOutOfFiles": (
        {
            'process_open_fds{job="bobing"}': ("100x20", "900x20"),
            'process_max_fds{job="bobing"}': ("1024x20", "1024x20"),
        },
        {"job": "bobing"},
    ),
    "BobingManyOpenings": ({"bobing_rooms_total": ("0+5x20", "0+60x20")}, {}),
}


@pytest.mark.parametrize("alert", RULES)
def test_each_alert_fires_on_its_fault_and_only_then(alert, tmp_path):
    (series, labels), rule = CASES[alert], RULES[alert]
    fired = {"exp_labels": labels | rule["labels"], "exp_annotations": rule["annotations"]}
    tests = [
        {
            "interval": "1m",
            "input_series": [{"series": name, "values": x[faulty]} for name, x in series.items()],
            "alert_rule_test": [
                {"eval_time": "15m", "alertname": alert, "exp_alerts": [fired] * faulty}
            ],
        }
        for faulty in (False, True)
    ]
    file = tmp_path / "test.yml"
    file.write_text(json.dumps({"rule_files": [str(DEPLOY / "alerts.yml")], "tests": tests}))

    assert "SUCCESS" in run("promtool", "test", "rules", file)


@pytest.mark.parametrize("workers", [1, 2])
def test_prometheus_has_data_for_every_panel_and_alert(start_server, tmp_path, workers):
    server, port = start_server(workers=workers), free_port()
    changes = {"127.0.0.1:8000": f"127.0.0.1:{server.port}", "15s": "1s"}
    settings = adapted("prometheus.yml", tmp_path, changes)
    adapted("alerts.yml", tmp_path, {})
    panels = json.loads((DEPLOY / "grafana-dashboard.json").read_text())["panels"]
    queries = [target["expr"] for panel in panels for target in panel["targets"]]
    # An alert's own query has no result while all is well, so ask for what it reads.
    selector = r"\b(?:up|bobing_|process_)\w*(?:{(?:[^{}]|{code})*})?"
    queries += [
        x for rule in RULES.values() for x in re.findall(selector, rule["expr"]) if "5.." not in x
    ]

    def has_data(query):
        open_room(server.http).roll()
        query = re.sub(r"\$__\w+", "1m", query).replace("$job", "bobing")
        reply = prometheus.get("/api/v1/query", params={"query": query})
        results = [] if reply.status_code == 503 else ok(reply)["data"]["result"]
        return any(result["value"][1] != "NaN" for result in results)

    options = [f"--config.file={settings}", f"--storage.tsdb.path={tmp_path}/data"]
    with (
        listening(port, tmp_path, "prometheus", *options, f"--web.listen-address=127.0.0.1:{port}"),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as prometheus,
    ):
        for query in queries:
            eventually(lambda query=query: has_data(query))
        [group] = ok(prometheus.get("/api/v1/rules"))["data"]["groups"]

    assert [rule["name"] for rule in group["rules"]] == list(RULES)


def test_systemd_accepts_the_unit_and_finds_it_hardened(tmp_path):
    unit = adapted("bobing.service", tmp_path, {"/opt/bobing/bin/bobing": BOBING})

    assert "bobing.service" not in run("systemd-analyze", "verify", unit)
    run("systemd-analyze", "security", "--offline=true", "--threshold=20", unit)
