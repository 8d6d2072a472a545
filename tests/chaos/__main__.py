"""Play games while things break, and hold what clients were told against the final logs."""

import argparse
import random
import sys
import time
import traceback

from tests import bus_server
from tests.chaos import (
    bad_tables,
    banquets,
    bus,
    crashes,
    doubts,
    expiry,
    failovers,
    hosts,
    middlemen,
    outages,
    patroni,
    restores,
    rounds,
    stale_caches,
    stopping,
    subscribers,
    timers,
)
from tests.chaos.stage import stage_on
from tests.postgres import postgres_for_tests

SCENARIOS = [
    crashes.servers_killed_in_mid_commit,
    crashes.postgres_restarted_at_once,
    doubts.acknowledgements_cut,
    doubts.connection_silent,
    doubts.no_telling,
    doubts.openings_and_deletions_cut,
    outages.listeners_killed,
    outages.listener_stalled,
    bus.bus_killed,
    bus.bus_frozen,
    bus.switching_to_the_bus,
    outages.database_refusing,
    outages.database_stalled,
    outages.tables_locked,
    hosts.address_pointed_at_a_standby,
    hosts.synchronous_standby_missing,
    hosts.restart_without_the_standby,
    hosts.disk_full,
    failovers.leader_killed,
    failovers.leader_silent,
    failovers.leader_demoted,
    failovers.standby_silent,
    outages.one_slow_append,
    stale_caches.turns_and_tokens_alternating,
    stale_caches.servers_starting_together,
    stale_caches.database_restored,
    subscribers.subscribers_not_reading,
    subscribers.resuming_from_the_start,
    subscribers.abrupt_disconnects,
    timers.servers_killed_at_deadlines,
    timers.postgres_killed_at_deadlines,
    timers.service_down_across_a_deadline,
    timers.writes_refused_across_a_deadline,
    timers.killed_server_leaves_presence,
    rounds.rounds_end_once,
    banquets.servers_killed_during_a_banquet,
    banquets.postgres_killed_during_a_banquet,
    restores.restored_during_an_order,
    restores.lagging_standby_promoted_during_an_order,
    restores.restored_during_a_report,
    bad_tables.one_table_unreadable,
    bad_tables.final_opened_during_corrections,
    stopping.sigterm,
    expiry.expiry_beside_appends,
    expiry.expiry_during_a_commit,
    middlemen.through_nginx,
    middlemen.through_pgbouncer,
    middlemen.through_pgbouncer_alone,
]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="(random)")
    parser.add_argument("--size", type=int, default=4, choices=range(1, 9), help="(4)")
    parser.add_argument("--only", default="", metavar="WORD", help="scenarios with this word")
    options = parser.parse_args()

    word = options.only.lower()
    chosen = [each for each in SCENARIOS if word in f"{each.__name__} {each.__doc__}".lower()]
    if not chosen:
        parser.error(f"no scenario has {options.only!r} in its title")
    if missing := " ".join(p for p in middlemen.PROGRAMS if not middlemen.find_program(p)):
        sys.exit(f"First install what is missing: apt install {missing}, or brew install {missing}")
    if any(each.__module__ == bus.__name__ for each in chosen) and not bus_server.find_program():
        sys.exit(bus_server.ADVICE)
    needs_patroni = any(each.__module__ == failovers.__name__ for each in chosen)
    if needs_patroni and (advice := patroni.what_is_missing()):
        sys.exit(advice)

    print(f"Seed {options.seed}, size {options.size}\n", flush=True)
    started = time.monotonic()
    with postgres_for_tests() as postgres:
        failures = run(chosen, postgres, options)
    print(f"\nSurvived {len(chosen) - failures} of {len(chosen)}", end=" ")
    print(f"in {time.monotonic() - started:.0f} s, with seed {options.seed}.")
    sys.exit(bool(failures))


def run(scenarios, postgres, options):
    """Return how many failed. After a failure, the rest get new servers."""
    waiting, failures = list(scenarios), 0
    while waiting:
        try:
            with stage_on(postgres, size=options.size) as stage:
                while waiting:
                    scenario = waiting.pop(0)
                    stage.random.seed(f"{options.seed} {scenario.__name__}")
                    report = stage.perform(scenario)
                    print(f"ok      {scenario.__doc__}\n        {report}", flush=True)
        except Exception:
            failures += 1
            print(f"FAILED  {scenario.__doc__}\n{traceback.format_exc()}", flush=True)
    return failures


if __name__ == "__main__":
    main()
