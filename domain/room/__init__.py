"""One table, as a decider: commands, events, state, `decide` and `evolve`."""
