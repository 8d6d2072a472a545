"""The quick forms of `make chaos`: the bus."""

from tests.chaos import bus


def test_play_goes_on_while_the_bus_is_dead_and_subscriptions_come_back_with_it(stage):
    stage.perform(bus.bus_killed)


def test_a_silent_bus_is_noticed_and_delays_no_command(stage):
    stage.perform(bus.bus_frozen)


def test_nothing_is_lost_while_only_some_servers_have_the_bus(stage):
    stage.perform(bus.switching_to_the_bus)
