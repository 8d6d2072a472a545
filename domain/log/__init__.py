"""What rooms and banquets share: entries, actors, tokens' holders, the decider and the auditor."""
