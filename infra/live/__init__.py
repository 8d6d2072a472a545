"""Logs in memory, and their subscribers."""
