"""Schemathesis against a server of our own. `make fuzz` runs it for longer than the tests do."""

import argparse
import itertools
import random
from collections import Counter
from contextlib import closing

import hypothesis
import requests
import schemathesis
from hypothesis.stateful import run_state_machine_as_test
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.client import connect, open_room
from tests.postgres import fresh_database, postgres_for_tests
from tests.servers import Server

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


def load_contract(http):
    contract = schemathesis.openapi.from_dict(http.get("/openapi.json").json())
    contract.config.update(base_url=str(http.base_url))
    return contract


class Fuzzer:
    def __init__(self, http, *, seed, examples):
        self.statuses = Counter()  # by operation and status
        self._http = http
        self._seed = seed
        # Streams never end, so they have tests of their own.
        self._contract = load_contract(http).exclude(operation_id=["stream", "stream_banquet"])
        self._stages = itertools.cycle(("playing", "lobby", "playing", "finished"))
        self._settings = hypothesis.settings(
            max_examples=examples,
            database=None,
            deadline=None,
            suppress_health_check=list(hypothesis.HealthCheck),
        )

    def try_each_operation(self, mode):
        for operation in self._contract.get_all_operations():

            @hypothesis.seed(self._seed)
            @hypothesis.settings(self._settings)
            @hypothesis.given(operation.ok().as_strategy(generation_mode=mode))
            def attempt(case):
                self._aim_at_a_real_room(case)
                case.validate_response(self._call(case), checks=CHECKS)

            if mode is GenerationMode.POSITIVE or operation.ok().path.startswith("/v1/rooms"):
                attempt()

    def follow_links(self):
        fuzzer = self

        @hypothesis.seed(self._seed)
        class Evening(self._contract.as_state_machine()):
            def call(self, case, **_):
                return fuzzer._call(case)

            def validate_response(self, response, case, *_, **__):
                case.validate_response(response, checks=CHECKS)

        run_state_machine_as_test(
            Evening, settings=hypothesis.settings(self._settings, stateful_step_count=50)
        )

    def _aim_at_a_real_room(self, case):
        """A generated code or token would be refused before anything else is looked at."""
        case.headers.pop("Authorization", None)
        if "{code}" not in case.path:
            return
        stage = next(self._stages)
        room = open_room(self._http, start=stage != "lobby", dice_mode="either")
        if stage != "lobby":
            room.roll("441256")
        if stage == "finished":
            room.as_host("POST", "/end")
        case.path_parameters["code"] = room.code
        if "{player}" in case.path and stage == "playing":
            case.path_parameters["player"] = "p1"
        case.headers["Authorization"] = f"Bearer {room.host_token}"

    def _call(self, case):
        if case.query and str(case.query.get("wait")) in map(str, range(2, 31)):
            case.query["wait"] = 1
        with requests.Session() as session:
            session.trust_env = False
            response = case.call(session=session)
        self.statuses[case.operation.definition.raw["operationId"], response.status_code] += 1
        return response


def main():
    parser = argparse.ArgumentParser(prog="make fuzz", description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--examples", type=int, default=100, help="for each operation")
    options = parser.parse_args()
    print(f"Seed {options.seed}", flush=True)
    with (
        postgres_for_tests() as postgres,
        fresh_database(postgres) as database,
        closing(Server(database, rate_limits="off")) as server,
        connect(server.start()) as http,
    ):
        fuzzer = Fuzzer(http, **vars(options))
        for mode in GenerationMode:
            fuzzer.try_each_operation(mode)
        fuzzer.follow_links()
    for operation, counts in itertools.groupby(sorted(fuzzer.statuses.items()), lambda c: c[0][0]):
        print(f"{operation:<20}", *(f"{status}×{count}" for (_, status), count in counts))
    print(f"{fuzzer.statuses.total():,} requests: no 5xx, and no reply outside the document.")


if __name__ == "__main__":
    main()
