"""A started banquet for a scenario, and the check that it agrees with its tables."""

from tests.banquet_client import open_banquet, outcomes
from tests.chaos.clients import insist
from tests.client import ok
from tests.exports import verdict_on


class _Insisting:
    """An HTTP client for one server, which repeats a request until it gets a lasting answer."""

    def __init__(self, stage, server):
        self._http, self._server = stage.http, server

    def request(self, method, path, **options):
        return insist(lambda: self._http.request(method, self._server.url + path, **options))

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, **options):
        return self.request("POST", path, **options)


def started_hall(stage, server, tables):
    banquet = open_banquet(_Insisting(stage, server), [["Mei", "阿明"]] * tables)
    banquet.once(lambda hall: statuses(hall) == {"playing"})
    return banquet


def through(stage, server, banquet):
    return banquet.through(_Insisting(stage, server))


def statuses(hall):
    return {table["status"] for table in hall["tables"]}


def stop_and_check(banquet):
    """Every table must really stop, and the export be sound."""
    assert set(outcomes(banquet.as_host("POST", "/end", {"when": "now"})).values()) == {"applied"}
    for table, card in banquet.cards().items():
        assert ok(banquet.http.get(f"/v1/rooms/{card['code']}"))["status"] == "finished", table
    banquet.once(lambda hall: statuses(hall) == {"finished"})
    check_export(banquet)


def check_export(banquet):
    export, [key] = banquet.download("/export"), ok(banquet.http.get("/v1/keys"))["keys"]
    report = verdict_on(export, "--key", key)
    assert report["verdict"] == "sound", report
