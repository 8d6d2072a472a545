import json
from contextlib import closing
from http.client import HTTPConnection


def flood(server, path, rate, headers=None):
    """Post nonsense, which costs a request and stores nothing. Return how many got through."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        for sent in range(rate.burst * 10):
            connection.request("POST", path, b"[]", headers(sent) if headers else {})
            response = connection.getresponse()
            problem = json.load(response)
            if response.status == 429:
                assert problem["code"] == "rate_limited"
                assert int(response.headers["retry-after"]) >= 1
                return sent
    raise AssertionError("never limited")
