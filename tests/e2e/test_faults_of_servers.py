"""The quick forms of `make chaos`: servers that start, stop, die, and work side by side."""

import pytest

from tests.chaos import bad_tables, banquets, crashes, expiry, stale_caches, stopping, timers


def test_a_server_killed_in_mid_commit_loses_and_doubles_nothing(stage):
    stage.perform(crashes.servers_killed_in_mid_commit)


def test_each_turn_is_taken_once_though_servers_die_while_the_clock_acts(stage):
    stage.perform(timers.servers_killed_at_deadlines)


def test_a_banquet_is_never_half_made_though_servers_die_during_its_commands(stage):
    stage.perform(banquets.servers_killed_during_a_banquet)


def test_a_turn_has_fresh_time_after_the_service_was_down(stage):
    stage.perform(timers.service_down_across_a_deadline)


def test_a_table_that_cannot_be_read_harms_no_other(stage):
    stage.perform(bad_tables.one_table_unreadable)


def test_a_stale_cache_refuses_no_good_command_and_admits_no_dead_token(stage):
    stage.perform(stale_caches.turns_and_tokens_alternating)


def test_servers_starting_together_on_an_empty_database_all_come_up(stage):
    stage.perform(stale_caches.servers_starting_together)


def test_a_room_is_either_saved_by_its_last_roll_or_swept_whole_and_once(stage):
    stage.perform(expiry.expiry_beside_appends)


def test_a_room_is_not_taken_for_gone_while_its_last_moment_roll_commits(stage):
    stage.perform(expiry.expiry_during_a_commit)


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_ends_streams_properly_despite_a_stuck_one_and_a_silent_database(stage, workers):
    stage.perform(stopping.seconds_to_stop, workers=workers, troubled=True)
