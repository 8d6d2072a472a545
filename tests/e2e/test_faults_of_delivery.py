"""The quick forms of `make chaos`: listeners and subscribers."""

from tests.chaos import outages, subscribers


def test_a_killed_listener_comes_back_and_nothing_is_missed(stage):
    stage.perform(outages.listeners_killed)


def test_a_stalled_listener_is_replaced_and_entries_arrive_meanwhile(stage):
    stage.perform(outages.listener_stalled)


def test_a_subscriber_that_stops_reading_is_dropped_and_delays_no_other(stage):
    stage.perform(subscribers.subscribers_not_reading)


def test_resuming_from_0_on_a_long_log_during_play_gives_every_entry_once(stage):
    stage.perform(subscribers.resuming_from_the_start)


def test_after_1000_abrupt_disconnects_pool_tasks_and_memory_are_at_rest(stage):
    stage.perform(subscribers.abrupt_disconnects)
