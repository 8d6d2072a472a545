"""The commands that read a log: verify, replay, sheet and export."""
