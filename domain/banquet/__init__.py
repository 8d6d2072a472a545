"""A hall of tables: a second decider, whose commands can also change its rooms."""
