"""Codes, tokens, dice seeds and the keys that seal exports."""
