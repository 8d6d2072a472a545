"""The quick forms of `make chaos`: commits in doubt, outages and restores."""

from tests.chaos import crashes, doubts, hosts, outages, restores, stale_caches, timers


def test_a_roll_whose_commit_is_cut_off_is_answered_and_logged_once(stage):
    stage.perform(doubts.acknowledgements_cut)


def test_a_roll_on_a_connection_that_goes_silent_is_logged_once(stage):
    stage.perform(doubts.connection_silent)


def test_with_no_telling_the_answer_is_503_and_a_retry_gets_the_roll_that_was_made(stage):
    stage.perform(doubts.no_telling)


def test_an_opening_or_deletion_whose_acknowledgement_is_lost_still_succeeds(stage):
    stage.perform(doubts.openings_and_deletions_cut)


def test_a_refusing_database_means_503s_until_it_is_back(stage):
    stage.perform(outages.database_refusing)


def test_a_silent_database_means_503s_until_it_is_back(stage):
    stage.perform(outages.database_stalled)


def test_statements_do_not_pile_up_behind_a_long_lock(stage):
    stage.perform(outages.tables_locked)


def test_a_restore_resets_subscribers_breaks_no_chain_and_deals_new_seeds(stage):
    stage.perform(stale_caches.database_restored)


def test_an_immediate_restart_of_postgres_loses_and_doubles_nothing(stage):
    stage.perform(crashes.postgres_restarted_at_once)


def test_each_turn_is_taken_once_though_postgres_dies_at_a_deadline(stage):
    stage.perform(timers.postgres_killed_at_deadlines)


def test_an_append_that_overruns_fails_no_other_room(stage):
    stage.perform(outages.one_slow_append)


def test_a_standby_at_the_databases_address_means_unready_until_the_primary_is_back(stage):
    stage.perform(hosts.address_pointed_at_a_standby)


def test_a_roll_that_no_standby_has_is_not_acknowledged_after_a_restart(stage):
    stage.perform(hosts.restart_without_the_standby)


def test_no_table_keeps_an_order_that_a_restore_took_from_its_banquet(stage):
    stage.perform(restores.restored_during_an_order)


def test_no_banquet_keeps_a_report_of_what_a_restore_took_from_its_table(stage):
    stage.perform(restores.restored_during_a_report)


def test_a_turn_has_fresh_time_after_the_database_took_no_writes(stage):
    stage.perform(timers.writes_refused_across_a_deadline)
