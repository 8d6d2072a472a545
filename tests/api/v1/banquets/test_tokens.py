import pytest

from tests.banquet_client import NOTHING, open_banquet, outcomes
from tests.client import ok, refusal


def throw(table, token):
    return table.send("POST", "/rolls", {"dice": NOTHING}, token=token)


def test_a_cohost_acts_at_every_table_until_removed_even_on_another_server(start_server):
    one, other = start_server(), start_server()
    banquet = open_banquet(one.http)
    cohost = banquet.as_host("POST", "/helpers", {"role": "cohost", "label": "小王"})["token"]
    table = banquet.room("t1").through(other.http)
    scorer = ok(table.send("POST", "/helpers", {"role": "scorer"}, token=cohost))["token"]
    assert ok(throw(table, cohost))["entries"][0]["actor"] == "c1"

    banquet.as_host("DELETE", "/helpers/c1")

    assert refusal(throw(table, cohost)) == refusal(throw(table, scorer)) == "token_invalid"
    assert refusal(banquet.send("POST", "/start", token=cohost)) == "token_invalid"


@pytest.mark.parametrize(
    ("method", "path"), [("DELETE", ""), ("POST", "/host-token"), ("POST", "/helpers")]
)
def test_some_commands_are_the_organisers_alone(http, method, path):
    banquet = open_banquet(http)
    cohost = banquet.as_host("POST", "/helpers")["token"]

    assert refusal(banquet.send(method, path, token=cohost)) == "forbidden"
    assert refusal(banquet.send(method, path)) == "token_required"


def test_a_scorers_token_is_for_one_table_and_stays_the_same_until_replaced(http):
    banquet = open_banquet(http)
    assert banquet.cards()["t1"]["scorer_token"] is None
    banquet.as_host("POST", "/scorers", {"tables": ["t1"]})
    first = banquet.cards()["t1"]["scorer_token"]

    assert outcomes(banquet.as_host("POST", "/scorers")) == {"t1": "unchanged", "t2": "applied"}
    assert banquet.cards()["t1"]["scorer_token"] == first
    assert ok(throw(banquet.room("t1"), first))
    assert refusal(throw(banquet.room("t2"), first)) == "token_invalid"
    assert refusal(banquet.send("POST", "/end", token=first)) == "token_invalid"

    banquet.as_host("POST", "/scorers", {"tables": ["t1"], "replace": True})
    assert refusal(throw(banquet.room("t1"), first)) == "token_invalid"
    assert ok(throw(banquet.room("t1"), banquet.cards()["t1"]["scorer_token"]))


@pytest.mark.parametrize("keep_helpers", [False, True])
def test_a_new_organisers_token_revokes_the_old_one_everywhere(http, keep_helpers):
    banquet = open_banquet(http)
    banquet.as_host("POST", "/scorers")
    table, scorer = banquet.room("t1"), banquet.cards()["t1"]["scorer_token"]

    new = banquet.as_host("POST", "/host-token", {"keep_helpers": keep_helpers})["token"]

    assert refusal(throw(table, banquet.host_token)) == "token_invalid"
    assert ok(throw(table, new))
    assert throw(table, scorer).is_success == keep_helpers


def test_another_banquets_token_opens_nothing(http):
    ours, theirs = open_banquet(http), open_banquet(http)

    assert refusal(throw(ours.room("t1"), theirs.host_token)) == "token_invalid"
    assert refusal(ours.send("GET", "/tables", token=theirs.host_token)) == "token_invalid"
