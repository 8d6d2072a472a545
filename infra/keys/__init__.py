"""Room codes, tokens, dice seeds and the keys that seal exports."""
